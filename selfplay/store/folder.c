#include "selfplay/store/folder.h"

#include <inttypes.h>
#include <sys/random.h>
#include <unistd.h>

#include "selfplay/store/run_info.h"

static const char RUN_FILE[] = "run.json";

bool results_is_run_folder(const char *path)
{
    Path file;
    return path_join(&file, path, RUN_FILE, NULL) && path_exists(file.text);
}

bool folder_read_run(const char *folder, RunInfo *run, Error *err)
{
    *run = (RunInfo){ 0 };
    Path path;
    if (!results_is_run_folder(folder))
        return error_set(err, "%s is not a run's folder: it has no %s", folder, RUN_FILE);
    Buffer text = { 0 };
    bool ok = path_join(&path, folder, RUN_FILE, err) && file_read(path.text, RUN_INFO_MAX_BYTES, &text, err);
    if (ok && !run_info_decode(text.data, text.size, run, err))
        ok = error_set(err, "%s: %s; to recover, delete it and repeat the command that made the run",
                       path.text, err ? err->message : "");
    buffer_free(&text);
    return ok;
}

bool folder_check_run(const char *folder, const RunInfo *run, Error *err)
{
    if (!results_is_run_folder(folder))
        return true;
    RunInfo found;
    if (!folder_read_run(folder, &found, err))
        return false;
    Error difference;
    bool same = run_info_expect(&found, run, &difference);
    run_info_free(&found);
    return same || error_set(err, "the run in %s %s; keep what %s/%s says, or use another folder", folder,
                             difference.message, folder, RUN_FILE);
}

bool folder_prepare(const char *folder, const RunInfo *run, Error *err)
{
    static const char *const PARTS[] = { FOLDER_JOURNAL, FOLDER_GAMES, FOLDER_WEIGHTS };
    Path path;
    if (!folder_create(folder, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (!path_join(&path, folder, PARTS[i], err) || !folder_create(path.text, err))
            return false;
    if (results_is_run_folder(folder))
        return true;
    Buffer text = { 0 };
    run_info_encode(run, &text);
    bool ok = path_join(&path, folder, RUN_FILE, err) && file_write_buffer(path.text, &text, err);
    buffer_free(&text);
    return ok;
}

void folder_forget_run(const char *folder, const char *own_journal)
{
    Path path;
    StringArray names = { 0 };
    bool listed = path_join(&path, folder, FOLDER_JOURNAL, NULL) && folder_list(path.text, &names, NULL) &&
                  path_join(&path, folder, FOLDER_GAMES, NULL) && folder_list(path.text, &names, NULL);
    if (listed && names.count == path_exists(own_journal) && path_join(&path, folder, RUN_FILE, NULL)) {
        unlink(own_journal);
        unlink(path.text);
    }
    string_array_free(&names);
}

bool folder_new_file(Path *path, const char *folder, const char *part, const char *prefix, Error *err)
{
    uint64_t unique = 0;
    if (getrandom(&unique, sizeof unique, 0) != sizeof unique)
        return error_errno(err, "cannot draw a name for a file in %s", folder);
    return path_join(path, folder, part, err) &&
           path_format(path, err, "%s/%s-%012" PRIx64 GAME_FILE_SUFFIX, path->text, prefix, unique >> 16);
}

bool folder_weights_path(Path *path, const char *folder, uint64_t id, Error *err)
{
    return path_format(path, err, "%s/" FOLDER_WEIGHTS "/%016" PRIx64 ".weights", folder, id);
}

Weights *folder_load_weights(const char *folder, uint64_t id, Error *err)
{
    Path path;
    if (!folder_weights_path(&path, folder, id, err))
        return NULL;
    Error problem;
    Weights *weights = weights_load(path.text, &problem);
    if (weights && weights_id(weights) == id)
        return weights;
    if (weights)
        error_write(&problem, "%s holds other weights (%016" PRIx64 ")", path.text, weights_id(weights));
    weights_destroy(weights);
    error_write(err, "%s; to recover, repeat the command that made the run, or copy the right weights there",
                problem.message);
    return NULL;
}
