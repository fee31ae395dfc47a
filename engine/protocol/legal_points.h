/* The protocol has no pass to speak of, so both of its ends care whether a point is left. */
#ifndef TENGEN_ENGINE_PROTOCOL_LEGAL_POINTS_H
#define TENGEN_ENGINE_PROTOCOL_LEGAL_POINTS_H

#include "engine/rules/board.h"

/* The points that the side to move may not play on, though they are empty. */
static inline CellSet forbidden_points(const Board *board)
{
    return board_turn(board) == BLACK ? board_forbidden_cells(board) : (CellSet){ 0 };
}

static inline CellSet legal_points(const Board *board)
{
    return cell_set_without(board_empty_cells(board), forbidden_points(board));
}

#endif
