#include "selfplay/outside/candidates.h"

#include "engine/protocol/legal_points.h"

Candidates candidates_of(const Board *board, SearchLimits limits)
{
    Candidates candidates = { .key = symmetric_key_of(board->moves.cells, board->moves.count) };
    CellSet legal = legal_points(board);
    CellSet represented = { 0 };
    CELL_SET_FOR_EACH (cell, limits.permitted ? cell_set_intersection(legal, *limits.permitted) : legal) {
        Cell representative = symmetric_key_representative(&candidates.key, cell);
        if (!limits.distinct || !cell_set_has(&represented, representative))
            cell_set_add(&candidates.wanted, cell);
        cell_set_add(&represented, representative);
    }
    CELL_SET_FOR_EACH (cell, legal)
        if (!cell_set_has(&represented, symmetric_key_representative(&candidates.key, cell)))
            cell_set_add(&candidates.blocked, cell);
    return candidates;
}

static Cell wanted_equal(const Candidates *candidates, Cell move)
{
    if (!cell_on_board(move))
        return CELL_NONE;
    if (cell_set_has(&candidates->wanted, move))
        return move;
    Cell representative = symmetric_key_representative(&candidates->key, move);
    CELL_SET_FOR_EACH (cell, candidates->wanted)
        if (symmetric_key_representative(&candidates->key, cell) == representative)
            return cell;
    return CELL_NONE;
}

bool candidates_select(const Candidates *candidates, const SearchResult *printed, int most,
                       SearchResult *result)
{
    *result = (SearchResult){ .depth = printed->depth, .nodes = printed->nodes };
    CellSet taken = { 0 };
    for (int i = 0; i < printed->line_count && result->line_count < most; i++) {
        const SearchLine *line = &printed->lines[i];
        Cell move = wanted_equal(candidates, line->moves[0]);
        if (move == CELL_NONE || line->score == SCORE_NONE)
            return false;
        if (!cell_set_has(&taken, move))
            result->lines[result->line_count++] =
                (SearchLine){ .score = line->score, .length = 1, .moves = { move } };
        cell_set_add(&taken, move);
    }
    return result->line_count > 0;
}
