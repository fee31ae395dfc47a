/* What the threats on the board decide without a search. These serve the search and its trainer; they
 * overlook a few rare twists of the foul rules, so proofs use engine/solve/. */
#ifndef TENGEN_ENGINE_SEARCH_TACTICS_H
#define TENGEN_ENGINE_SEARCH_TACTICS_H

#include "engine/rules/board.h"

typedef struct {
    int plies; /* to the five: positive if the side to move makes it, negative if the other; 0 if open */
    Cell move; /* the winning move, or the only block of a four, or CELL_NONE */
} Tactic;

Tactic tactics_at_once(const Board *board);

/* Whether the side to move must answer an open three. */
bool tactics_threatened(const Board *board);

/* The moves worth trying where tactics_at_once() names none. Black's may include double threes. */
CellSet tactics_candidates(const Board *board);

#endif
