#include "selfplay/store/pack.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/format.h"
#include "selfplay/store/cursor.h"
#include "selfplay/store/folder.h"

enum { MAX_JOURNALS = 32, MAX_JOURNAL_BYTES = 32 << 20, MAX_SMALL_FILES = 8, SMALL_FILE_BYTES = 8 << 20 };

typedef struct {
    Index *index;
    const bool *inputs;   /* by file */
    const Shard *retried; /* whose faults are left out, or NULL */
    OutputFile output;
    Buffer unwritten;
    BatchWriter batch;
} Packer;

static BlockHeader header_of(const Index *index)
{
    return (BlockHeader){ .kind = BLOCK_END, .run_id = index->run->id, .elapsed_ms = index->elapsed_ms };
}

static bool write_out(Packer *packer, Error *err)
{
    if (!buffer_check(&packer->unwritten, err))
        return false;
    /* output_file_commit() reports a failure. */
    (void)fwrite(buffer_text(&packer->unwritten), 1, packer->unwritten.size, packer->output.stream);
    buffer_clear(&packer->unwritten);
    return true;
}

static bool copy_plan(Packer *packer, uint32_t round, Error *err)
{
    Plan *plan = NULL;
    bool ok = index_read_plan(packer->index, round, &plan, err) &&
              (!plan || block_append_plan(&packer->unwritten, header_of(packer->index), plan, err));
    plan_destroy(plan);
    return ok;
}

static bool is_fault_of(const Shard *shard, const JobResult *result)
{
    return shard && result->kind == JOB_GAME && result->game.end == END_ENGINE_FAULT &&
           shard_first_job(*shard, result->job) == result->job;
}

static bool copy_results(Packer *packer, BlockHeader header, Error *err)
{
    Cursor cursor = cursor_over_round(packer->index, header.round, 0, UINT64_MAX);
    cursor.files = packer->inputs;
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    bool ok = true;
    while (ok && status == CURSOR_RESULT) {
        status = cursor_next(&cursor, &result, err);
        if (status == CURSOR_RESULT && !is_fault_of(packer->retried, &result))
            batch_writer_add(&packer->batch, &result);
        if (status == CURSOR_END || batch_writer_is_full(&packer->batch))
            ok =
                batch_writer_flush(&packer->batch, header, &packer->unwritten, err) && write_out(packer, err);
    }
    cursor_free(&cursor);
    return ok && status == CURSOR_END;
}

static bool copy_rounds(Packer *packer, size_t first_block, Error *err)
{
    Index *index = packer->index;
    for (size_t i = first_block; i < index->blocks.count; i++) {
        const IndexedBlock *block = &index->blocks.items[i];
        if (!packer->inputs[block->file])
            continue;
        BlockHeader header = header_of(index);
        header.round = block->header.round;
        header.plan_id = block->header.plan_id;
        if (!copy_plan(packer, header.round, err) || !copy_results(packer, header, err))
            return false;
        i = index_find_round(index, header.round + 1) - 1;
    }
    return true;
}

static bool write_pack(Index *index, const bool *inputs, const Shard *retried, const char *folder, Error *err)
{
    size_t first = 0;
    while (first < index->blocks.count && !inputs[index->blocks.items[first].file])
        first++;
    char prefix[24];
    (void)snprintf(prefix, sizeof prefix, "%09" PRIu64,
                   first < index->blocks.count ? index->blocks.items[first].header.first_job : 0);
    Packer packer = { .index = index, .inputs = inputs, .retried = retried };
    Path path;
    if (!folder_new_file(&path, folder, FOLDER_GAMES, prefix, err) ||
        !output_file_open(&packer.output, path.text, err))
        return false;
    bool ok = block_append_run(&packer.unwritten, index->run, err) && copy_rounds(&packer, first, err);
    block_append(&packer.unwritten, header_of(index), NULL);
    ok = ok && write_out(&packer, err) && output_file_commit(&packer.output, err);
    output_file_abandon(&packer.output);
    buffer_free(&packer.unwritten);
    batch_writer_free(&packer.batch);
    return ok;
}

static bool is_inside(const char *path, const char *folder, const char *part)
{
    Path own;
    return path_join(&own, folder, part, NULL) && path_join(&own, own.text, path_name(path), NULL) &&
           strcmp(own.text, path) == 0;
}

