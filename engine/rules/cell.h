/* Points, colours and the two games. A Cell is 16y + x, with a1 (x = 0, y = 0) at the bottom left. */
#ifndef TENGEN_ENGINE_RULES_CELL_H
#define TENGEN_ENGINE_RULES_CELL_H

#include <stdbool.h>
#include <stdint.h>

typedef uint8_t Cell;

enum {
    BOARD_SIZE = 15,
    BOARD_POINTS = BOARD_SIZE * BOARD_SIZE,
    CELL_STRIDE = 16,
    CELL_SLOTS = 256, /* the length of an array indexed by Cell */
    CELL_CENTRE = 7 * CELL_STRIDE + 7,
    CELL_PASS = 0xF0,
    CELL_NONE = 0xFF,
    MAX_PLIES = 2 * BOARD_POINTS + 2, /* a pass before every stone, and two to end */
    DIRECTIONS = 4,
};

typedef enum { BLACK, WHITE, EMPTY } Colour;

/* Files store these numbers. */
typedef enum { GAME_RENJU, GAME_FREESTYLE, GAME_KINDS } GameKind;

/* Moves in playing order, from Black's first. */
typedef struct {
    int count;
    Cell cells[MAX_PLIES];
} MoveList;

static inline Colour colour_other(Colour colour)
{
    return (Colour)(colour ^ 1U);
}

static inline const char *colour_name(Colour colour)
{
    return colour == BLACK ? "Black" : "White";
}

static inline const char *game_kind_name(GameKind game)
{
    return game == GAME_RENJU ? "renju" : "freestyle";
}

static inline bool point_on_board(int x, int y)
{
    return x >= 0 && x < BOARD_SIZE && y >= 0 && y < BOARD_SIZE;
}

static inline Cell cell_at(int x, int y)
{
    return (Cell)(y * CELL_STRIDE + x);
}

static inline int cell_x(Cell cell)
{
    return cell & (CELL_STRIDE - 1);
}

static inline int cell_y(Cell cell)
{
    return cell >> 4;
}

static inline bool cell_on_board(Cell cell)
{
    return point_on_board(cell_x(cell), cell_y(cell));
}

/* Directions 0 to 3 run right, up, up-right and down-right. */
static inline int direction_dx(int direction)
{
    return direction != 1;
}

static inline int direction_dy(int direction)
{
    return direction == 3 ? -1 : direction != 0;
}

static inline int direction_step(int direction)
{
    return direction_dy(direction) * CELL_STRIDE + direction_dx(direction);
}

/* The cell `steps` along a direction (backwards if negative), or CELL_NONE off the board. */
static inline Cell cell_along(Cell cell, int direction, int steps)
{
    int x = cell_x(cell) + steps * direction_dx(direction);
    int y = cell_y(cell) + steps * direction_dy(direction);
    return point_on_board(x, y) ? cell_at(x, y) : (Cell)CELL_NONE;
}

#endif
