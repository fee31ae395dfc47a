#include "selfplay/store/cursor.h"

#define MAX_OPEN_BYTES ((size_t)1 << 30)

Cursor cursor_over_run(Index *index, uint64_t first_job, uint64_t end_job)
{
    return (Cursor){
        .index = index, .end_block = index->blocks.count, .next_job = first_job, .end_job = end_job
    };
}

Cursor cursor_over_round(Index *index, uint32_t round, uint64_t first_job, uint64_t end_job)
{
    Cursor cursor = cursor_over_run(index, first_job, end_job);
    cursor.next_block = index_find_round(index, round);
    cursor.end_block = index_find_round(index, round + 1);
    return cursor;
}

static void close_block(OpenBlock *open)
{
    batch_reader_free(&open->reader);
    free(open);
}

void cursor_free(Cursor *cursor)
{
    for (size_t i = 0; i < cursor->heap.count; i++)
        close_block(cursor->heap.items[i]);
    ARRAY_FREE(&cursor->heap);
    buffer_free(&cursor->payload);
}

/* Puts the heap's entries `parent` and `child` in order. True if that changed them. */
static bool order(OpenBlock **heap, size_t parent, size_t child)
{
    OpenBlock *above = heap[parent];
    if (above->reader.next_job <= heap[child]->reader.next_job)
        return false;
    heap[parent] = heap[child];
    heap[child] = above;
    return true;
}

static void sift_down(Cursor *cursor)
{
    OpenBlock **heap = cursor->heap.items;
    for (size_t at = 0, child = 1; child < cursor->heap.count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < cursor->heap.count && heap[child + 1]->reader.next_job < heap[child]->reader.next_job;
        if (!order(heap, at, child))
            return;
    }
}

static bool push(Cursor *cursor, OpenBlock *open, Error *err)
{
    if (!ARRAY_PUSH(&cursor->heap, open)) {
        close_block(open);
        return error_out_of_memory(err);
    }
    for (size_t at = cursor->heap.count - 1; at > 0 && order(cursor->heap.items, (at - 1) / 2, at);)
        at = (at - 1) / 2;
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
    OpenBlock *open = malloc(sizeof *open);
    if (!open)
        return error_out_of_memory(err);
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
        if (cursor->heap.count > 0 && block->header.first_job > cursor->heap.items[0]->reader.next_job)
            break;
        if (is_wanted(cursor, block) && !open_block(cursor, block, err))
            return false;
    }
    return true;
}

/* False if the earliest block turns out to be damaged. */
static bool take_earliest(Cursor *cursor, JobResult *result)
{
    OpenBlock *open = cursor->heap.items[0];
    bool intact = batch_reader_next(&open->reader, result);
    if (!intact)
        index_mark_lost(cursor->index, &cursor->index->blocks.items[open->block]);
    if (!intact || open->reader.finished) {
        cursor->open_bytes -= open->reader.bytes.capacity;
        cursor->heap.items[0] = cursor->heap.items[--cursor->heap.count];
        close_block(open);
    }
    sift_down(cursor);
    return intact;
}

CursorStatus cursor_next(Cursor *cursor, JobResult *result, Error *err)
{
    for (;;) {
        if (!open_due_blocks(cursor, err))
            return CURSOR_FAILED;
        if (cursor->heap.count == 0 || cursor->heap.items[0]->reader.next_job >= cursor->end_job)
            return CURSOR_END;
        if (take_earliest(cursor, result) && result->job >= cursor->next_job) {
            cursor->next_job = result->job + 1;
            return CURSOR_RESULT;
        }
    }
}
