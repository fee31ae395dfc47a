/* Chooses the book's main part for the clickable board, and writes it as the JSON that explorer.js describes.
 * A position is either opened, with all of its moves, or a leaf: so a list of moves is never partial. */
#include <glib.h>
#include <math.h>

#include "base/array.h"
#include "base/json.h"
#include "base/maths.h"
#include "book/file/answer.h"
#include "book/model/estimate.h"
#include "book/report/diagram.h"
#include "book/report/page.h"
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
    Board board;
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

static json_t *thousandths(bool known, double value)
{
    return known ? json_integer(lround(1000 * maths_clamp(value, 0, 1))) : json_null();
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
            (BookAnswerMove){ moves[i].cell, book_node_position(selection->book, moves[i].node) };
    book_answer_sort(&answer);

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

static json_t *forbidden_json(Selection *selection, const Entry *entry)
{
    json_t *cells = json_array();
    int count = entry->cursor.ply;
    if (count % 2 != 0 || count >= MAX_PLIES)
        return cells;
    Cell line[MAX_PLIES];
    for (int ply = count; ply > 0; entry = &selection->entries.items[entry->parent])
        line[--ply] = entry->move;
    board_setup(&selection->board, book_manifest(selection->book)->game, line, count);
    CellSet forbidden = board_forbidden_cells(&selection->board);
    CELL_SET_FOR_EACH (cell, forbidden)
        cells = json_array_with(cells, json_integer(cell));
    return cells;
}

static json_t *entry_json(Selection *selection, const Entry *entry)
{
    BookPosition position = book_position(selection->book, &entry->cursor);
    Tally tally = book_position_tally(&position);
    bool valued = position.basis != BASIS_NONE || position.proof != OUTCOME_UNFINISHED;
    bool searched = position.search.score != SCORE_NONE;
    json_t *comment = position.comment ? json_string(position.comment) : NULL;
    return json_pack("[IiIIIIoooiiooo*]", (json_int_t)entry->parent, entry->move,
                     (json_int_t)tally.black_wins, (json_int_t)tally.draws, (json_int_t)tally.white_wins,
                     (json_int_t)tally_games(position.imported), thousandths(valued, position.estimate.value),
                     thousandths(valued, ESTIMATE_Z95 * position.estimate.error),
                     thousandths(searched, searched ? book_search_value(position.search) : 0),
                     (int)position.proof, book_position_is_solid(&position), moves_json(selection, entry),
                     forbidden_json(selection, entry), comment);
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
    json_t *positions = json_array(), *openings = json_array();
    for (size_t i = 0; i < selection->entries.count; i++)
        positions = json_array_with(positions, entry_json(selection, &selection->entries.items[i]));
    for (const Opening *opening = OPENINGS; opening < OPENINGS + OPENING_COUNT; opening++)
        openings = json_array_with(openings, json_pack("{s:s++++, s:s}", "name", opening->code, " ",
                                                       opening->romaji, " ", opening->kanji, "moves",
                                                       moves_text(opening->cells, OPENING_PLIES).text));
    return json_pack("{s:o, s:o}", "openings", openings, "positions", positions);
}

void page_explorer_data(Page *page)
{
    g_autofree uint32_t *numbers = g_new0(uint32_t, book_size(page->book));
    Selection selection = { .book = page->book, .numbers = numbers };
    choose_entries(&selection, page);
    json_t *json = selection_json(&selection);
    page->html.failed |= json_dump_callback(json, write_in_script, &page->html, JSON_COMPACT) != 0;
    json_decref(json);
    ARRAY_FREE(&selection.entries);
}

void page_explorer_board(Page *page)
{
    diagram_svg(&page->html, (Diagram){ .min_radius = BOARD_SIZE / 2, .coordinates = true });
}
