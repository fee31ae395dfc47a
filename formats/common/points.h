/* Other programs count rows from the top. */
#ifndef TENGEN_FORMATS_COMMON_POINTS_H
#define TENGEN_FORMATS_COMMON_POINTS_H

#include "engine/rules/cell.h"

/* CELL_NONE off the board. */
static inline Cell cell_from_top(int x, int row)
{
    return point_on_board(x, row) ? cell_at(x, BOARD_SIZE - 1 - row) : (Cell)CELL_NONE;
}

static inline int cell_row_from_top(Cell cell)
{
    return BOARD_SIZE - 1 - cell_y(cell);
}

#endif
