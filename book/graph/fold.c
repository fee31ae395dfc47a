#include "book/graph/fold.h"

#include "book/graph/graph.h"
#include "book/graph/identity.h"
#include "book/graph/signatures.h"
#include "book/model/orientation.h"

/* The positions along some moves, from the empty board. */
typedef struct {
    int count; /* of moves; fewer than were given if `end` is outside the book */
    BookNode nodes[BOOK_MAX_DEPTH + 1];
    BookCursor end;
} NodePath;

static bool is_whole(const NodePath *path)
{
    return path->end.node != BOOK_NO_NODE;
}

static int count_before_second_pass(const Cell *cells, int count)
{
    int passes = 0;
    for (int i = 0; i < count; i++)
        if (cells[i] == CELL_PASS && ++passes == 2)
            return i;
    return count;
}

static void touch(Book *book, BookNode node, bool imported)
{
    if (imported)
        graph_node(book, node)->from_import = true;
    else
        graph_node(book, node)->from_engine = true;
    graph_mark_stale(book, node);
}

/* The moves hold no second pass. */
static bool add_path(Book *book, const Cell *cells, int count, bool imported, NodePath *path, Error *err)
{
    SymmetricKey key = { 0 };
    for (int ply = 0; ply < count; ply++) {
        symmetric_key_toggle(&key, (Colour)(ply & 1), cells[ply]);
        keyed_array_prefetch_slot(&book->nodes, symmetric_key_canonical(&key, NULL));
    }
    for (path->end = (BookCursor){ .node = GRAPH_ROOT }; is_whole(path);) {
        path->count = path->end.ply;
        path->nodes[path->count] = path->end.node;
        touch(book, path->end.node, imported);
        if (path->count == count)
            break;
        if (!graph_advance(book, &path->end, cells[path->count], err))
            return false;
    }
    return true;
}

/* Adds at most `limit` moves. `five` receives the winner if the last of them makes a five.
 * A foul is left out, because the same stones may be a legal position in another order. */
static bool add_line(Book *book, const Cell *cells, int count, int limit, bool imported, NodePath *path,
                     Outcome *five, Error *err)
{
    int kept = count_before_second_pass(cells, count < limit ? count : limit);
    *five = OUTCOME_UNFINISHED;
    if (kept == count && count > 0) {
        Board *board = &book->scratch->board;
        board_setup(board, book->manifest.game, cells, count);
        Colour mover = colour_other(board_turn(board));
        if (board_outcome(board) == outcome_won_by(mover))
            *five = outcome_won_by(mover);
        else if (board_outcome(board) == outcome_won_by(colour_other(mover)))
            kept--;
    }
    return add_path(book, cells, kept, imported, path, err);
}

static bool set_proof(Book *book, BookNode node, Outcome proof, Cell canonical_move, Error *err)
{
    if (proof == OUTCOME_UNFINISHED || node == BOOK_NO_NODE)
        return true;
    Detail *detail = graph_detail(book, node, err);
    if (!detail)
        return false;
    detail->own_proof = proof;
    if (canonical_move < detail->proof_move) /* so that the order of two proofs does not matter */
        detail->proof_move = canonical_move;
    return true;
}

static bool check_room_for_game(const Book *book, Error *err)
{
    GameTotals root = graph_games(book, GRAPH_ROOT);
    if (tally_games(root.selfplay) + tally_games(root.imported) >= BOOK_MAX_GAMES)
        return error_set(err, "a book holds at most %d games", BOOK_MAX_GAMES);
    return true;
}

int book_kept_plies(const Book *book, int start)
{
    int depth = book->manifest.depth;
    return start + depth / 2 > depth ? start + depth / 2 : depth;
}

bool book_fold_game(Book *book, const Cell *cells, int count, int start, Outcome outcome, Error *err)
{
    bool is_new = false;
    NodePath path;
    Outcome five;
    if (!check_room_for_game(book, err) || !signatures_add_game(&book->games, cells, count, &is_new, err) ||
        !add_line(book, cells, count, book_kept_plies(book, start), false, &path, &five, err))
        return false;

    Tally result = tally_of(outcome);
    for (int ply = 0; ply <= path.count; ply++) {
        if (!graph_add_games(book, path.nodes[ply], (GameTotals){ result, .repeats = !is_new }, err))
            return false;
        if (ply > start)
            continue;
        Detail *detail = graph_detail(book, path.nodes[ply], err);
        if (!detail)
            return false;
        Tally *tally = ply == start ? &detail->started : &detail->laid_down;
        *tally = tally_sum(*tally, result);
    }
    return set_proof(book, path.end.node, five, CELL_NONE, err);
}

bool book_fold_import(Book *book, const Cell *cells, int count, Outcome outcome, Error *err)
{
    bool is_game = outcome != OUTCOME_UNFINISHED;
    NodePath path;
    Outcome five;
    if (!check_room_for_game(book, err) ||
        !add_line(book, cells, count, is_game ? book->manifest.depth : count, true, &path, &five, err))
        return false;
    for (int ply = 0; ply <= path.count; ply++)
        if (!graph_add_games(book, path.nodes[ply], (GameTotals){ .imported = tally_of(outcome) }, err))
            return false;
    return !is_game || set_proof(book, path.end.node, five, CELL_NONE, err);
}

bool book_fold_comment(Book *book, const Cell *cells, int count, const char *comment, Error *err)
{
    NodePath path;
    Outcome five;
    return add_line(book, cells, count, count, true, &path, &five, err) &&
           (!is_whole(&path) || graph_add_comment(book, path.end.node, comment, err));
}

