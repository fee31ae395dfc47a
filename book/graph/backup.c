#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/model/estimate.h"
#include "book/model/orientation.h"
#include "book/model/rounding.h"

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
        return (Estimate){ tally_score(tally_of(position->proof)), 0 };
    if (position->basis == BASIS_NONE)
        return (Estimate){ 0, 0 };
    BookPosition *children = book->scratch->children;
    int count = 0;
    GRAPH_FOR_MOVES (edge, book, node)
        if (bears_on(graph_node(book, edge->child), position))
            children[count++] = as_evidence(book_node_position(book, edge->child));
    BookPosition own = as_evidence(*position);
    return estimate_position(&own, children, count);
}

void graph_derive(Book *book, BookNode node)
{
    Node *core = graph_node(book, node);
    BookPosition position = book_node_position(book, node);
    position.proof = backed_up_proof(book, node, &position);
    position.basis = basis_of(book, node, &position);
    Estimate estimate = estimate_of(book, node, &position);
    core->proof = position.proof & 3U;
    core->basis = position.basis & 3U;
    core->value = value_pack(estimate.value);
    core->error = error_pack(estimate.error);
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
