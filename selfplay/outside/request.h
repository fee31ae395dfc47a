/* The commands that put a question to an outside engine. */
#ifndef TENGEN_SELFPLAY_OUTSIDE_REQUEST_H
#define TENGEN_SELFPLAY_OUTSIDE_REQUEST_H

#include "base/buffer.h"
#include "engine/search/search.h"

/* What the engine has been told since it started, so that only changes are sent. Start from all zeros. */
typedef struct {
    bool has_limits;
    uint64_t nodes;
    int depth;
    int64_t milliseconds;
    bool shows_detail, has_blocks;
    MoveList position; /* with its own move, when TURN may follow; else empty */
} SentState;

void request_game(Buffer *out, GameKind game);
void request_move(Buffer *out, SentState *sent, const Board *board, SearchLimits limits);

/* `blocked` are first moves that it must leave out. */
void request_analysis(Buffer *out, SentState *sent, const Board *board, SearchLimits limits, CellSet blocked);

/* Notes its answer to request_move(). */
void request_answered(SentState *sent, const Board *board, Cell move);

#endif
