/* The walk through a book that every export makes: depth first, best moves first, one of each set of
 * symmetric moves, and in the orientation in which players write the openings. */
#include "book/export/export.h"

#include <string.h>

#include "base/file.h"
#include "book/export/annotation.h"
#include "engine/notation/openings.h"
#include "formats/renlib/renlib.h"
#include "formats/sgf/sgf.h"
#include "formats/yixin/db.h"

enum { FLUSH_BYTES = 1 << 16 };

static const TreeWriter CSV_WRITER = { .has_passes = true, .begin = annotation_csv_header };
static const TreeWriter *const WRITERS[EXPORT_FORMATS] = { &RENLIB_WRITER, &SGF_WRITER, &YIXIN_DB_WRITER,
                                                           &CSV_WRITER };

/* Whether a search or a proof attempt lies at or below a position. Only a tree that is too large asks. */
typedef enum { KIND_UNASKED, KIND_ONLY_GAMES, KIND_EXAMINED } Kind;

typedef struct {
    const Book *book;
    const ExportSettings *settings;
    const TreeWriter *writer;
    ExportLimits limits;
    /* By node. Counting leaves the nodes at and below it; writing a position once takes that back to 0. */
    uint32_t *sizes;
    uint8_t *kinds; /* by node, a Kind */
    MoveList moves;
    BookAnswer answer;
    Buffer out;
    OutputFile file;
} Walk;

