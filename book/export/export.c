/* The walk through a book that every export makes: depth first, best moves first, one of each set of
 * symmetric moves, and in the orientation in which players write the openings. */
#include "book/export/export.h"

#include <string.h>

#include "base/file.h"
#include "book/export/annotation.h"
#include "book/export/selection.h"
#include "book/report/sheet.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "formats/renlib/renlib.h"
#include "formats/sgf/sgf.h"
#include "formats/yixin/db.h"

enum { FLUSH_BYTES = 1 << 16 };

static const TreeWriter CSV_WRITER = { .has_passes = true, .begin = annotation_csv_header };
static const TreeWriter *const WRITERS[EXPORT_FORMATS] = { &RENLIB_WRITER, &SGF_WRITER, &YIXIN_DB_WRITER,
                                                           &CSV_WRITER, &SHEET_WRITER };
const char *const EXPORT_FORMAT_NAMES[] = { "lib", "sgf", "db", "csv", "html", NULL };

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
    KeySet repertoire;
    FILE *stream;
    const char *name;
} Walk;

static bool takes_move(const Walk *walk, BookNode from, int ply, BookMove move, BookPosition *after)
{
    if (walk->settings->is_repertoire && !key_set_has(&walk->repertoire, move_key(from, move.node)))
        return false;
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
        if (takes_move(walk, node, ply, moves[i], &after))
            size += count_nodes(walk, moves[i].node, ply + 1);
    }
    walk->sizes[node] = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
    return walk->sizes[node];
}

static uint64_t count_all(Walk *walk, BookNode root)
{
    memset(walk->sizes, 0, book_size(walk->book) * sizeof *walk->sizes);
    int lead_in = walk->settings->from.count;
    return (uint64_t)lead_in + count_nodes(walk, root, lead_in);
}

static void limit_depth(Walk *walk, BookNode root)
{
    int fits = walk->settings->from.count;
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
        if (nodes <= walk->settings->max_nodes || least >= all_games)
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
        answer->move_count += takes_move(walk, at->node, at->ply, moves[i], &move->position);
    }
    book_answer_sort(answer, &at->key, at->ply);
    answer->position = book_position(walk->book, at);
}

static bool flush(Walk *walk, size_t threshold, Error *err)
{
    if (!buffer_check(&walk->out, err))
        return false;
    if (walk->out.size < threshold)
        return true;
    bool written = fwrite(walk->out.data, 1, walk->out.size, walk->stream) == walk->out.size;
    buffer_clear(&walk->out);
    return written || error_errno(err, "cannot write %s", walk->name);
}

/* On the way to `from` there is one move, as it was given. */
static void fill_lead_in(Walk *walk, const BookCursor *at)
{
    Cell cell = walk->settings->from.cells[at->ply];
    BookCursor next = book_step(walk->book, at, cell);
    walk->answer.position = book_position_blank(at->ply);
    walk->answer.move_count = 1;
    walk->answer.moves[0] = (BookAnswerMove){ cell, .position = book_position(walk->book, &next) };
}

/* Leaves the node's moves in the answer. */
static bool write_node(Walk *walk, const BookCursor *at, const RuleView *view, TreeNode node,
                       ShortText *labels, Error *err)
{
    if (at->ply < walk->settings->from.count)
        fill_lead_in(walk, at);
    else
        fill_answer(walk, at);
    Annotation annotation = { walk->book, walk->settings, &walk->answer, view };
    annotation_follow_rule(&annotation, labels);
    if (walk->writer == &CSV_WRITER)
        annotation_csv_row(&walk->out, &walk->moves, &walk->answer.position);
    else if (!annotation_write(&walk->out, walk->writer, node, &annotation, labels, err))
        return false;
    return flush(walk, FLUSH_BYTES, err);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
static bool write_nodes(Walk *walk, const BookCursor *at, const OpeningSequence *sequence, TreeNode node,
                        Error *err)
{
    int lead_in = walk->settings->from.count - at->ply;
    if (lead_in <= 0 && !walk->writer->is_tree && walk->sizes[at->node] == 0)
        return true;
    if (lead_in <= 0)
        walk->sizes[at->node] = 0;
    g_autofree RuleView *view = lead_in > 0 ? NULL : rule_view_create(walk->book, sequence);
    ShortText labels[BOOK_MAX_MOVES];
    if (!write_node(walk, at, view, node, labels, err))
        return false;

    Cell cells[BOOK_MAX_MOVES];
    int count = walk->answer.move_count;
    for (int i = 0; i < count; i++)
        cells[i] = walk->answer.moves[i].cell;
    for (int i = 0; i < count; i++) {
        BookCursor next = book_step(walk->book, at, cells[i]);
        OpeningSequence after = lead_in > 0 ? *sequence : rule_view_after(view, cells[i]);
        TreeNode child = node;
        child.has_siblings = count > 1;
        child.sibling_follows = i + 1 < count;
        child.label = labels[i];
        walk->moves.cells[walk->moves.count++] = cells[i];
        if (!write_nodes(walk, &next, &after, child, err))
            return false;
        walk->moves.count--;
    }
    if (walk->writer->leave)
        walk->writer->leave(&walk->out, &node);
    return true;
}

static bool write_book(Walk *walk, ExportReport *report, Error *err)
{
    const ExportSettings *settings = walk->settings;
    const MoveList *from = &settings->from;
    BookCursor start = book_find(walk->book, from->cells, from->count);
    if (start.node == BOOK_NO_NODE ||
        (!walk->writer->has_passes && memchr(from->cells, CELL_PASS, (size_t)from->count)))
        return error_set(err, "the book has no position %s that this format can hold",
                         moves_text(from->cells, from->count).text);
    OpeningSequence sequence =
        settings->rule ? rule_view_follow(walk->book, settings->rule, from) : (OpeningSequence){ 0 };
    if (settings->is_repertoire)
        walk->repertoire = repertoire_select(walk->book, &start, &sequence, settings->colour);
    report->nodes = fit_limits(walk, start.node);
    report->limits = walk->limits;
    if (walk->writer->begin)
        walk->writer->begin(&walk->out, report->nodes);

    BookCursor root = book_find(walk->book, from->cells, 0);
    TreeNode node = { .game = book_manifest(walk->book)->game,
                      .moves = &walk->moves,
                      .code_page = settings->code_page };
    return write_nodes(walk, &root, &sequence, node, err) && flush(walk, 1, err);
}

bool book_export_to(const Book *book, const ExportSettings *settings, FILE *stream, const char *name,
                    ExportReport *report, Error *err)
{
    g_autofree Walk *walk = g_new0(Walk, 1);
    *walk = (Walk){ book,
                    settings,
                    WRITERS[settings->format],
                    settings->limits,
                    calloc(book_size(book), sizeof *walk->sizes),
                    calloc(book_size(book), sizeof *walk->kinds),
                    .stream = stream,
                    .name = name };
    bool ok = walk->sizes && walk->kinds ? write_book(walk, report, err) : error_out_of_memory(err);
    buffer_free(&walk->out);
    key_set_free(&walk->repertoire);
    free(walk->sizes);
    free(walk->kinds);
    return ok;
}

bool book_export(const Book *book, const ExportSettings *settings, const char *path, ExportReport *report,
                 Error *err)
{
    OutputFile file;
    if (!output_file_open(&file, path, err))
        return false;
    if (book_export_to(book, settings, file.stream, path, report, err))
        return output_file_commit(&file, err);
    output_file_abandon(&file);
    return false;
}
