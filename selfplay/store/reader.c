#include "selfplay/store/reader.h"

#include "selfplay/store/cursor.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

bool results_is_game_file(const void *bytes, size_t size)
{
    return size >= BLOCK_MAGIC_SIZE && block_has_magic(bytes);
}

/* Visits from `*next_job` on, and stops early if the index goes stale. */
static bool visit_until_stale(Index *index, uint64_t *next_job, uint64_t end_job,
                              const ResultVisitor *visitor, Error *err)
{
    Cursor cursor = cursor_over_run(index, *next_job, end_job);
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    bool ok = index_check_intact(index, err);
    while (ok && (status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT && !index->stale) {
        /* Damage shows as a gap. */
        ok = (result.job == *next_job || index_check_intact(index, err)) &&
             (!visitor->result || visitor->result(visitor->context, index->run, &result, err));
        *next_job = result.job + 1;
    }
    cursor_free(&cursor);
    return ok && status != CURSOR_FAILED && index_check_intact(index, err);
}

/* `folder` is NULL for a lone file, which is already in the index. */
static bool visit(Index *index, const char *folder, uint64_t first_job, uint64_t end_job,
                  const ResultVisitor *visitor, Error *err)
{
    if (visitor->run && !visitor->run(visitor->context, index->run, err))
        return false;
    do {
        if ((folder && !index_scan_folder(index, folder, err)) ||
            !visit_until_stale(index, &first_job, end_job, visitor, err))
            return false;
    } while (folder && index->stale);
    return !index->stale || error_set(err, "%s was removed while being read", index->files.items[0].path);
}

bool results_read_range(const char *path, uint64_t first_job, uint64_t end_job, const ResultVisitor *visitor,
                        Error *err)
{
    RunInfo run;
    Index index = { .run = &run };
    const char *folder = path_is_folder(path) ? path : NULL;
    bool ok = folder ? folder_read_run(folder, &run, err)
                     : game_file_run(path, &run, err) && index_scan_file(&index, path, err);
    ok = ok && visit(&index, folder, first_job, end_job, visitor, err);
    index_free(&index);
    run_info_free(&run);
    return ok;
}

bool results_read(const char *path, const ResultVisitor *visitor, Error *err)
{
    return results_read_range(path, 0, UINT64_MAX, visitor, err);
}

bool results_read_bytes(const char *name, const void *bytes, size_t size, const ResultVisitor *visitor,
                        Error *err)
{
    RunInfo run;
    Index index = { .run = &run };
    bool ok = game_bytes_run(name, bytes, size, &run, err) &&
              index_scan_bytes(&index, name, bytes, size, err) &&
              visit(&index, NULL, 0, UINT64_MAX, visitor, err);
    index_free(&index);
    run_info_free(&run);
    return ok;
}
