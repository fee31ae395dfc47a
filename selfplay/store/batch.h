/* The payload of a results block: results of one plan in rising job order, in columns that are
 * compressed apart, since each has its own statistics. The last is left out if no game has alternatives. */
#ifndef TENGEN_SELFPLAY_STORE_BATCH_H
#define TENGEN_SELFPLAY_STORE_BATCH_H

#include "base/reader.h"
#include "selfplay/store/block.h"

enum { COLUMN_FACTS, COLUMN_MOVES, COLUMN_SCORES, COLUMN_ALTERNATIVES, COLUMNS };

/* Start from all zeros. */
typedef struct {
    Buffer columns[COLUMNS];
    size_t count;
    bool has_alternatives;
    uint64_t first_job, last_job, last_tag;
} BatchWriter;

void batch_writer_free(BatchWriter *writer);

/* The job is later than any added before. */
void batch_writer_add(BatchWriter *writer, const JobResult *result);
bool batch_writer_is_full(const BatchWriter *writer);

/* Appends the block, unless it is empty, and starts a new one. `header` gives the run, clock and plan. */
bool batch_writer_flush(BatchWriter *writer, BlockHeader header, Buffer *out, Error *err);

typedef struct {
    Buffer bytes;
    Reader columns[COLUMNS];
    BlockHeader header;
    bool finished;
    uint64_t next_job, last_tag;
} BatchReader;

/* These two return false if the block is damaged. Free the reader either way. */
bool batch_reader_open(BatchReader *reader, BlockHeader header, const Buffer *payload);
bool batch_reader_next(BatchReader *reader, JobResult *result); /* unless `finished`: reads `next_job` */
void batch_reader_free(BatchReader *reader);

#endif
