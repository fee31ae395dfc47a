/* A database holds positions and no moves. Its lines are found by trying each point, and a position that
 * several lines reach is followed only once. */
#include <ctype.h>
#include <glib.h>
#include <string.h>

#include "base/reader.h"
#include "engine/notation/openings.h"
#include "formats/common/charset.h"
#include "formats/common/points.h"
#include "formats/common/tree.h"
#include "formats/yixin/db.h"
#include "formats/yixin/db_layout.h"

enum { LARGEST_BOARD = 32 };

typedef struct {
    int rule, width, height;
    Bytes stones, text;
    int label;
} Record;

typedef struct {
    uint64_t key;
    uint32_t offset, number; /* of its record */
    uint8_t stone_count;
    uint8_t symmetry; /* from the record's orientation to the key's */
    bool has_moves, reached;
} Position;

typedef struct {
    Sink *sink;
    Tree *tree;
    Bytes file;
    Buffer text;
    size_t other_games;
    Record other_game;
    GArray *positions;
    GHashTable *by_key; /* a set of those, each of which starts with its key */
} DbReader;

/* An empty record reads as a rule of -1. */
static bool read_record(Reader *reader, Record *record)
{
    *record = (Record){ .rule = -1, .text = { reader->data, 0 } };
    size_t key_size = reader_u16(reader);
    if (key_size == 0)
        return !reader->failed;
    const uint8_t *key = reader_bytes(reader, key_size);
    size_t value_size = reader_u16(reader);
    const uint8_t *value = reader_bytes(reader, value_size);
    if (reader->failed || key_size < YIXIN_KEY_HEAD_BYTES || key_size % 2 == 0)
        return false;

    record->rule = key[0];
    record->width = key[1];
    record->height = key[2];
    record->stones = (Bytes){ key + YIXIN_KEY_HEAD_BYTES, key_size - YIXIN_KEY_HEAD_BYTES };
    record->label = value_size > 0 ? value[0] : 0;
    if (value_size > YIXIN_VALUE_HEAD_BYTES)
        record->text = (Bytes){ value + YIXIN_VALUE_HEAD_BYTES, value_size - YIXIN_VALUE_HEAD_BYTES };
    return true;
}

bool looks_like_yixin_db(Bytes head)
{
    Reader reader = reader_of(head.data, head.size);
    Record first;
    if (reader_u32(&reader) == 0 || !read_record(&reader, &first) || first.rule < 0 ||
        first.rule > YIXIN_RENJU)
        return false;
    bool metadata = first.width == 0 && first.height == 0 && first.stones.size == 0;
    return metadata || (first.width >= 5 && first.width <= LARGEST_BOARD && first.height == first.width);
}

static Record record_of(const DbReader *db, const Position *position)
{
    Reader reader = reader_of(db->file.data + position->offset, db->file.size - position->offset);
    Record record;
    read_record(&reader, &record);
    return record;
}

static bool read_stones(const Record *record, CellSet stones[2], SymmetricKey *key, Error *err)
{
    stones[BLACK] = stones[WHITE] = (CellSet){ 0 };
    *key = (SymmetricKey){ 0 };
    size_t count = record->stones.size / 2;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *point = record->stones.data + 2 * i;
        Cell cell = cell_from_top(point[0], point[1]);
        Colour colour = 2 * i < count ? BLACK : WHITE;
        if (point[0] == YIXIN_PASS)
            return error_set(err, "its position has a pass, which is not read from a database");
        if (cell == CELL_NONE || cell_set_has(&stones[BLACK], cell) || cell_set_has(&stones[WHITE], cell))
            return error_set(err, "a stone is off the board or on another");
        cell_set_add(&stones[colour], cell);
        symmetric_key_toggle(key, colour, cell);
    }
    return true;
}

