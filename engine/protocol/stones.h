/* The lines between BOARD and DONE. They say whose each stone is, but not its colour, and under
 * some rules not even the order of play. The engine is to move. */
#ifndef TENGEN_ENGINE_PROTOCOL_STONES_H
#define TENGEN_ENGINE_PROTOCOL_STONES_H

#include "base/error.h"
#include "engine/rules/cell_set.h"

/* Start from all zeros. */
typedef struct {
    int count;
    Cell cells[BOARD_POINTS]; /* or CELL_PASS */
    bool own[BOARD_POINTS];
    CellSet taken;
    CellSet dead; /* field 3: nobody's stone, but not to be played on */
} StoneList;

/* Reads "x,y,field". */
bool stone_list_read(StoneList *stones, const char *line, Error *err);

/* Adds a point that belongs to nobody yet. */
bool stone_list_add(StoneList *stones, Cell cell, Error *err);

/* Moves that reach the position, with passes where one side has more stones. */
MoveList stone_list_moves(const StoneList *stones, GameKind game);

#endif
