#include <string.h>

#include "book/file/block.h"
#include "book/file/fields.h"
#include "book/file/manifest_codec.h"

enum { COMPRESSION_LEVEL = 3 };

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
           (position->comment ? HAS_COMMENT : 0U) |
           (position->estimate.nodes > position->search.nodes ? HAS_EFFORT : 0U) |
           (position->valued_by_parent ? IS_VALUED_BY_PARENT : 0U);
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
    buffer_append_varint(&columns[COLUMN_EFFORTS], search.nodes);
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
        buffer_append_varint(&columns[COLUMN_EFFORTS], position->proof_nodes);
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
    int low_bits = 8 * writer->low_bytes;
    for (int shift = 0; shift < low_bits; shift += 8)
        buffer_append_u8(&columns[COLUMN_KEYS], (uint8_t)(entry->short_key >> shift));
    buffer_append_varint(&columns[COLUMN_GAPS],
                         (entry->short_key >> low_bits) - (writer->last_key >> low_bits));
    writer->last_key = entry->short_key;

    unsigned fields = fields_of(position);
    buffer_append_u8(&columns[COLUMN_FIELDS], state_of(position));
    buffer_append_varint(&columns[COLUMN_FIELDS], fields);
    buffer_append_varint(&columns[COLUMN_FIELDS], (uint64_t)entry->move_count);
    buffer_append(&columns[COLUMN_CELLS], entry->moves, (size_t)entry->move_count);
    write_evidence(columns, position, fields);
    if (position->basis != BASIS_NONE && position->proof == OUTCOME_UNFINISHED) {
        buffer_append_svarint(&columns[COLUMN_VALUES],
                              value_pack(position->estimate.value) - likely_value(position));
        buffer_append_u8(&columns[COLUMN_ERRORS], error_pack(position->estimate.error));
    }
    if (fields & HAS_EFFORT)
        buffer_append_u8(&columns[COLUMN_ERRORS], effort_pack(position->estimate.nodes));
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