static bool add_record(DbReader *db, const Record *record, size_t offset, Error *err)
{
    if (record->width == 0) {
        if (memmem(record->text.data, record->text.size, YIXIN_UTF8, strlen(YIXIN_UTF8)))
            db->sink->charset = "UTF-8";
        return true;
    }
    if (record->rule != yixin_rule(db->sink->options->game) ||
        !board_size_check(record->width, record->height, NULL)) {
        db->other_games++;
        db->other_game = *record;
        return true;
    }
    CellSet stones[2];
    SymmetricKey key;
    Error cause;
    if (!read_stones(record, stones, &key, &cause))
        return sink_bad(db->sink, cause.message, err);
    int symmetry = 0;
    Position position = {
        .key = symmetric_key_canonical(&key, &symmetry),
        .offset = (uint32_t)offset,
        .number = (uint32_t)db->sink->place.number,
        .stone_count = (uint8_t)(record->stones.size / 2),
    };
    position.symmetry = (uint8_t)symmetry;
    g_array_append_val(db->positions, position);
    return true;
}

static bool report_other_games(const DbReader *db, Error *err)
{
    static const char *const RULES[] = { "freestyle", "standard gomoku", "Renju" };
    const Record *other = &db->other_game;
    if (db->other_games == 0)
        return true;
    Error note;
    error_write(&note, "%zu positions are of another game or board, such as %s on %dx%d", db->other_games,
                other->rule <= YIXIN_RENJU ? RULES[other->rule] : "an unknown rule", other->width,
                other->height);
    if (db->positions->len == 0)
        return error_set(err, "all its %s; --game chooses the game, on 15x15", note.message);
    sink_note(db->sink, "%s, and were left out", note.message);
    return true;
}

static bool read_records(DbReader *db, Error *err)
{
    Reader reader = reader_of(db->file.data, db->file.size);
    uint32_t count = reader_u32(&reader);
    for (uint32_t i = 0; i < count; i++) {
        db->sink->place = (Place){ .unit = "record", .number = i + 1 };
        size_t offset = reader.offset;
        Record record;
        if (!read_record(&reader, &record))
            return error_set(err, "%s; the database should have %u records",
                             reader.failed ? "the file ends inside it" : "its key is damaged", count);
        if (!add_record(db, &record, offset, err))
            return false;
    }
    db->sink->place = (Place){ 0 };
    if (reader_left(&reader) > 0)
        return error_set(err, "more data follows the %u records that the database should have", count);
    return report_other_games(db, err);
}

static Position *find_after(const DbReader *db, SymmetricKey key, Colour colour, Cell cell)
{
    symmetric_key_toggle(&key, colour, cell);
    return g_hash_table_lookup(db->by_key, &(uint64_t){ symmetric_key_canonical(&key, NULL) });
}

static int compare_positions(const void *first, const void *second)
{
    const Position *a = first;
    const Position *b = second;
    if (a->stone_count != b->stone_count)
        return a->stone_count - b->stone_count;
    return (a->number > b->number) - (a->number < b->number);
}

/* Taking back each stone is far less work than trying each point of every leaf. */
static void mark_parents(const DbReader *db, const Position *position)
{
    Record record = record_of(db, position);
    CellSet stones[2];
    SymmetricKey key;
    read_stones(&record, stones, &key, NULL);
    Colour mover = position->stone_count % 2 ? BLACK : WHITE;
    CELL_SET_FOR_EACH (cell, stones[mover]) {
        Position *parent = find_after(db, key, mover, cell);
        if (parent)
            parent->has_moves = true;
    }
}

static void index_positions(DbReader *db)
{
    g_array_sort(db->positions, compare_positions);
    for (guint i = 0; i < db->positions->len; i++) {
        Position *position = &g_array_index(db->positions, Position, i);
        position->reached = g_hash_table_contains(db->by_key, position); /* of duplicates, the first counts */
        if (!position->reached)
            g_hash_table_add(db->by_key, position);
        mark_parents(db, position);
    }
}