static bool takes_move(const Walk *walk, int ply, BookMove move, BookPosition *after)
{
    if (ply >= walk->limits.depth || (move.cell == CELL_PASS && !walk->writer->has_passes))
        return false;
    *after = book_node_position(walk->book, move.node);
    const ExportLimits *limits =
        walk->kinds[move.node] == KIND_EXAMINED ? &walk->settings->limits : &walk->limits;
    return tally_games(book_position_tally(after)) >= limits->min_games;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
static Kind find_kinds(Walk *walk, BookNode node)
{
    if (walk->kinds[node] != KIND_UNASKED)
        return (Kind)walk->kinds[node];
    BookPosition position = book_node_position(walk->book, node);
    bool examined = position.search.score != SCORE_NONE || position.proof_nodes > 0;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_node_moves(walk->book, node, moves);
    for (int i = 0; i < count; i++)
        examined |= find_kinds(walk, moves[i].node) == KIND_EXAMINED;
    walk->kinds[node] = examined ? KIND_EXAMINED : KIND_ONLY_GAMES;
    return (Kind)walk->kinds[node];
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
static uint32_t count_nodes(Walk *walk, BookNode node, int ply)
{
    if (walk->sizes[node] > 0)
        return walk->writer->is_tree ? walk->sizes[node] : 0;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_node_moves(walk->book, node, moves);
    uint64_t size = 1;
    for (int i = 0; i < count; i++) {
        BookPosition after;
        if (takes_move(walk, ply, moves[i], &after))
            size += count_nodes(walk, moves[i].node, ply + 1);
    }
    walk->sizes[node] = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
    return walk->sizes[node];
}

static uint64_t count_all(Walk *walk, BookNode root)
{
    memset(walk->sizes, 0, book_size(walk->book) * sizeof *walk->sizes);
    return count_nodes(walk, root, 0);
}

static void limit_depth(Walk *walk, BookNode root)
{
    int fits = 0;
    for (int too_deep = walk->limits.depth; too_deep - fits > 1;) {
        walk->limits.depth = (fits + too_deep) / 2;
        if (count_all(walk, root) <= walk->settings->max_nodes)
            fits = walk->limits.depth;
        else
            too_deep = walk->limits.depth;
    }
    walk->limits.depth = fits;
}

/* Rare games go first, and never the lines that were searched, which a study's values rest on. If those are
 * too many, or the book has no games to tell its lines by, it loses its deepest. */
static uint64_t fit_limits(Walk *walk, BookNode root)
{
    uint64_t nodes = count_all(walk, root);
    if (!walk->writer->is_tree || nodes <= walk->settings->max_nodes)
        return nodes;
    find_kinds(walk, root);
    BookPosition start = book_node_position(walk->book, root);
    uint64_t all_games = tally_games(book_position_tally(&start));
    walk->limits.min_games = all_games;
    if (count_all(walk, root) > walk->settings->max_nodes)
        limit_depth(walk, root);

    for (uint64_t least = walk->settings->limits.min_games;; least += least / 2 + 1) {
        walk->limits.min_games = least < all_games ? least : all_games;
        nodes = count_all(walk, root);
        if (nodes <= walk->settings->max_nodes)
            return nodes;
    }
}

static void fill_answer(Walk *walk, const BookCursor *at)
{
    BookAnswer *answer = &walk->answer;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(walk->book, at, BOOK_MOVES_DISTINCT, moves);
    answer->move_count = 0;
    for (int i = 0; i < count; i++) {
        BookAnswerMove *move = &answer->moves[answer->move_count];
        move->cell = move_usual_form(&at->key, at->ply, moves[i].cell);
        answer->move_count += takes_move(walk, at->ply, moves[i], &move->position);
    }
    book_answer_sort(answer);
    answer->position = book_position(walk->book, at);
}

static bool flush(Walk *walk, size_t threshold, Error *err)
{
    if (!buffer_check(&walk->out, err))
        return false;
    if (walk->out.size < threshold)
        return true;
    bool written = fwrite(walk->out.data, 1, walk->out.size, walk->file.stream) == walk->out.size;
    buffer_clear(&walk->out);
    return written || error_errno(err, "cannot write %s", walk->file.path.text);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
static bool write_nodes(Walk *walk, const BookCursor *at, TreeNode node, Error *err)
{
    if (!walk->writer->is_tree && walk->sizes[at->node] == 0)
        return true;
    walk->sizes[at->node] = 0;
    fill_answer(walk, at);
    if (walk->writer == &CSV_WRITER)
        annotation_csv_row(&walk->out, &walk->moves, &walk->answer.position);
    else if (!annotation_write(&walk->out, walk->writer, node, &walk->answer, walk->settings, err))
        return false;
    if (!flush(walk, FLUSH_BYTES, err))
        return false;

    Cell cells[BOOK_MAX_MOVES];
    int count = walk->answer.move_count;
    for (int i = 0; i < count; i++)
        cells[i] = walk->answer.moves[i].cell;
    for (int i = 0; i < count; i++) {
        BookCursor next = book_step(walk->book, at, cells[i]);
        TreeNode child = node;
        child.has_siblings = count > 1;
        child.sibling_follows = i + 1 < count;
        walk->moves.cells[walk->moves.count++] = cells[i];
        if (!write_nodes(walk, &next, child, err))
            return false;
        walk->moves.count--;
    }
    if (walk->writer->leave)
        walk->writer->leave(&walk->out, &node);
    return true;
}

static bool write_file(Walk *walk, const char *path, ExportReport *report, Error *err)
{
    if (!output_file_open(&walk->file, path, err))
        return false;
    BookCursor root = book_find(walk->book, walk->moves.cells, 0);
    report->nodes = fit_limits(walk, root.node);
    report->limits = walk->limits;
    if (walk->writer->begin)
        walk->writer->begin(&walk->out, report->nodes);

    TreeNode node = {
        .game = book_manifest(walk->book)->game,
        .moves = &walk->moves,
        .code_page = walk->settings->code_page,
    };
    if (write_nodes(walk, &root, node, err) && flush(walk, 1, err))
        return output_file_commit(&walk->file, err);
    output_file_abandon(&walk->file);
    return false;
}

bool book_export(const Book *book, const ExportSettings *settings, const char *path, ExportReport *report,
                 Error *err)
{
    Walk *walk = calloc(1, sizeof *walk);
    if (!walk)
        return error_out_of_memory(err);
    walk->book = book;
    walk->settings = settings;
    walk->writer = WRITERS[settings->format];
    walk->limits = settings->limits;
    walk->sizes = calloc(book_size(book), sizeof *walk->sizes);
    walk->kinds = calloc(book_size(book), sizeof *walk->kinds);
    bool ok = walk->sizes && walk->kinds ? write_file(walk, path, report, err) : error_out_of_memory(err);
    buffer_free(&walk->out);
    free(walk->sizes);
    free(walk->kinds);
    free(walk);
    return ok;
}