/* A damaged file is only renamed, in case it holds more than we can read. */
static bool take_away(const GameFile *file)
{
    Path aside;
    if (!file->damaged)
        return unlink(file->path) == 0;
    return path_format(&aside, NULL, "%s.damaged", file->path) && rename(file->path, aside.text) == 0;
}

/* A journal that has grown is still being written, and holds more than was packed. */
static void remove_if_unchanged(Index *index, GameFile *file)
{
    struct stat status;
    if (stat(file->path, &status) == 0 && ((uint64_t)status.st_size != file->size || !take_away(file)))
        return;
    file->gone = true;
    index->stale = true;
}

static bool pack(Index *index, const bool *inputs, const Shard *retried, const char *folder,
                 const Progress *progress, Error *err)
{
    bool any = false;
    for (size_t i = 0; i < index->files.count; i++)
        any |= inputs[i];
    if (!any)
        return true;
    if (!write_pack(index, inputs, retried, folder, err))
        return false;
    for (size_t i = 0; i < index->files.count; i++) {
        GameFile *file = &index->files.items[i];
        if (!inputs[i] || file->gone)
            continue;
        if (file->damaged)
            progress_note(progress, "%s was damaged or cut; kept all that could be read", file->path);
        if (is_inside(file->path, folder, file->packed ? FOLDER_GAMES : FOLDER_JOURNAL))
            remove_if_unchanged(index, file);
    }
    return true;
}

static bool is_small(const GameFile *file)
{
    return !file->gone && file->packed && file->size < SMALL_FILE_BYTES;
}

bool pack_is_due(const Index *index)
{
    size_t count = 0;
    uint64_t bytes = 0;
    for (size_t i = 0; i < index->files.count; i++) {
        const GameFile *file = &index->files.items[i];
        if (!file->gone && file->damaged)
            return true;
        count += !file->gone && !file->packed;
        bytes += !file->gone && !file->packed ? file->size : 0;
    }
    return count > MAX_JOURNALS || bytes > MAX_JOURNAL_BYTES;
}

/* On a network file system a journal may hold more than it shows, even if it shows nothing. */
static void spare_live_journals(const Index *index, uint32_t live_round, bool *inputs)
{
    g_autofree bool *is_over = g_new0(bool, index->files.count + 1);
    for (size_t i = 0; i < index->blocks.count; i++) /* by rising round */
        is_over[index->blocks.items[i].file] = index->blocks.items[i].header.round < live_round;
    for (size_t i = 0; i < index->files.count; i++)
        inputs[i] &= is_over[i] || index->files.items[i].packed;
}

bool pack_folder(Index *index, const char *folder, const char *only, uint32_t live_round,
                 const Progress *progress, Error *err)
{
    bool *inputs = g_new0(bool, index->files.count + 1);
    size_t small = 0;
    for (size_t i = 0; i < index->files.count; i++)
        small += is_small(&index->files.items[i]);
    for (size_t i = 0; i < index->files.count; i++) {
        const GameFile *file = &index->files.items[i];
        bool untidy = !file->packed || file->damaged || (small >= MAX_SMALL_FILES && is_small(file));
        inputs[i] = !file->gone && (only ? strcmp(file->path, only) == 0 : untidy);
    }
    if (live_round != UINT32_MAX)
        spare_live_journals(index, live_round, inputs);
    bool ok = pack(index, inputs, NULL, folder, progress, err);
    g_free(inputs);
    return ok;
}

static bool pack_all(Index *index, const Shard *retried, const char *folder, const Progress *progress,
                     Error *err)
{
    bool *inputs = g_new0(bool, index->files.count + 1);
    for (size_t i = 0; i < index->files.count; i++)
        inputs[i] = !index->files.items[i].gone;
    bool ok = pack(index, inputs, retried, folder, progress, err);
    g_free(inputs);
    return ok;
}

bool pack_everything(Index *index, const char *folder, const Progress *progress, Error *err)
{
    return pack_all(index, NULL, folder, progress, err);
}

bool pack_without_faults(Index *index, const char *folder, Shard shard, const Progress *progress, Error *err)
{
    Cursor cursor = cursor_over_run(index, 0, UINT64_MAX);
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    uint64_t faults = 0;
    while ((status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT)
        faults += is_fault_of(&shard, &result);
    cursor_free(&cursor);
    if (status == CURSOR_FAILED || faults == 0)
        return status == CURSOR_END;
    progress_note(progress, "playing again %s games that an outside engine failed to finish",
                  format_count(faults).text);
    return pack_all(index, &shard, folder, progress, err);
}
