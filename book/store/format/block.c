#include "book/store/format/block.h"

#include <string.h>

#include "base/text.h"
#include "book/store/format/manifest_codec.h"
#include "book/store/rounding.h"

/* Which of a position's optional fields follow. The common ones come first, to fit one byte. */
enum {
    HAS_SELFPLAY = 1 << 0,
    HAS_IMPORTED = 1 << 1,
    HAS_SEARCH = 1 << 2,
    HAS_OUTSIDE = 1 << 3,
    HAS_STARTS = 1 << 4,
    HAS_REPEATS = 1 << 5,
    HAS_PROOF_NODES = 1 << 6,
    HAS_PROOF = 1 << 7,
    HAS_COMMENT = 1 << 8,
    ALL_FIELDS = (1 << 9) - 1,
};

enum {
    STATE_ENGINE = 1 << 0,
    STATE_IMPORT = 1 << 1,
    STATE_EXPANDED = 1 << 2,
    STATE_BASIS_SHIFT = 3,
    STATE_PROOF_SHIFT = 5,
    STATE_MAX = 127,
};

enum { KEY_LOW_BITS = 32, COMPRESSION_LEVEL = 3 };

static unsigned fields_of(const BookPosition *position)
{
    bool has_starts =
        tally_games(position->started) || tally_games(position->played) != tally_games(position->selfplay);
    return (tally_games(position->selfplay) ? HAS_SELFPLAY : 0U) |
           (tally_games(position->imported) ? HAS_IMPORTED : 0U) |
           (position->search.score != SCORE_NONE ? HAS_SEARCH : 0U) |
           (position->outside_move != CELL_NONE ? HAS_OUTSIDE : 0U) | (has_starts ? HAS_STARTS : 0U) |
           (position->repeats ? HAS_REPEATS : 0U) | (position->proof_nodes ? HAS_PROOF_NODES : 0U) |
           (position->own_proof != OUTCOME_UNFINISHED ? HAS_PROOF : 0U) |
           (position->comment ? HAS_COMMENT : 0U);
}

static uint8_t state_of(const BookPosition *position)
{
    return (uint8_t)((position->from_engine ? STATE_ENGINE : 0U) |
                     (position->from_import ? STATE_IMPORT : 0U) |
                     (position->expanded ? STATE_EXPANDED : 0U) | position->basis << STATE_BASIS_SHIFT |
                     position->proof << STATE_PROOF_SHIFT);
}

static void write_search(Buffer *columns, BookSearch search)
{
    buffer_append_svarint(&columns[COLUMN_SCORES], search.score);
    buffer_append_varint(&columns[COLUMN_COUNTS], search.nodes);
}

static void write_evidence(Buffer *columns, const BookPosition *position, unsigned fields)
{
    Buffer *counts = &columns[COLUMN_COUNTS];
    if (fields & HAS_SELFPLAY)
        tally_write(counts, position->selfplay);
    if (fields & HAS_IMPORTED)
        tally_write(counts, position->imported);
    if (fields & HAS_SEARCH)
        write_search(columns, position->search);
    if (fields & HAS_OUTSIDE) {
        write_search(columns, position->outside);
        buffer_append_u8(&columns[COLUMN_CELLS], position->outside_move);
    }
    if (fields & HAS_STARTS) {
        tally_write(counts, position->played);
        tally_write(counts, position->started);
    }
    if (fields & HAS_REPEATS)
        buffer_append_varint(counts, position->repeats);
    if (fields & HAS_PROOF_NODES)
        buffer_append_varint(counts, position->proof_nodes);
    if (fields & HAS_PROOF) {
        buffer_append_varint(counts, position->own_proof);
        buffer_append_u8(&columns[COLUMN_CELLS], position->proof_move);
    }
    if (fields & HAS_COMMENT)
        buffer_append(&columns[COLUMN_COMMENTS], position->comment, strlen(position->comment) + 1);
}

void block_writer_add(BlockWriter *writer, const BlockEntry *entry)
{
    Buffer *columns = writer->columns;
    const BookPosition *position = &entry->position;
    buffer_append_u32(&columns[COLUMN_KEYS], (uint32_t)entry->short_key);
    buffer_append_varint(&columns[COLUMN_GAPS],
                         (entry->short_key >> KEY_LOW_BITS) - (writer->last_key >> KEY_LOW_BITS));
    writer->last_key = entry->short_key;

    unsigned fields = fields_of(position);
    buffer_append_u8(&columns[COLUMN_FIELDS], state_of(position));
    buffer_append_varint(&columns[COLUMN_FIELDS], fields);
    buffer_append_u8(&columns[COLUMN_FIELDS], (uint8_t)entry->move_count);
    buffer_append(&columns[COLUMN_CELLS], entry->moves, (size_t)entry->move_count);
    write_evidence(columns, position, fields);
    if (position->basis != BASIS_NONE && position->proof == OUTCOME_UNFINISHED) {
        buffer_append_u16(&columns[COLUMN_VALUES], value_pack(position->estimate.value));
        buffer_append_u8(&columns[COLUMN_VALUES], error_pack(position->estimate.error));
    }
}

