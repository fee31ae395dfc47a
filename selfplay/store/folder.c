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
    return same || folder_refuse_run(folder, &difference, err);
}

bool folder_refuse_run(const char *folder, const Error *difference, Error *err)
{
    return error_set(err, "the run in %s %s; keep what %s/%s says, or use another folder", folder,
                     difference->message, folder, RUN_FILE);
}

static bool write_run(const char *path, const RunInfo *run, Error *err)
{
    Buffer text = { 0 };
    run_info_encode(run, &text);
    bool ok = file_write_buffer(path, &text, err);
    buffer_free(&text);
    return ok;
}

bool folder_update_run(const char *folder, const RunInfo *run, Error *err)
{
    Path path;
    return path_join(&path, folder, RUN_FILE, err) && write_run(path.text, run, err);
}

static bool draw_name(uint64_t *unique, const char *folder, Error *err)
{
    return getrandom(unique, sizeof *unique, 0) == sizeof *unique ||
           error_errno(err, "cannot draw a name for a file in %s", folder);
}

/* A link, unlike a rename, fails if the name is taken, on NFS too. Not every file system has links. */
static bool create_run_file(const char *folder, const RunInfo *run, Error *err)
{
    Path path;
    Path draft;
    uint64_t unique = 0;
    if (!path_join(&path, folder, RUN_FILE, err) || !draw_name(&unique, folder, err) ||
        !path_format(&draft, err, "%s/.%s.%016" PRIx64 ".tmp", folder, RUN_FILE, unique) ||
        !write_run(draft.text, run, err))
        return false;
    bool ok = link(draft.text, path.text) == 0 || path_exists(path.text) ||
              rename(draft.text, path.text) == 0 || error_errno(err, "cannot write %s", path.text);
    unlink(draft.text);
    return ok;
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
    return (results_is_run_folder(folder) || create_run_file(folder, run, err)) &&
           folder_check_run(folder, run, err);
}

/* run.json goes last and nothing is moved twice, so that after a kill the same call completes the move. */
bool folder_set_run_aside(const char *folder, const RunInfo *run, Path *aside, Error *err)
{
    static const char *const NAMES[] = { "run.plan",     "run.state",  "run.db-journal", "run.db",
                                         FOLDER_JOURNAL, FOLDER_GAMES, FOLDER_WEIGHTS,   RUN_FILE };
    if (!path_format(aside, err, "%s/earlier-%016" PRIx64, folder, run->id) ||
        !folder_create(aside->text, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Path from;
        Path to;
        if (!path_join(&from, folder, NAMES[i], err) || !path_join(&to, aside->text, NAMES[i], err))
            return false;
        if (path_exists(from.text) && !path_exists(to.text) && rename(from.text, to.text) != 0)
            return error_errno(err, "cannot move %s to %s", from.text, to.text);
    }
    return true;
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
    return draw_name(&unique, folder, err) && path_join(path, folder, part, err) &&
           path_format(path, err, "%s/%s-%012" PRIx64 GAME_FILE_SUFFIX, path->text, prefix, unique >> 16);
}

bool folder_weights_path(Path *path, const char *folder, uint64_t id, Error *err)
{
    return path_format(path, err, "%s/" FOLDER_WEIGHTS "/%016" PRIx64 ".weights", folder, id);
}

Weights *folder_load_weights(const char *folder, uint64_t id, bool earlier_engine, Error *err)
{
    Path path;
    if (!folder_weights_path(&path, folder, id, err))
        return NULL;
    Error problem;
    Weights *weights = weights_load(path.text, &problem);
    if (weights && (earlier_engine || weights_id(weights) == id))
        return weights;
    if (weights)
        error_write(&problem, "%s holds other weights (%016" PRIx64 ")", path.text, weights_id(weights));
    weights_destroy(weights);
    error_write(err, "%s; to recover, repeat the command that made the run, or copy the right weights there",
                problem.message);
    return NULL;
}
