#include <string.h>

#include "base/text.h"
#include "book/file/block.h"
#include "book/file/fields.h"
#include "book/file/manifest_codec.h"

enum { VARINT_LAST_MAX = 0x7F };

bool block_reader_open(BlockReader *reader, const Buffer *block, int low_bytes)
{
    Reader whole = reader_of(block->data, block->size);
    size_t sizes[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        sizes[column] = reader_count(&whole, 1);
    *reader = (BlockReader){ .low_bytes = low_bytes, .left = sizes[COLUMN_KEYS] / (size_t)low_bytes };
    for (int column = 0; column < COLUMNS; column++)
        reader->columns[column] = reader_of(reader_bytes(&whole, sizes[column]), sizes[column]);
    return reader_finished(&whole) && reader->left > 0 && reader->left <= BLOCK_POSITIONS;
}

static bool is_move(Cell cell)
{
    return cell_on_board(cell) || cell == CELL_PASS;
}

static BookSearch read_search(Reader *columns)
{
    int64_t score = reader_svarint(&columns[COLUMN_SCORES]);
    columns[COLUMN_SCORES].failed |= score < -INT16_MAX || score > INT16_MAX;
    return (BookSearch){ (int16_t)score, reader_varint(&columns[COLUMN_EFFORTS]) };
}

static const char *read_comment(Reader *comments)
{
    size_t left = reader_left(comments);
    size_t length = left ? strnlen((const char *)comments->data + comments->offset, left) : 0;
    const uint8_t *text = reader_bytes(comments, length + 1);
    comments->failed |=
        !text || length == 0 || length > BOOK_MAX_COMMENT_BYTES || !text_is_utf8(text, length);
    return (const char *)text;
}

static void read_evidence(Reader *columns, BookPosition *position, unsigned fields)
{
    Reader *counts = &columns[COLUMN_COUNTS];
    Reader *cells = &columns[COLUMN_CELLS];
    if (fields & HAS_SELFPLAY)
        position->selfplay = position->played = tally_read(counts);
    if (fields & HAS_IMPORTED)
        position->imported = tally_read(counts);
    if (fields & HAS_SEARCH)
        position->search = read_search(columns);
    if (fields & HAS_OUTSIDE) {
        position->outside = read_search(columns);
        position->outside_move = reader_u8(cells);
        cells->failed |= !is_move(position->outside_move);
    }
    if (fields & HAS_STARTS) {
        position->played = tally_read(counts);
        position->started = tally_read(counts);
        counts->failed |= !tally_is_within(position->played, position->selfplay) ||
                          !tally_is_within(position->started, position->played);
    }
    if (fields & HAS_REPEATS)
        position->repeats = (uint32_t)reader_varint_max(counts, tally_games(position->selfplay));
    if (fields & HAS_PROOF_NODES)
        position->proof_nodes = reader_varint(&columns[COLUMN_EFFORTS]);
    if (fields & HAS_PROOF) {
        position->own_proof = (Outcome)reader_varint_max(counts, OUTCOME_WHITE_WINS);
        position->proof_move = reader_u8(cells);
        cells->failed |= !is_move(position->proof_move) && position->proof_move != CELL_NONE;
    }
    if (fields & HAS_COMMENT)
        position->comment = read_comment(&columns[COLUMN_COMMENTS]);
}

static void read_state(Reader *fields, BookPosition *position)
{
    unsigned state = (unsigned)reader_varint_max(fields, STATE_MAX);
    position->from_engine = state & STATE_ENGINE;
    position->from_import = state & STATE_IMPORT;
    position->expanded = state & STATE_EXPANDED;
    position->basis = (Basis)(state >> STATE_BASIS_SHIFT & 3);
    position->proof = (Outcome)(state >> STATE_PROOF_SHIFT & 3);
    fields->failed |= position->basis > BASIS_ENGINE || position->proof == OUTCOME_DRAW;
}

static void read_estimate(Reader *columns, BookPosition *position, unsigned fields)
{
    uint64_t value = position->proof == OUTCOME_BLACK_WINS ? VALUE_STEPS : 0;
    unsigned error = 0;
    if (position->proof == OUTCOME_UNFINISHED && position->basis != BASIS_NONE) {
        value = (uint64_t)reader_svarint(&columns[COLUMN_VALUES]) + (uint64_t)likely_value(position);
        error = reader_u8(&columns[COLUMN_ERRORS]);
        columns[COLUMN_VALUES].failed |= value > VALUE_STEPS;
    }
    unsigned effort = fields & HAS_EFFORT ? reader_u8(&columns[COLUMN_ERRORS]) : 0;
    position->estimate = estimate_unpack((unsigned)value, error, effort, position->search);
    position->valued_by_parent = fields & IS_VALUED_BY_PARENT;
}

static void read_moves(Reader *columns, BlockEntry *entry)
{
    Reader *cells = &columns[COLUMN_CELLS];
    entry->move_count = (int)reader_varint_max(&columns[COLUMN_FIELDS], BOOK_MAX_MOVES);
    entry->moves = reader_bytes(cells, (size_t)entry->move_count);
    for (int i = 0; !cells->failed && i < entry->move_count; i++)
        cells->failed = !is_move(entry->moves[i]) || (i > 0 && entry->moves[i] <= entry->moves[i - 1]);
}

/* Nearly every number is one byte, and a query passes over thousands of them. */
static inline uint64_t read_small_number(Reader *column)
{
    if (column->offset < column->size && column->data[column->offset] <= VARINT_LAST_MAX)
        return column->data[column->offset++];
    return reader_varint(column);
}

/* `left` was counted from the keys' column, so their bytes are there. */
static inline uint64_t read_key(BlockReader *reader)
{
    Reader *keys = &reader->columns[COLUMN_KEYS];
    int low_bits = 8 * reader->low_bytes;
    uint64_t key = ((reader->last_key >> low_bits) + read_small_number(&reader->columns[COLUMN_GAPS]))
                   << low_bits;
    for (int shift = 0; shift < low_bits; shift += 8)
        key |= (uint64_t)keys->data[keys->offset++] << shift;
    return key;
}

/* Passes over items that each end in a byte no greater than `last_byte_max`. */
static void skip_items(Reader *column, size_t count, uint8_t last_byte_max)
{
    size_t offset = column->offset;
    while (count && offset < column->size)
        count -= column->data[offset++] <= last_byte_max;
    column->offset = offset;
    column->failed |= count > 0;
}

/* Counts what the entries have in each column, as read_evidence() would read it, and skips that much. */
static void skip_entries(Reader *columns, size_t count)
{
    size_t items[COLUMNS] = { 0 };
    Reader *shapes = &columns[COLUMN_FIELDS];
    for (size_t i = 0; i < count; i++) {
        uint64_t state = read_small_number(shapes);
        uint64_t fields = read_small_number(shapes);
        items[COLUMN_CELLS] += read_small_number(shapes) + !!(fields & HAS_OUTSIDE) + !!(fields & HAS_PROOF);
        items[COLUMN_COUNTS] += 3U * !!(fields & HAS_SELFPLAY) + 3U * !!(fields & HAS_IMPORTED) +
                                6U * !!(fields & HAS_STARTS) + !!(fields & HAS_REPEATS) +
                                !!(fields & HAS_PROOF);
        items[COLUMN_SCORES] += (size_t) !!(fields & HAS_SEARCH) + !!(fields & HAS_OUTSIDE);
        items[COLUMN_EFFORTS] += !!(fields & HAS_PROOF_NODES);
        items[COLUMN_VALUES] += (state >> STATE_BASIS_SHIFT & 3) && !(state >> STATE_PROOF_SHIFT & 3);
        items[COLUMN_ERRORS] += !!(fields & HAS_EFFORT);
        items[COLUMN_COMMENTS] += !!(fields & HAS_COMMENT);
    }
    skip_items(&columns[COLUMN_COUNTS], items[COLUMN_COUNTS], VARINT_LAST_MAX);
    skip_items(&columns[COLUMN_EFFORTS], items[COLUMN_EFFORTS] + items[COLUMN_SCORES], VARINT_LAST_MAX);
    skip_items(&columns[COLUMN_VALUES], items[COLUMN_VALUES], VARINT_LAST_MAX);
    skip_items(&columns[COLUMN_SCORES], items[COLUMN_SCORES], VARINT_LAST_MAX);
    skip_items(&columns[COLUMN_COMMENTS], items[COLUMN_COMMENTS], 0);
    reader_bytes(&columns[COLUMN_CELLS], items[COLUMN_CELLS]);
    reader_bytes(&columns[COLUMN_ERRORS], items[COLUMN_VALUES] + items[COLUMN_ERRORS]);
}

void block_reader_seek(BlockReader *reader, uint64_t short_key)
{
    size_t skipped = 0;
    for (; reader->left > 1; reader->left--, skipped++) {
        size_t keys_at = reader->columns[COLUMN_KEYS].offset;
        size_t gaps_at = reader->columns[COLUMN_GAPS].offset;
        uint64_t key = read_key(reader);
        if (key >= short_key) {
            reader->columns[COLUMN_KEYS].offset = keys_at;
            reader->columns[COLUMN_GAPS].offset = gaps_at;
            break;
        }
        reader->last_key = key;
    }
    skip_entries(reader->columns, skipped);
}

bool block_reader_next(BlockReader *reader, BlockEntry *entry)
{
    Reader *columns = reader->columns;
    bool is_first = columns[COLUMN_KEYS].offset == 0;
    entry->short_key = read_key(reader);
    bool ok = is_first || entry->short_key > reader->last_key;
    reader->last_key = entry->short_key;

    entry->position = book_position_blank(0);
    read_state(&columns[COLUMN_FIELDS], &entry->position);
    unsigned fields = (unsigned)reader_varint_max(&columns[COLUMN_FIELDS], ALL_FIELDS);
    read_moves(columns, entry);
    read_evidence(columns, &entry->position, fields);
    read_estimate(columns, &entry->position, fields);

    reader->left--;
    for (int column = 0; column < COLUMNS; column++)
        ok &= reader->left ? !columns[column].failed : reader_finished(&columns[column]);
    return ok;
}
