/* Merges indexed blocks into one stream in job order, each job once. Only blocks that span the current job
 * are in memory. A block that is damaged or gone is noted in the index and passed over. */
#ifndef TENGEN_SELFPLAY_STORE_CURSOR_H
#define TENGEN_SELFPLAY_STORE_CURSOR_H

#include <glib.h>

#include "selfplay/store/batch.h"
#include "selfplay/store/index.h"

/* The index must not be scanned while a cursor is in use. */
typedef struct {
    Index *index;
    size_t next_block, end_block;
    uint64_t next_job, end_job;
    const bool *files; /* those to read, by their place in the index; NULL for all */
    GSequence *open;   /* blocks, by their next job */
    size_t open_bytes;
    Buffer payload;
} Cursor;

/* Both give the jobs from `first_job` up to but not including `end_job`. */
Cursor cursor_over_run(Index *index, uint64_t first_job, uint64_t end_job);
Cursor cursor_over_round(Index *index, uint32_t round, uint64_t first_job, uint64_t end_job);
void cursor_free(Cursor *cursor);

typedef enum { CURSOR_RESULT, CURSOR_END, CURSOR_FAILED } CursorStatus;

CursorStatus cursor_next(Cursor *cursor, JobResult *result, Error *err);

#endif