bool book_fold_proof(Book *book, const Cell *cells, int count, Outcome proof, Cell move, uint64_t nodes,
                     Error *err)
{
    if (count_before_second_pass(cells, count) < count)
        return true;
    NodePath path;
    if (!add_path(book, cells, count, false, &path, err))
        return false;
    if (!is_whole(&path))
        return true;
    Detail *detail = graph_detail(book, path.end.node, err);
    if (!detail)
        return false;
    if (nodes > detail->proof_nodes)
        detail->proof_nodes = nodes;
    return set_proof(book, path.end.node, proof, cell_to_canonical(&path.end.key, move), err);
}

static bool has_verdict(const Book *book, const BookCursor *at, Cell cell)
{
    BookCursor child = book_step(book, at, cell);
    BookPosition position = book_position(book, &child);
    return position_is_searched(&position) || position.own_proof != OUTCOME_UNFINISHED;
}

/* The legal moves that a search was not allowed, even as a symmetric twin. */
static CellSet excluded_moves(const Board *board, const BookCursor *at, const CellSet *permitted)
{
    CellSet excluded = { 0 };
    if (!permitted)
        return excluded;
    CELL_SET_FOR_EACH (cell, cell_set_without(board_empty_cells(board), *permitted)) {
        CellSet twins = cells_from_canonical(&at->key, cell_to_canonical(&at->key, cell));
        if (!cell_set_any(cell_set_intersection(twins, *permitted)) &&
            board_legality(board, cell) == MOVE_LEGAL)
            cell_set_add(&excluded, cell);
    }
    return excluded;
}

static bool all_have_verdicts(const Book *book, const BookCursor *at, CellSet moves)
{
    CELL_SET_FOR_EACH (cell, moves)
        if (!has_verdict(book, at, cell))
            return false;
    return true;
}

static BookSearch line_search(const BookCursor *at, const FoldedSearch *search, int line)
{
    int score = search->found->lines[line].score;
    return (BookSearch){ at->ply % 2 ? -score : score, search->nodes / (uint64_t)search->lines };
}

static void keep_greater_search(Detail *detail, BookSearch search)
{
    if (book_search_outranks(search, detail->search))
        detail->search = search;
}

/* The line's second move, or CELL_NONE. `board` is the position searched. */
static Cell reply_in(Board *board, const SearchLine *line)
{
    if (line->length < 2 || !cell_on_board(line->moves[1]))
        return CELL_NONE;
    board_play(board, line->moves[0]);
    bool legal =
        board_outcome(board) == OUTCOME_UNFINISHED && board_legality(board, line->moves[1]) == MOVE_LEGAL;
    board_undo(board);
    return legal ? line->moves[1] : (Cell)CELL_NONE;
}

/* The position after the line's first move gets what a search of its own would have given it. */
static bool score_move(Book *book, const BookCursor *at, const SearchLine *line, BookSearch search,
                       Error *err)
{
    BookCursor child = *at;
    if (!graph_advance(book, &child, line->moves[0], err))
        return false;
    if (child.node == BOOK_NO_NODE)
        return true;
    touch(book, child.node, false);
    Detail *detail = graph_detail(book, child.node, err);
    if (!detail)
        return false;
    Cell reply = reply_in(&book->scratch->board, line);
    if (reply != CELL_NONE && !detail->expanded && book_search_outranks(search, detail->outside))
        graph_set_outside(book, child.node, cell_to_canonical(&child.key, reply), search);
    keep_greater_search(detail, search);
    return true;
}

/* A forced move comes without a score, and says nothing of the position's value. */
static bool lines_are_usable(const SearchResult *found)
{
    for (int line = 0; line < found->line_count; line++)
        if (found->lines[line].score == SCORE_NONE || !cell_on_board(found->lines[line].moves[0]))
            return false;
    return found->line_count > 0;
}

static bool is_scored_move(const Book *book, const BookCursor *at, Cell cell)
{
    Cell canonical = cell_to_canonical(&at->key, cell);
    GRAPH_FOR_MOVES (edge, book, at->node)
        if (edge->cell == canonical)
            return book_node_position(book, edge->child).search.score != SCORE_NONE;
    return false;
}

bool book_fold_search(Book *book, const Cell *cells, int count, const FoldedSearch *search, Error *err)
{
    const SearchResult *found = search->found;
    if (count_before_second_pass(cells, count) < count || !lines_are_usable(found))
        return true;
    NodePath path;
    if (!add_path(book, cells, count, false, &path, err))
        return false;
    if (!is_whole(&path))
        return true;
    BookCursor at = path.end;
    board_setup(&book->scratch->board, book->manifest.game, cells, count);
    CellSet excluded = excluded_moves(&book->scratch->board, &at, search->permitted);

    int last = found->line_count - 1;
    Cell last_move = found->lines[last].moves[0];
    bool saw_all_others = all_have_verdicts(book, &at, excluded);
    bool ran_out = found->line_count < search->lines;
    bool last_is_outside = saw_all_others && !ran_out && !is_scored_move(book, &at, last_move);
    int scored = found->line_count - last_is_outside;
    for (int line = 0; line < scored; line++)
        if (!score_move(book, &at, &found->lines[line], line_search(&at, search, line), err))
            return false;

    Detail *detail = graph_detail(book, at.node, err);
    if (!detail)
        return false;
    if (!cell_set_any(excluded))
        keep_greater_search(detail, line_search(&at, search, 0));
    detail->expanded |= scored > 0 && (saw_all_others || search->lines > 1);
    if (last_is_outside)
        graph_set_outside(book, at.node, cell_to_canonical(&at.key, last_move),
                          line_search(&at, search, last));
    else if (saw_all_others && ran_out)
        graph_set_outside(book, at.node, CELL_NONE, (BookSearch){ SCORE_NONE, 0 });
    return true;
}
