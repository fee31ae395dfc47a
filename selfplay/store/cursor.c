#include "selfplay/store/cursor.h"

#define MAX_OPEN_BYTES ((size_t)1 << 30)

typedef struct {
    BatchReader reader;
    size_t block;
} OpenBlock;

static void close_block(void *open)
{
    batch_reader_free(&((OpenBlock *)open)->reader);
    g_free(open);
}

Cursor cursor_over_run(Index *index, uint64_t first_job, uint64_t end_job)
{
    return (Cursor){ .index = index,
                     .end_block = index->blocks.count,
                     .next_job = first_job,
                     .end_job = end_job,
                     .open = g_sequence_new(close_block) };
}

Cursor cursor_over_round(Index *index, uint32_t round, uint64_t first_job, uint64_t end_job)
{
    Cursor cursor = cursor_over_run(index, first_job, end_job);
    cursor.next_block = index_find_round(index, round);
    cursor.end_block = index_find_round(index, round + 1);
    return cursor;
}

void cursor_free(Cursor *cursor)
{
    g_sequence_free(cursor->open);
    buffer_free(&cursor->payload);
}

static int compare_next_jobs(const void *left, const void *right, void *unused)
{
    (void)unused;
    uint64_t a = ((const OpenBlock *)left)->reader.next_job;
    uint64_t b = ((const OpenBlock *)right)->reader.next_job;
    return (a > b) - (a < b);
}

/* UINT64_MAX if no block is open. */
static uint64_t earliest_job(const Cursor *cursor)
{
    if (g_sequence_is_empty(cursor->open))
        return UINT64_MAX;
    return ((const OpenBlock *)g_sequence_get(g_sequence_get_begin_iter(cursor->open)))->reader.next_job;
}

static bool push(Cursor *cursor, OpenBlock *open, Error *err)
{
    g_sequence_insert_sorted(cursor->open, open, compare_next_jobs, NULL);
    cursor->open_bytes += open->reader.bytes.capacity;
    if (cursor->open_bytes <= MAX_OPEN_BYTES)
        return true;
    const Index *index = cursor->index;
    return error_set(err,
                     "%s: over 1 GiB of blocks overlap here; pack the files in groups with 'tengen merge'",
                     index->files.items[index->blocks.items[open->block].file].path);
}

static bool is_wanted(const Cursor *cursor, const IndexedBlock *block)
{
    return block->header.kind == BLOCK_RESULTS && index_has(cursor->index, block) &&
           block->header.last_job >= cursor->next_job && block->header.first_job < cursor->end_job &&
           (!cursor->files || cursor->files[block->file]);
}

static bool open_block(Cursor *cursor, IndexedBlock *block, Error *err)
{
    if (!index_read_payload(cursor->index, block, &cursor->payload, err))
        return false;
    if (!index_has(cursor->index, block))
        return true;
    OpenBlock *open = g_new(OpenBlock, 1);
    open->block = (size_t)(block - cursor->index->blocks.items);
    if (batch_reader_open(&open->reader, block->header, &cursor->payload))
        return push(cursor, open, err);
    bool had_memory = buffer_check(&open->reader.bytes, err);
    close_block(open);
    if (had_memory)
        index_mark_lost(cursor->index, block);
    return had_memory;
}

/* Opens every block that could hold the earliest job left. */
static bool open_due_blocks(Cursor *cursor, Error *err)
{
    for (; cursor->next_block < cursor->end_block; cursor->next_block++) {
        IndexedBlock *block = &cursor->index->blocks.items[cursor->next_block];
        if (block->header.first_job > earliest_job(cursor))
            break;
        if (is_wanted(cursor, block) && !open_block(cursor, block, err))
            return false;
    }
    return true;
}

/* False if the earliest block turns out to be damaged. */
static bool take_earliest(Cursor *cursor, JobResult *result)
{
    GSequenceIter *earliest = g_sequence_get_begin_iter(cursor->open);
    OpenBlock *open = g_sequence_get(earliest);
    bool intact = batch_reader_next(&open->reader, result);
    if (!intact)
        index_mark_lost(cursor->index, &cursor->index->blocks.items[open->block]);
    if (!intact || open->reader.finished) {
        cursor->open_bytes -= open->reader.bytes.capacity;
        g_sequence_remove(earliest);
    } else {
        g_sequence_sort_changed(earliest, compare_next_jobs, NULL);
    }
    return intact;
}

CursorStatus cursor_next(Cursor *cursor, JobResult *result, Error *err)
{
    for (;;) {
        if (!open_due_blocks(cursor, err))
            return CURSOR_FAILED;
        if (earliest_job(cursor) >= cursor->end_job)
            return CURSOR_END;
        if (take_earliest(cursor, result) && result->job >= cursor->next_job) {
            cursor->next_job = result->job + 1;
            return CURSOR_RESULT;
        }
    }
}
