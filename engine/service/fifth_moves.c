#include "engine/service/fifth_moves.h"

#include <glib.h>

#include "engine/opening_rules/offers.h"
#include "engine/opening_rules/rule.h"
#include "engine/service/balance.h"

enum { STRONG_FOURTHS = 5, DECLARATION_SEARCHES = STRONG_FOURTHS + 3 };

/* One point of each symmetrical set: that nearest the centre. */
static CellSet distinct_offers(const Board *board)
{
    CellSet offers = { 0 };
    CellSet left = board_empty_cells(board);
    for (int side = 1; side <= BOARD_SIZE; side += 2) {
        CELL_SET_FOR_EACH (cell, left) {
            if (!cell_in_square(cell, side) || !cell_set_has(&left, cell))
                continue;
            cell_set_add(&offers, cell);
            left = cell_set_without(left, offer_twins(board->moves.cells, cell));
        }
    }
    return offers;
}

static const Analysis *rank(Engine *engine, const Board *board, CellSet moves, int count, SearchLimits limits)
{
    limits.permitted = &moves;
    limits.lines = count;
    engine_set_position(engine, board);
    return engine_search(engine, (EngineRequest){ .limits = limits });
}

const Analysis *fifth_moves_offer(Engine *engine, const Board *board, int count, SearchLimits limits)
{
    return rank(engine, board, distinct_offers(board), count, limits);
}

Cell fifth_moves_keep(Engine *engine, const Board *board, CellSet offers, SearchLimits limits)
{
    const Analysis *ranked = rank(engine, board, offers, cell_set_count(offers), limits);
    return ranked->lines[ranked->line_count - 1].moves.cells[0];
}

/* White's strongest moves, for an opening that favours Black, and the most even one, for one that does not.
 */
static CellSet likely_fourths(Engine *engine, Board *board, SearchLimits limits)
{
    CellSet fourths = { 0 };
    Analysis even;
    if (engine_balance(engine, board, (BalanceGoal){ .stones = 1 }, (EngineRequest){ .limits = limits },
                       &even, NULL))
        cell_set_add(&fourths, even.lines[0].moves.cells[0]);
    limits.distinct = true;
    const Analysis *strong = rank(engine, board, board_empty_cells(board), STRONG_FOURTHS, limits);
    for (int i = 0; i < strong->line_count; i++)
        cell_set_add(&fourths, strong->lines[i].moves.cells[0]);
    return fourths;
}

Declaration fifth_moves_declare(Engine *engine, Board *board, int most, SearchLimits limits)
{
    limits.nodes = (limits.nodes + DECLARATION_SEARCHES - 1) / DECLARATION_SEARCHES;
    limits.milliseconds = MAX(limits.milliseconds / DECLARATION_SEARCHES, limits.milliseconds > 0);
    Declaration best = { .score = SCORE_INFINITE };
    CELL_SET_FOR_EACH (fourth, likely_fourths(engine, board, limits)) {
        board_play(board, fourth);
        const Analysis *offers = fifth_moves_offer(engine, board, most, limits);
        board_undo(board);
        for (int i = 0; i < offers->line_count; i++)
            if (abs(offers->lines[i].score) < abs(best.score))
                best = (Declaration){ fourth, i + 1, offers->lines[i].score };
    }
    return best;
}
