/* A line of the board is one word: a LineCell for each point, with five of LINE_EDGE at both ends.
 * A window is the part of it around one cell: the side before, the cell, the side after. */
#ifndef TENGEN_ENGINE_RULES_LINE_H
#define TENGEN_ENGINE_RULES_LINE_H

#include "engine/rules/shape_tables.h"

/* Which of a direction's lines holds the cell. */
static inline int line_number(Cell cell, int direction)
{
    int x = cell_x(cell);
    int y = cell_y(cell);
    if (direction < 2)
        return direction == 0 ? y : x;
    return direction == 2 ? x - y + BOARD_SIZE - 1 : x + y;
}

/* How far to shift the line down to get the cell's window. */
static inline int line_shift(Cell cell, int direction)
{
    return 2 * (direction == 1 ? cell_y(cell) : cell_x(cell));
}

static inline uint64_t line_stone(Colour colour, Cell cell, int direction)
{
    return (uint64_t)(LINE_BLACK + colour) << (line_shift(cell, direction) + SIDE_BITS);
}

static inline LineCell window_centre(uint64_t window)
{
    return (LineCell)((window >> SIDE_BITS) & 3U);
}

static inline unsigned window_half_before(uint64_t window)
{
    return HALF_BEFORE[window & (SIDES - 1)];
}

static inline unsigned window_half_after(uint64_t window)
{
    return HALF_AFTER[(window >> (SIDE_BITS + 2)) & (SIDES - 1)];
}

static inline Pattern window_pattern(uint64_t window)
{
    return PATTERN_OF_HALVES[window_half_before(window)][window_half_after(window)];
}

#endif
