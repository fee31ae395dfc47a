/* Names the end of a won line in players' terms. */
#ifndef TENGEN_ENGINE_SOLVE_FINISH_H
#define TENGEN_ENGINE_SOLVE_FINISH_H

#include "engine/rules/board.h"

typedef enum {
    FINISH_NONE,      /* the line stops before a four that cannot be blocked */
    FINISH_FIVE,      /* a four stood on the board already */
    FINISH_OPEN_FOUR, /* from a lone three */
    FINISH_FOUR_THREE,
    FINISH_DOUBLE_THREE,
    FINISH_DOUBLE_FOUR,
    FINISH_TRAP, /* the only block of White's four is forbidden */
    /* One stone, no four, prepares two of the four finishes above, and no single reply stops both. */
    FINISH_TWO_WINS,
    FINISH_TWO_TRAPS,
    FINISH_WIN_AND_TRAP,
} Finish;

/* `cells` is a legal line from `board`, which is restored; either side may be to move. This describes the
 * line and proves nothing. */
Finish finish_of_line(Board *board, Colour winner, const Cell *cells, int count);

/* Ends a trap as players do, at the four that Black may not block: without the pass and the five. */
void finish_trim(MoveList *line);

/* "four-three", "forbidden-point trap" and so on; "" for FINISH_NONE. */
const char *finish_name(Finish finish);

#endif
