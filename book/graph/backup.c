#include <glib.h>

#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/model/estimate.h"
#include "book/model/orientation.h"

/* Whether every legal move, the pass included, either is proved to lose or leaves the opponent a five. */
static bool every_move_loses(Book *book, BookNode node, Colour mover)
{
    MoveList line;
    book_node_line(book, node, &line);
    Board *board = &book->scratch->board;
    board_setup(board, book->manifest.game, line.cells, line.count);
    if (board_has_threat(board, mover, THREAT_FIVE))
        return false;

    CellSet open = board_empty_cells(board);
    cell_set_add(&open, CELL_PASS);
    CellSet fives = board_threat_cells(board, colour_other(mover), THREAT_FIVE);
    if (cell_set_any(fives))
        open = cell_set_count(fives) == 1 ? fives : (CellSet){ 0 };
    SymmetricKey key = symmetric_key_of(line.cells, line.count);
    GRAPH_FOR_MOVES (edge, book, node)
        if (graph_node(book, edge->child)->proof == outcome_won_by(colour_other(mover)))
            open = cell_set_without(open, cells_from_canonical(&key, edge->cell));
    CELL_SET_FOR_EACH (cell, open)
        if (board_legality(board, cell) == MOVE_LEGAL)
            return false;
    return true;
}

static Outcome backed_up_proof(Book *book, BookNode node, const BookPosition *position)
{
    if (position->own_proof != OUTCOME_UNFINISHED)
        return position->own_proof;
    Colour mover = book_position_turn(position);
    bool a_move_loses = false;
    GRAPH_FOR_MOVES (edge, book, node) {
        Outcome proof = (Outcome)graph_node(book, edge->child)->proof;
        if (proof == outcome_won_by(mover))
            return proof;
        a_move_loses |= proof != OUTCOME_UNFINISHED;
    }
    return a_move_loses && every_move_loses(book, node, mover) ? outcome_won_by(colour_other(mover))
                                                               : OUTCOME_UNFINISHED;
}

static Basis basis_of(const Book *book, BookNode node, const BookPosition *position)
{
    if (position->from_engine) {
        if (tally_games(position->selfplay) || position_is_examined(position) ||
            position->outside_move != CELL_NONE)
            return BASIS_ENGINE;
        GRAPH_FOR_MOVES (edge, book, node)
            if (graph_node(book, edge->child)->basis == BASIS_ENGINE)
                return BASIS_ENGINE;
    }
    return tally_games(position->imported) || position->proof != OUTCOME_UNFINISHED ? BASIS_IMPORTED
                                                                                    : BASIS_NONE;
}

/* Lets imported games stand in for self-play where there is nothing else. */
static BookPosition as_evidence(BookPosition position)
{
    if (position.basis == BASIS_IMPORTED)
        position.selfplay = position.played = position.imported;
    return position;
}

/* A proved child of an unproved position is a refuted move. Until a search has ranked the others it says
 * nothing of them, so its games count only as results, and its certainty stays out of the minimax. */
static bool bears_on(const Node *child, const BookPosition *position)
{
    return child->basis >= position->basis && (child->proof == OUTCOME_UNFINISHED || position->expanded);
}

static Estimate estimate_of(Book *book, BookNode node, const BookPosition *position)
{
    if (position->proof != OUTCOME_UNFINISHED)
        return (Estimate){ tally_score(tally_of(position->proof)), 0, 0 };
    if (position->basis == BASIS_NONE)
        return (Estimate){ 0 };
    BookPosition *children = book->scratch->children;
    int count = 0;
    GRAPH_FOR_MOVES (edge, book, node)
        if (bears_on(graph_node(book, edge->child), position))
            children[count++] = as_evidence(book_node_position(book, edge->child));
    BookPosition own = as_evidence(*position);
    return estimate_position(&own, children, count);
}

/* The greatest search that knows the position as an outside move. */
static BookSearch search_by_parents(const Book *book, BookNode node)
{
    BookSearch greatest = { SCORE_NONE, 0 };
    GRAPH_FOR_PARENTS (edge, book, node) {
        const Detail *parent = paged_array_at(&book->details, graph_node(book, edge->parent)->detail);
        if (graph_node(book, edge->parent)->detail && parent->outside_move == edge->cell &&
            book_search_outranks(parent->outside, greatest))
            greatest = parent->outside;
    }
    return greatest;
}

void graph_derive(Book *book, BookNode node)
{
    BookPosition position = book_node_position(book, node);
    position.proof = backed_up_proof(book, node, &position);
    BookSearch borrowed = { SCORE_NONE, 0 };
    if (!position_is_examined(&position))
        borrowed = search_by_parents(book, node);
    position.valued_by_parent = borrowed.score != SCORE_NONE;
    position.basis = position.valued_by_parent ? BASIS_ENGINE : basis_of(book, node, &position);
    position.estimate =
        position.valued_by_parent ? estimate_search(borrowed) : estimate_of(book, node, &position);
    position.estimate.nodes = MAX(position.estimate.nodes, position.search.nodes);
    Node *core = graph_node(book, node);
    graph_set_derived(core, &position);
    core->stale = false;
}

static void back_up_from(Book *book, BookNode node)
{
    if (!graph_node(book, node)->stale)
        return;
    GRAPH_FOR_MOVES (edge, book, node)
        back_up_from(book, edge->child);
    graph_derive(book, node);
}

void book_back_up(Book *book)
{
    back_up_from(book, GRAPH_ROOT);
}