/* Flushing ends a zstd block, so the next piece is coded with tables of its own. */
static bool compress_piece(ZSTD_CCtx *compressor, const Buffer *piece, ZSTD_EndDirective end, Buffer *out,
                           Error *err)
{
    ZSTD_inBuffer input = { piece->data, piece->size, 0 };
    size_t left = 1;
    while (left > 0) {
        size_t start = out->size;
        size_t room = ZSTD_compressBound(piece->size);
        ZSTD_outBuffer output = { buffer_extend(out, room), room, 0 };
        if (!buffer_check(out, err) || !buffer_check(piece, err))
            return false;
        left = ZSTD_compressStream2(compressor, &output, &input, end);
        buffer_truncate(out, start + output.pos);
        if (ZSTD_isError(left))
            return error_set(err, "cannot compress: %s", ZSTD_getErrorName(left));
    }
    return true;
}

bool block_writer_flush(BlockWriter *writer, Buffer *out, Error *err)
{
    if (!writer->compressor)
        writer->compressor = ZSTD_createCCtx();
    if (!writer->compressor)
        return error_out_of_memory(err);
    Buffer sizes = { 0 };
    size_t total = 0;
    for (int column = 0; column < COLUMNS; column++) {
        buffer_append_varint(&sizes, writer->columns[column].size);
        total += writer->columns[column].size;
    }
    ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(writer->compressor, sizes.size + total);

    bool ok = compress_piece(writer->compressor, &sizes, ZSTD_e_flush, out, err);
    for (int column = 0; ok && column < COLUMNS; column++) {
        ZSTD_EndDirective end = column + 1 < COLUMNS ? ZSTD_e_flush : ZSTD_e_end;
        ok = compress_piece(writer->compressor, &writer->columns[column], end, out, err);
        buffer_clear(&writer->columns[column]);
    }
    buffer_free(&sizes);
    writer->last_key = 0;
    return ok;
}

void block_writer_free(BlockWriter *writer)
{
    for (int column = 0; column < COLUMNS; column++)
        buffer_free(&writer->columns[column]);
    ZSTD_freeCCtx(writer->compressor);
}

bool block_reader_open(BlockReader *reader, const Buffer *block)
{
    Reader whole = reader_of(block->data, block->size);
    size_t sizes[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        sizes[column] = reader_count(&whole, 1);
    *reader = (BlockReader){ .left = sizes[COLUMN_KEYS] / sizeof(uint32_t) };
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
    return (BookSearch){ (int16_t)score, reader_varint(&columns[COLUMN_COUNTS]) };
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
        position->proof_nodes = reader_varint(counts);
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

static void read_estimate(Reader *values, BookPosition *position)
{
    if (position->proof != OUTCOME_UNFINISHED) {
        position->estimate.value = position->proof == OUTCOME_BLACK_WINS;
    } else if (position->basis != BASIS_NONE) {
        unsigned value = reader_u16(values);
        position->estimate = estimate_unpack(value, reader_u8(values));
        values->failed |= value > VALUE_STEPS;
    }
}

static void read_moves(Reader *columns, BlockEntry *entry)
{
    Reader *cells = &columns[COLUMN_CELLS];
    entry->move_count = reader_u8(&columns[COLUMN_FIELDS]);
    entry->moves = reader_bytes(cells, (size_t)entry->move_count);
    for (int i = 0; !cells->failed && i < entry->move_count; i++)
        cells->failed = !is_move(entry->moves[i]) || (i > 0 && entry->moves[i] <= entry->moves[i - 1]);
}

bool block_reader_next(BlockReader *reader, BlockEntry *entry)
{
    Reader *columns = reader->columns;
    bool is_first = columns[COLUMN_KEYS].offset == 0;
    uint64_t last_high = reader->last_key >> KEY_LOW_BITS;
    uint64_t high = last_high + reader_varint_max(&columns[COLUMN_GAPS], UINT32_MAX - last_high);
    entry->short_key = high << KEY_LOW_BITS | reader_u32(&columns[COLUMN_KEYS]);
    bool ok = is_first || entry->short_key > reader->last_key;
    reader->last_key = entry->short_key;

    entry->position = book_position_blank(0);
    read_state(&columns[COLUMN_FIELDS], &entry->position);
    unsigned fields = (unsigned)reader_varint_max(&columns[COLUMN_FIELDS], ALL_FIELDS);
    read_moves(columns, entry);
    read_evidence(columns, &entry->position, fields);
    read_estimate(&columns[COLUMN_VALUES], &entry->position);

    reader->left--;
    for (int column = 0; column < COLUMNS; column++)
        ok &= reader->left ? !columns[column].failed : reader_finished(&columns[column]);
    return ok;
}
