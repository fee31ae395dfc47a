#include "selfplay/slurm/chain.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "selfplay/slurm/slurm.h"

enum { CHAIN_FORMAT = 1, CHAIN_MAX_BYTES = 1 << 16, LONGEST_NAME = 64, LOG_TAIL_BYTES = 700 };

static const char RECORD[] = "chain.json";

bool chain_folder(ChainFolder *folder, const char *run, Error *err)
{
    g_autofree char *to_be = g_canonicalize_filename(run, NULL);
    if (!(path_exists(run) ? path_absolute(&folder->run, run, err)
                           : path_format(&folder->run, err, "%s", to_be)) ||
        !path_join(&folder->slurm, folder->run.text, "slurm", err))
        return false;
    if (strlen(folder->slurm.text) + LONGEST_NAME > sizeof folder->slurm.text)
        return error_set(err, "the path is too long: %s", run);

    (void)snprintf(folder->job_name, sizeof folder->job_name, "tengen-%08" PRIx32,
                   (uint32_t)hash_text(folder->run.text, 0));
    (void)snprintf(folder->ahead_name, sizeof folder->ahead_name, "%s-ahead", folder->job_name);
    (void)snprintf(folder->both_names, sizeof folder->both_names, "%s,%s", folder->job_name,
                   folder->ahead_name);
    return true;
}

Path chain_path(const ChainFolder *folder, const char *name)
{
    Path path;
    path_join(&path, folder->slurm.text, name, NULL);
    return path;
}

bool chain_exists(const ChainFolder *folder)
{
    return path_exists(chain_path(folder, RECORD).text);
}

bool chain_is_cancelled(const ChainFolder *folder)
{
    return path_exists(chain_path(folder, CHAIN_CANCELLED).text);
}

bool chain_has_ended(const ChainFolder *folder, const Chain *chain)
{
    return chain->finished || chain->failure.message[0] || chain_is_cancelled(folder);
}

#define CHAIN_LAYOUT "{s:i, s:I, s:i, s:i, s:b, s:s, s:I, s:I, s:I, s:I, s:i, s:i, s:i}"

static bool unpack(json_t *record, Chain *chain)
{
    int format = 0;
    int finished = 0;
    const char *failure = NULL;
    if (json_unpack(record, CHAIN_LAYOUT, "format", &format, "step", &chain->step, "starts", &chain->starts,
                    "max_tasks", &chain->max_tasks, "finished", &finished, "failure", &failure, "array_job",
                    &chain->array.job, "array_step", &chain->array.step, "round", &chain->array.round,
                    "jobs_missing", &chain->jobs_missing, "shards", &chain->array.shards, "attempts",
                    &chain->attempts, "stalls", &chain->stalls) != 0)
        return false;
    TaskArray *ahead = &chain->ahead;
    *ahead = (TaskArray){ .round = chain->array.round + (chain->array.round < INT32_MAX), .ahead = true };
    int was_ahead = 0;
    if (json_unpack(record, "{s?b, s?I, s?I, s?i}", "array_was_ahead", &was_ahead, "ahead_job", &ahead->job,
                    "ahead_step", &ahead->step, "ahead_shards", &ahead->shards) != 0 ||
        ahead->shards < 0 || ahead->shards > SLURM_MAX_TASKS)
        return false;
    chain->array.ahead = was_ahead;
    chain->finished = finished;
    error_write(&chain->failure, "%s", failure);
    return format == CHAIN_FORMAT && chain->step > 0 && chain->step < INT32_MAX && chain->max_tasks > 0 &&
           chain->max_tasks <= SLURM_MAX_TASKS && chain->array.shards >= 0 &&
           chain->array.shards <= SLURM_MAX_TASKS;
}

bool chain_load(const ChainFolder *folder, Chain *chain, Error *err)
{
    Path path = chain_path(folder, RECORD);
    Buffer text = { 0 };
    bool ok = file_read(path.text, CHAIN_MAX_BYTES, &text, err);
    json_t *record = ok ? json_loads(buffer_text(&text), 0, NULL) : NULL;
    if (ok && !unpack(record, chain))
        ok = error_set(err, "%s is damaged or from a later Tengen; the run's own command writes it anew",
                       path.text);
    json_decref(record);
    buffer_free(&text);
    return ok;
}

bool chain_save(const ChainFolder *folder, const Chain *chain, Error *err)
{
    /* A path or a log's line need not be UTF-8, as JSON must. */
    g_autofree char *failure = g_utf8_make_valid(chain->failure.message, -1);
    json_t *record = json_pack(
        CHAIN_LAYOUT, "format", CHAIN_FORMAT, "step", chain->step, "starts", chain->starts, "max_tasks",
        chain->max_tasks, "finished", chain->finished, "failure", failure, "array_job", chain->array.job,
        "array_step", chain->array.step, "round", chain->array.round, "jobs_missing", chain->jobs_missing,
        "shards", chain->array.shards, "attempts", chain->attempts, "stalls", chain->stalls);
    record =
        json_object_joined(record, json_pack("{s:b, s:I, s:I, s:i}", "array_was_ahead", chain->array.ahead,
                                             "ahead_job", chain->ahead.job, "ahead_step", chain->ahead.step,
                                             "ahead_shards", chain->ahead.shards));
    char *text = json_dumps(record, JSON_INDENT(2));
    bool ok = text ? file_write(chain_path(folder, RECORD).text, text, strlen(text), err)
                   : error_out_of_memory(err);
    free(text);
    json_decref(record);
    return ok;
}

Path chain_task_log_prefix(const ChainFolder *folder, const TaskArray *array)
{
    char name[LONGEST_NAME];
    (void)snprintf(name, sizeof name, CHAIN_TASK_LOG_STEM "%" PRId64 "%s-", array->step,
                   array->ahead ? "a" : "");
    return chain_path(folder, name);
}

static int compare_by_numbers(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

bool chain_task_logs(const ChainFolder *folder, StringArray *logs, Error *err)
{
    StringArray names = { 0 };
    bool ok = folder_list(folder->slurm.text, &names, err);
    for (size_t i = 0; ok && i < names.count; i++)
        if (text_starts_with(names.items[i], CHAIN_TASK_LOG_STEM) &&
            strlen(names.items[i]) < LONGEST_NAME - 1)
            ok = string_array_push(logs, chain_path(folder, names.items[i]).text) || error_out_of_memory(err);
    ARRAY_SORT(logs, compare_by_numbers);
    string_array_free(&names);
    return ok;
}

Error chain_log_ending(const char *log)
{
    Error ending = { "it printed nothing" };
    char tail[LOG_TAIL_BYTES + 1] = "";
    FILE *file = fopen(log, "re");
    if (!file)
        return (Error){ "it left no log" };
    if (fseek(file, -LOG_TAIL_BYTES, SEEK_END) == 0 || fseek(file, 0, SEEK_SET) == 0)
        tail[fread(tail, 1, LOG_TAIL_BYTES, file)] = '\0';
    (void)fclose(file);

    char *text = text_trim(tail);
    const char *slurms = strstr(text, "*** JOB"); /* comes before Tengen's own words on being interrupted */
    const char *last = strrchr(text, '\n');
    const char *line = slurms ? slurms : last ? last + 1 : text;
    if (*line)
        error_write(&ending, "%.*s", (int)strcspn(line, "\n"), line);
    return ending;
}
