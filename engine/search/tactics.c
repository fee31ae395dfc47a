#include "engine/search/tactics.h"

static Cell first_allowed(const Board *board, Colour colour, Threat threat)
{
    CELL_SET_FOR_EACH (cell, board_threat_cells(board, colour, threat))
        if (board_allows(board, colour, cell))
            return cell;
    return CELL_NONE;
}

Tactic tactics_at_once(const Board *board)
{
    Colour mover = board_turn(board);
    Colour other = colour_other(mover);
    if (board_has_threat(board, mover, THREAT_FIVE))
        return (Tactic){ 1, cell_set_first(board_threat_cells(board, mover, THREAT_FIVE)) };

    if (board_has_threat(board, other, THREAT_FIVE)) {
        CellSet fives = board_threat_cells(board, other, THREAT_FIVE);
        Cell block = cell_set_pop(&fives);
        if (cell_set_any(fives) || !board_allows(board, mover, block))
            return (Tactic){ -2, CELL_NONE };
        return (Tactic){ 0, block };
    }

    Cell open_four = first_allowed(board, mover, THREAT_OPEN_FOUR);
    if (open_four != CELL_NONE)
        return (Tactic){ 3, open_four };

    bool may_fork = mover == WHITE || board->game != GAME_RENJU;
    if (may_fork && board_has_threat(board, mover, THREAT_DOUBLE_THREE) &&
        !cell_set_any(board_four_cells(board, other)))
        return (Tactic){ 5, cell_set_first(board_threat_cells(board, mover, THREAT_DOUBLE_THREE)) };
    return (Tactic){ 0, CELL_NONE };
}

bool tactics_threatened(const Board *board)
{
    return first_allowed(board, colour_other(board_turn(board)), THREAT_OPEN_FOUR) != CELL_NONE;
}

CellSet tactics_candidates(const Board *board)
{
    Colour mover = board_turn(board);
    Colour other = colour_other(mover);
    CellSet cells = board_near_cells(board);

    /* A defence takes each open-four point, or one of the points that would complete it. */
    CELL_SET_FOR_EACH (point, board_threat_cells(board, other, THREAT_OPEN_FOUR)) {
        if (!board_allows(board, other, point))
            continue;
        CellSet defences = board_completions(board, other, point);
        cell_set_add(&defences, point);
        cells = cell_set_intersection(cells, defences);
    }
    cells = cell_set_union(cells, board_four_cells(board, mover));
    return cell_set_without(cells, board_threat_cells(board, mover, THREAT_FOUL));
}
