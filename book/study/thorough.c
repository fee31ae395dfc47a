#include "book/study/thorough.h"

#include <glib.h>
#include <math.h>

#include "book/model/estimate.h"

enum { LAST_REPLY = 8, DEEPEN_FACTOR = 4, PROOF_LINES = 4 /* of `search_nodes` */ };

/* As distances of a value from one half. */
static const double EVEN = 0.1, OPEN = 0.4, NEARLY_OPEN = 0.45, BARELY_OPEN = 0.48;

static uint64_t nodes_due(double lead, uint64_t nodes)
{
    return lead <= OPEN ? nodes : lead <= NEARLY_OPEN ? nodes / 8 : lead <= BARELY_OPEN ? nodes / 32 : 0;
}

/* Each reply has a quarter of the nodes of the one before, but the search that found that one is kept. */
static Work reply_work(const Frontier *frontier, MoveList line, uint64_t nodes)
{
    for (; line.count < LAST_REPLY && !frontier_is_finished(frontier, &line); nodes /= DEEPEN_FACTOR) {
        BookCursor at = book_find(frontier->book, line.cells, line.count);
        BookPosition position = book_position(frontier->book, &at);
        if (position.proof != OUTCOME_UNFINISHED)
            break;
        if (!position.expanded)
            return frontier_expand(frontier, &line, MAX(nodes, frontier->method->search_nodes));
        Cell best = book_best_listed_move(frontier->book, &at);
        if (best == CELL_NONE)
            return frontier_add_moves(frontier, &line, 1, false);
        line.cells[line.count++] = best;
    }
    return (Work){ 0 };
}

static Work fifth_move_work(const Frontier *frontier, const MoveList *line, uint64_t nodes)
{
    const StudyMethod *method = frontier->method;
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    BookPosition position = book_position(frontier->book, &at);
    if (position.proof != OUTCOME_UNFINISHED)
        return (Work){ 0 };
    if (position.search.score == SCORE_NONE) {
        Work first = frontier_search(frontier, line, method->search_nodes);
        first.doubt = OPEN * OPEN;
        return first;
    }
    double lead = fabs(position.estimate.value - 0.5);
    uint64_t due = nodes_due(lead, nodes);
    if (position.search.nodes < due) {
        uint64_t next = DEEPEN_FACTOR * position.search.nodes;
        next = 2 * next > due ? due : next;
        /* The value of a position whose moves are ranked is theirs, so a search of it must reach them. */
        bool expands = position.expanded || (next == nodes && lead <= EVEN);
        return (expands ? frontier_expand : frontier_search)(frontier, line, next);
    }
    if (!position.proof_nodes && (lead <= OPEN || score_is_decisive(position.search.score)))
        return frontier_prove(frontier, line, PROOF_LINES * method->search_nodes);
    return lead <= EVEN ? reply_work(frontier, *line, nodes) : (Work){ 0 };
}

void thorough_survey(const Frontier *frontier, const MoveList *fourth, uint64_t nodes, WorkArray *work)
{
    MoveList line = *fourth;
    line.count++;
    CELL_SET_FOR_EACH (cell, distinct_moves_in_square(fourth, FIFTH_SQUARE)) {
        line.cells[FIFTH_PLY] = cell;
        Work next = fifth_move_work(frontier, &line, nodes);
        next.need = NEED_COVERAGE;
        if (next.doubt > 0)
            ARRAY_ADD(work, next);
    }
}
