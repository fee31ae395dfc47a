/* A block of the book file: positions in rising order of key, with like fields gathered in columns so that
 * each column gets its own entropy code. docs/reference/files.md has the bytes. */
#ifndef TENGEN_BOOK_FILE_BLOCK_H
#define TENGEN_BOOK_FILE_BLOCK_H

#include <zstd.h>

#include "base/buffer.h"
#include "base/reader.h"
#include "book/graph/book.h"

enum {
    BLOCK_POSITIONS = 512,
    BLOCK_MAX_BYTES = BLOCK_POSITIONS * (BOOK_MAX_COMMENT_BYTES + 1024), /* unpacked */
};

typedef enum {
    COLUMN_KEYS,
    COLUMN_GAPS,
    COLUMN_FIELDS,
    COLUMN_COUNTS,
    COLUMN_EFFORTS,
    COLUMN_CELLS,
    COLUMN_VALUES,
    COLUMN_ERRORS,
    COLUMN_SCORES,
    COLUMN_COMMENTS,
    COLUMNS,
} Column;

/* Cells are in the canonical orientation. `ply` is not stored. */
typedef struct {
    uint64_t short_key; /* the key's leading bits, as a number */
    BookPosition position;
    int move_count;
    const Cell *moves; /* rising */
} BlockEntry;

/* A short key's last `low_bytes` bytes are stored as they are, and the rest as the gap from the key
 * before. Start with only that field set, and use a writer for one block after another. */
typedef struct {
    int low_bytes;
    Buffer columns[COLUMNS];
    uint64_t last_key;
    ZSTD_CCtx *compressor;
} BlockWriter;

void block_writer_add(BlockWriter *writer, const BlockEntry *entry);
bool block_writer_flush(BlockWriter *writer, Buffer *out, Error *err); /* appends one zstd frame */
void block_writer_free(BlockWriter *writer);

typedef struct {
    Reader columns[COLUMNS];
    int low_bytes;
    size_t left; /* entries */
    uint64_t last_key;
} BlockReader;

/* Borrows the unpacked block. Both return false if it is malformed. */
bool block_reader_open(BlockReader *reader, const Buffer *block, int low_bytes);
bool block_reader_next(BlockReader *reader, BlockEntry *entry); /* there must be one left */

/* Skips, without decoding them, to the first entry whose key is at least this, or else to the last. */
void block_reader_seek(BlockReader *reader, uint64_t short_key);

#endif
