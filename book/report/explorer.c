/* Chooses the book's main part for the clickable board, and writes it as the JSON that report_book.js
 * describes. A position is either opened, with all of its moves, or a leaf: so a list of moves is never
 * partial. */
#include <glib.h>
#include <math.h>

#include "base/array.h"
#include "base/json.h"
#include "base/maths.h"
#include "book/file/answer.h"
#include "book/model/estimate.h"
#include "book/report/html.h"
#include "book/study/row.h"
#include "book/study/view.h"
#include "engine/notation/moves.h"

/* A wide study has some 30,000 fifth moves, which must leave room for the lines that were played. */
enum { MAX_POSITIONS = 45000, MAX_POSITIONS_FOR_FOURTHS = 33000 };

/* A position, in the orientation of the line by which it was first reached. */
typedef struct {
    BookCursor cursor;
    uint32_t parent;
    Cell move;
    int move_count;
    uint64_t weight;
    bool opened;
} Entry;

typedef struct {
    const Book *book;
    ARRAY(Entry) entries;
    uint32_t *numbers; /* by node: one more than its entry's index, or 0 */
    const OpeningRule *rule;
    GHashTable *sequences; /* by entry, where the rule goes on: its state after the entry's last stone */
} Selection;

static void add_entry(Selection *selection, BookCursor cursor, uint32_t parent, Cell move)
{
    BookMove moves[BOOK_MAX_MOVES];
    BookPosition position = book_position(selection->book, &cursor);
    Entry entry = { .cursor = cursor, .parent = parent, .move = move };
    entry.move_count = book_moves(selection->book, &cursor, BOOK_MOVES_DISTINCT, moves);
    entry.weight = tally_games(book_position_tally(&position)) + (uint64_t)entry.move_count;
    ARRAY_ADD(&selection->entries, entry);
    selection->numbers[cursor.node] = (uint32_t)selection->entries.count;
}

static void open_entry(Selection *selection, uint32_t index)
{
    Entry *entry = &selection->entries.items[index];
    if (entry->opened || selection->entries.count >= MAX_POSITIONS)
        return;
    entry->opened = true;
    BookCursor cursor = entry->cursor;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(selection->book, &cursor, BOOK_MOVES_DISTINCT, moves);
    for (int i = 0; i < count; i++)
        if (selection->numbers[moves[i].node] == 0)
            add_entry(selection, book_step(selection->book, &cursor, moves[i].cell), index, moves[i].cell);
}

static void open_position(Selection *selection, BookCursor cursor)
{
    if (cursor.node != BOOK_NO_NODE && selection->numbers[cursor.node] != 0)
        open_entry(selection, selection->numbers[cursor.node] - 1);
}

static void open_line(Selection *selection, const MoveList *line)
{
    BookCursor cursor = book_find(selection->book, line->cells, 0);
    open_position(selection, cursor);
    for (int i = 0; i < line->count; i++) {
        cursor = book_step(selection->book, &cursor, line->cells[i]);
        open_position(selection, cursor);
    }
}

static void open_fourth(Selection *selection, const OpeningRow *row, int index)
{
    if (index >= row->fourth_count || row->moves.count != OPENING_PLIES)
        return;
    BookCursor cursor = book_find(selection->book, row->moves.cells, row->moves.count);
    open_position(selection, book_step(selection->book, &cursor, row->fourths[index].move));
}

/* First the main lines, then the fourth moves from the best down, then what was played and searched most. */
static void choose_entries(Selection *selection, const Page *page)
{
    add_entry(selection, book_find(selection->book, NULL, 0), 0, CELL_NONE);
    for (int rank = 0; rank < page->featured_count; rank++)
        open_line(selection, &page->ranked[rank]->main_line);
    for (int rank = 0; rank < page->tables->opening_count; rank++)
        open_line(selection, &page->ranked[rank]->moves);
    for (int fourth = 0; fourth < BOARD_POINTS && selection->entries.count < MAX_POSITIONS_FOR_FOURTHS;
         fourth++)
        for (int rank = 0; rank < page->featured_count; rank++)
            open_fourth(selection, page->ranked[rank], fourth);
    for (uint64_t least = UINT64_C(1) << 32; least > 0; least /= 2)
        for (uint32_t index = 0; index < selection->entries.count; index++)
            if (selection->entries.items[index].weight >= least)
                open_entry(selection, index);
}

static json_t *thousandths(double value)
{
    return json_integer(lround(1000 * maths_clamp(value, 0, 1)));
}

static json_t *moves_json(Selection *selection, const Entry *entry)
{
    if (!entry->opened)
        return json_integer(entry->move_count);
    BookMove moves[BOOK_MAX_MOVES];
    BookAnswer answer;
    answer.move_count = book_moves(selection->book, &entry->cursor, BOOK_MOVES_DISTINCT, moves);
    for (int i = 0; i < answer.move_count; i++)
        answer.moves[i] =
            (BookAnswerMove){ moves[i].cell, .position = book_node_position(selection->book, moves[i].node) };
    book_answer_sort(&answer, &entry->cursor.key, entry->cursor.ply);

    json_t *pairs = json_array();
    for (int i = 0; i < answer.move_count; i++) {
        Cell cell = answer.moves[i].cell;
        pairs = json_array_with(pairs, json_integer(cell));
        pairs = json_array_with(
            pairs,
            json_integer(selection->numbers[book_step(selection->book, &entry->cursor, cell).node] - 1));
    }
    return pairs;
}

