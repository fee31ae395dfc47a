/* Decides by searching what a rule with offers of fifth moves leaves to a player. Each call borrows `board`,
 * which has four stones unless said otherwise, and keeps all its searches together within `limits`. */
#ifndef TENGEN_ENGINE_SERVICE_FIFTH_MOVES_H
#define TENGEN_ENGINE_SERVICE_FIFTH_MOVES_H

#include "engine/service/engine.h"

/* Black's best `count` offers, at most SEARCH_MAX_LINES, best first and no two symmetrical. White keeps the
 * last, so its score is that of declaring `count`. The result is the engine's own. */
const Analysis *fifth_moves_offer(Engine *engine, const Board *board, int count, SearchLimits limits);

/* The offer that is worst for Black, of at most SEARCH_MAX_LINES. */
Cell fifth_moves_keep(Engine *engine, const Board *board, CellSet offers, SearchLimits limits);

typedef struct {
    Cell fourth;
    int count; /* of fifth moves to declare */
    int score; /* Black's */
} Declaration;

/* For three stones: the fourth move and the number, up to `most`, that leave the opponent least to gain by
 * choosing a colour. */
Declaration fifth_moves_declare(Engine *engine, Board *board, int most, SearchLimits limits);

#endif
