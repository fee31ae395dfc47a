#include "book/tools/verify.h"

#include <inttypes.h>

#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/graph/identity.h"
#include "engine/notation/moves.h"

static bool check_move(const Board *board, Cell cell, Error *err)
{
    Legality legality = cell == CELL_NONE ? MOVE_LEGAL : board_legality(board, cell);
    return legality == MOVE_LEGAL || error_set(err, "after '%s', %s is illegal: %s",
                                               moves_text(board->moves.cells, board->moves.count).text,
                                               cell_text(cell).text, legality_text(legality));
}

static bool check_moves_below(const Book *book, Board *board, const BookCursor *at, bool *seen, Error *err)
{
    seen[at->node] = true;
    BookPosition position = book_position(book, at);
    if (!check_move(board, position.outside_move, err) || !check_move(board, position.proof_move, err))
        return false;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(book, at, BOOK_MOVES_DISTINCT, moves);
    for (int i = 0; i < count; i++) {
        if (!check_move(board, moves[i].cell, err))
            return false;
        BookCursor next = cursor_after(at, moves[i].cell);
        next.node = moves[i].node;
        bool is_transposition = graph_edge(book, graph_node(book, next.node)->first_parent)->next_parent;
        if (is_transposition && !graph_node_is(book, next.node, &next))
            return error_set(err, "after '%s', %s leads to a position with other stones",
                             moves_text(board->moves.cells, board->moves.count).text,
                             cell_text(moves[i].cell).text);
        if (seen[next.node])
            continue;
        board_play(board, moves[i].cell);
        if (!check_moves_below(book, board, &next, seen, err))
            return false;
        board_undo(board);
    }
    return true;
}

static bool check_moves(Book *book, Error *err)
{
    bool *seen = calloc(book_size(book), sizeof *seen);
    if (!seen)
        return error_out_of_memory(err);
    board_init(&book->scratch->board, book->manifest.game);
    BookCursor root = book_find(book, NULL, 0);
    bool ok = check_moves_below(book, &book->scratch->board, &root, seen, err);
    free(seen);
    return ok;
}

static bool check_totals(const Book *book, Error *err)
{
    uint64_t listed[2] = { 0 };
    for (size_t i = 0; i < book->manifest.source_count; i++)
        listed[book->manifest.sources[i].imported] += book->manifest.sources[i].games;
    BookPosition root = book_node_position(book, GRAPH_ROOT);
    if (listed[false] == tally_games(root.selfplay) && listed[true] == tally_games(root.imported))
        return true;
    return error_set(err,
                     "it has %" PRIu64 " self-play and %" PRIu64
                     " imported games, but its sources have %" PRIu64 " and %" PRIu64,
                     tally_games(root.selfplay), tally_games(root.imported), listed[false], listed[true]);
}

static uint64_t derived_fields(const Node *node)
{
    return (uint64_t)node->effort << 32 | (uint64_t)node->value << 16 | (uint64_t)node->error << 8 |
           (uint64_t)node->valued_by_parent << 6 | (uint64_t)node->basis << 4 | node->proof;
}

/* Backs up each position alone, so the one named is wrong given its children. */
static bool check_values(Book *book, Error *err)
{
    book_back_up(book);
    for (BookNode node = 0; node < book_size(book); node++) {
        uint64_t stored = derived_fields(graph_node(book, node));
        graph_derive(book, node);
        if (derived_fields(graph_node(book, node)) != stored) {
            MoveList line;
            book_node_line(book, node, &line);
            return error_set(err, "the value after '%s' does not follow from the evidence",
                             moves_text(line.cells, line.count).text);
        }
    }
    return true;
}

bool book_verify(Book *book, Error *err)
{
    return check_moves(book, err) && check_totals(book, err) &&
           (book->manifest.pruned || check_values(book, err));
}
