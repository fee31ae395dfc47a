#include "selfplay/store/merge.h"

#include "selfplay/store/cursor.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/pack.h"
#include "selfplay/store/run_info.h"

enum { WEIGHTS_MAX_BYTES = 1 << 30 };

static bool read_run(const char *source, RunInfo *run, Error *err)
{
    return path_is_folder(source) ? folder_read_run(source, run, err) : game_file_run(source, run, err);
}

static bool add_source(Index *index, const char *source, const char *first_source, Error *err)
{
    if (!path_is_folder(source))
        return index_scan_file(index, source, err);
    RunInfo run;
    if (!folder_read_run(source, &run, err))
        return false;
    Error difference;
    bool same = run_info_expect(&run, index->run, &difference);
    run_info_free(&run);
    if (!same)
        return error_set(err, "%s is not the same run as %s: it %s", source, first_source,
                         difference.message);
    return index_scan_folder(index, source, err);
}

static bool copy_if_absent(const char *from_folder, const char *to_folder, const char *name, Error *err)
{
    Path from;
    Path to;
    if (!path_join(&from, from_folder, name, err) || !path_join(&to, to_folder, name, err))
        return false;
    Buffer bytes = { 0 };
    bool ok = path_exists(to.text) || (file_read(from.text, WEIGHTS_MAX_BYTES, &bytes, err) &&
                                       file_write_buffer(to.text, &bytes, err));
    buffer_free(&bytes);
    return ok;
}

static bool copy_weights(const char *source, const char *folder, Error *err)
{
    Path from;
    Path to;
    if (!path_join(&from, source, FOLDER_WEIGHTS, err) || !path_join(&to, folder, FOLDER_WEIGHTS, err))
        return false;
    StringArray names = { 0 };
    bool ok = !path_is_folder(from.text) || folder_list(from.text, &names, err);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = copy_if_absent(from.text, to.text, names.items[i], err);
    string_array_free(&names);
    return ok;
}

static bool count_jobs(const RunInfo *run, const char *folder, MergeCounts *counts, Error *err)
{
    *counts = (MergeCounts){ 0 };
    Index index = { .run = run };
    CursorStatus status = index_scan_folder(&index, folder, err) ? CURSOR_RESULT : CURSOR_FAILED;
    for (size_t i = 0; i < index.blocks.count; i++)
        if (index.blocks.items[i].header.last_job >= counts->planned)
            counts->planned = index.blocks.items[i].header.last_job + 1;
    Cursor cursor = cursor_over_run(&index, 0, UINT64_MAX);
    JobResult result;
    while (status == CURSOR_RESULT && (status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT)
        counts->jobs++;
    cursor_free(&cursor);
    index_free(&index);
    return status == CURSOR_END;
}

bool merge_runs(const char *const *sources, size_t count, const char *folder, const Progress *progress,
                MergeCounts *counts, Error *err)
{
    RunInfo run;
    Index index = { .run = &run };
    bool ok = read_run(sources[0], &run, err) && folder_check_run(folder, &run, err) &&
              index_scan_folder(&index, folder, err);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_source(&index, sources[i], sources[0], err);
    ok = ok && folder_prepare(folder, &run, err);
    for (size_t i = 0; ok && i < count; i++)
        ok = copy_weights(sources[i], folder, err);
    ok = ok && pack_everything(&index, folder, progress, err) && count_jobs(&run, folder, counts, err);
    index_free(&index);
    run_info_free(&run);
    return ok;
}