static json_t *reported_json(ReportedValue value)
{
    if (!value.known)
        return json_null();
    double decided = estimate_decided(value.estimate);
    return json_pack("[oooIo]", thousandths(value.value), thousandths(value.low), thousandths(value.high),
                     (json_int_t)value.estimate.nodes, isnan(decided) ? json_null() : thousandths(decided));
}

// NOLINTBEGIN(performance-no-int-to-ptr): GLib keeps numbers as pointers
/* Positions come before those that they lead to, so this leaves each of those its state of the rule. */
static json_t *rule_json(Selection *selection, uint32_t index, Cell *best)
{
    const Entry *entry = &selection->entries.items[index];
    const OpeningSequence *sequence = g_hash_table_lookup(selection->sequences, GUINT_TO_POINTER(index));
    g_autofree RuleView *view = sequence ? rule_view_create(selection->book, sequence) : NULL;
    if (!view)
        return json_null();
    BookMove moves[BOOK_MAX_MOVES];
    int count = entry->opened ? book_moves(selection->book, &entry->cursor, BOOK_MOVES_DISTINCT, moves) : 0;
    for (int i = 0; i < count; i++) {
        uint32_t child = selection->numbers[moves[i].node] - 1;
        OpeningSequence next = rule_view_after(view, moves[i].cell);
        if (selection->entries.items[child].parent == index && next.rule.steps[next.step].kind != STEP_END)
            g_hash_table_insert(selection->sequences, GUINT_TO_POINTER(child), g_memdup2(&next, sizeof next));
    }

    json_t *choices = view->restricts ? json_array() : json_null();
    for (int i = 0; entry->opened && i < view->stones.choice_count; i++)
        choices = json_array_with(choices, json_pack("[io]", view->stones.choices[i].move,
                                                     reported_json(view->stones.choices[i].value)));
    const Choice *kept = rule_view_best(view);
    if (view->restricts)
        *best = kept ? kept->move : (Cell)CELL_NONE;
    return json_pack("[osio]", reported_json(view->value), view->decisions,
                     kept && kept->action == ACT_OFFER ? view->stones.advised : 0, choices);
}
// NOLINTEND(performance-no-int-to-ptr)

static json_t *entry_json(Selection *selection, uint32_t index)
{
    const Entry *entry = &selection->entries.items[index];
    BookPosition position = book_position(selection->book, &entry->cursor);
    Tally tally = book_position_tally(&position);
    bool valued = position.basis != BASIS_NONE || position.proof != OUTCOME_UNFINISHED;
    json_t *comment = position.comment ? json_string(position.comment) : NULL;
    Cell best = book_best_listed_move(selection->book, &entry->cursor);
    json_t *rule = rule_json(selection, index, &best);
    return json_pack(
        "[IiIIIIoiioioo*]", (json_int_t)entry->parent, entry->move, (json_int_t)tally.black_wins,
        (json_int_t)tally.draws, (json_int_t)tally.white_wins, (json_int_t)tally_games(position.imported),
        reported_json(valued ? reported_estimate(position.estimate) : (ReportedValue){ .known = false }),
        (int)position.proof, book_position_is_solid(&position), moves_json(selection, entry), best, rule,
        comment);
}

/* Inside a script element, "<" could end the element or start a comment. */
static int write_in_script(const char *text, size_t size, void *html)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            buffer_append_text(html, "\\u003c");
        else
            buffer_append_char(html, text[i]);
    }
    return 0;
}

static json_t *selection_json(Selection *selection)
{
    json_t *positions = json_array();
    for (uint32_t i = 0; i < selection->entries.count; i++)
        positions = json_array_with(positions, entry_json(selection, i));
    return json_pack("{s:b, s:s, s:o, s:o}", "renju", book_manifest(selection->book)->game == GAME_RENJU,
                     "rule", selection->rule->name, "openings", html_openings_json(), "positions", positions);
}

void page_explorer_data(Page *page)
{
    g_autofree uint32_t *numbers = g_new0(uint32_t, book_size(page->book));
    g_autoptr(GHashTable) sequences = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Selection selection = {
        .book = page->book, .numbers = numbers, .rule = &page->tables->rule, .sequences = sequences
    };
    OpeningSequence start = opening_sequence_start(selection.rule);
    g_hash_table_insert(sequences, NULL, g_memdup2(&start, sizeof start));
    choose_entries(&selection, page);
    json_t *json = selection_json(&selection);
    page->html.failed |= json_dump_callback(json, write_in_script, &page->html, JSON_COMPACT) != 0;
    json_decref(json);
    ARRAY_FREE(&selection.entries);
}