static void add_marks(DbReader *db, const Position *position, const SymmetricKey *key, Bytes lines)
{
    int to_canonical = 0;
    symmetric_key_canonical(key, &to_canonical);
    for (const uint8_t *at = lines.data, *end = at + lines.size; end - at > 2;) {
        const uint8_t *newline = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((newline ? newline : end) - at);
        if (length > 2) {
            Cell cell = symmetry_apply(position->symmetry, cell_from_top(g_ascii_xdigit_value((char)at[0]),
                                                                         g_ascii_xdigit_value((char)at[1])));
            tree_mark(db->tree,
                      move_usual_form(key, position->stone_count,
                                      symmetry_apply(symmetry_inverse(to_canonical), cell)),
                      charset_decode(db->sink, (Bytes){ at + 2, length - 2 }, &db->text));
        }
        at += length + (newline != NULL);
    }
}

static bool add_texts(DbReader *db, const Position *position, const SymmetricKey *key, Error *err)
{
    Record record = record_of(db, position);
    if (record.label && strchr("wldWLD", record.label))
        tree_label(db->tree, (char[]){ (char)toupper(record.label), '\0' });

    Bytes comment = record.text;
    size_t prefix = strlen(YIXIN_BOARD_TEXT);
    if (comment.size >= prefix && memcmp(comment.data, YIXIN_BOARD_TEXT, prefix) == 0) {
        const uint8_t *end = memchr(comment.data, '\b', comment.size);
        size_t length = end ? (size_t)(end - comment.data) : comment.size;
        add_marks(db, position, key, (Bytes){ comment.data + prefix, length - prefix });
        comment = (Bytes){ comment.data + length, comment.size - length };
    }
    tree_comment(db->tree, charset_decode(db->sink, comment, &db->text));
    return buffer_check(&db->text, err);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the board has points
static bool walk(DbReader *db, Position *position, const SymmetricKey *key, Error *err)
{
    const Board *board = &db->sink->board;
    db->sink->place = (Place){ .unit = "record", .number = position->number };
    if (position->reached)
        return true;
    position->reached = true;
    if (!add_texts(db, position, key, err))
        return false;
    if (!position->has_moves || board_outcome(board) != OUTCOME_UNFINISHED)
        return true;

    size_t depth = tree_depth(db->tree);
    Colour turn = board_turn(board);
    CELL_SET_FOR_EACH (cell, board_empty_cells(board)) {
        Position *child = find_after(db, *key, turn, cell);
        /* A move that is a foul here may come earlier in another order, and be legal there. */
        if (!child || move_usual_form(key, position->stone_count, cell) != cell ||
            board_legality(board, cell) != MOVE_LEGAL)
            continue;
        SymmetricKey next = *key;
        symmetric_key_toggle(&next, turn, cell);
        if (!tree_play(db->tree, cell, err) || !walk(db, child, &next, err) ||
            !tree_back_to(db->tree, depth, err))
            return false;
    }
    return true;
}

/* The empty board comes first. Any position not reached by then has a gap in the way to it. */
static bool walk_all(DbReader *db, Error *err)
{
    index_positions(db);
    for (guint i = 0; i < db->positions->len; i++) {
        Position *position = &g_array_index(db->positions, Position, i);
        if (position->reached)
            continue;
        Record record = record_of(db, position);
        CellSet stones[2];
        SymmetricKey key;
        read_stones(&record, stones, &key, NULL);
        db->sink->place = (Place){ .unit = "record", .number = position->number };
        tree_begin(db->tree, &(SourceLine){ .game = db->sink->options->game }, false);
        if (!tree_set_up(db->tree, stones, err) ||
            !(tree_in_bad_branch(db->tree) || walk(db, position, &key, err)) ||
            !tree_end(db->tree, false, err))
            return false;
    }
    return true;
}

bool yixin_db_read(Input *input, Sink *sink, Error *err)
{
    g_autoptr(GArray) positions = g_array_new(false, false, sizeof(Position));
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    DbReader db = { .sink = sink, .tree = tree_create(sink), .positions = positions, .by_key = by_key };
    bool ok = input_peek_all(input, &db.file, err) && read_records(&db, err) && walk_all(&db, err);
    tree_destroy(db.tree);
    buffer_free(&db.text);
    return ok;
}
