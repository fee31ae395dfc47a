#include "selfplay/slurm/status.h"

#include <math.h>
#include <string.h>

#include "base/machine.h"
#include "base/text.h"
#include "selfplay/slurm/chain.h"
#include "selfplay/slurm/client.h"

/* The folder is cheap to watch; the controller serves everyone. */
static const double WATCH_SECONDS = 0.25;
enum { WATCHES_PER_QUEUE_QUERY = 120 };

const char *run_state_name(RunState state)
{
    static const char *const NAMES[] = { "local",    "queued", "playing",  "folding",
                                         "finished", "failed", "cancelled" };
    return NAMES[state];
}

void run_status_free(RunStatus *status)
{
    string_array_free(&status->failed_logs);
}

static void estimate_time(RunStatus *status)
{
    const OpenRound *round = &status->round;
    uint64_t done = round->first_job + round->jobs_done;
    if (done > 0 && round->elapsed_ms > 0)
        status->jobs_per_second = 1000 * (double)done / (double)round->elapsed_ms;
    if (status->state == RUN_FINISHED) {
        status->seconds_left = 0;
        return;
    }

    double left = INFINITY;
    if (round->budget_ms > 0)
        left = (double)(round->budget_ms - round->elapsed_ms) / 1000;
    if (round->expected_jobs > 0 && status->jobs_per_second > 0)
        left = fmin(left, ((double)round->expected_jobs - (double)done) / status->jobs_per_second);
    status->seconds_left = isinf(left) ? -1 : fmax(left, 0);
}

static void read_queue_state(const JobQueue *queue, RunStatus *status)
{
    status->state = RUN_QUEUED;
    for (size_t i = 0; i < queue->count; i++) {
        const QueuedJob *job = &queue->items[i];
        if (job->running && status->state != RUN_PLAYING)
            status->state = job->task < 0 ? RUN_FOLDING : RUN_PLAYING;
        if (strcmp(job->reason, "None") != 0 && strcmp(job->reason, "Dependency") != 0)
            error_write(&status->reason, "%s", job->reason);
    }
    if (status->state != RUN_QUEUED)
        status->reason.message[0] = '\0';
}

static void read_state(const ChainFolder *folder, const Chain *chain, const JobQueue *queue,
                       RunStatus *status)
{
    Path log = chain_path(folder, CHAIN_FOLD_LOG);
    if (chain->finished) {
        status->state = RUN_FINISHED;
        status->result = chain_path(folder, CHAIN_RESULT);
    } else if (chain->failure.message[0]) {
        status->state = RUN_FAILED;
        status->reason = chain->failure;
    } else if (chain_is_cancelled(folder)) {
        status->state = RUN_CANCELLED;
    } else if (queue->count == 0) {
        status->state = RUN_FAILED;
        error_write(&status->reason, "its jobs are gone from the queue; the last fold said: %s (see %s)",
                    chain_log_ending(log.text).message, log.text);
    } else {
        read_queue_state(queue, status);
    }
}

/* Marks a shard by setting its `missing` to zero once it is counted. */
static void count_shards(const Chain *chain, const JobQueue *queue, uint64_t *missing, RunStatus *status)
{
    status->shards = chain->array.shards;
    for (size_t i = 0; i < queue->count; i++) {
        const QueuedJob *job = &queue->items[i];
        if ((int64_t)job->job != chain->array.job || job->task < 0 || job->task >= chain->array.shards)
            continue;
        status->shards_running += job->running;
        status->shards_queued += !job->running;
        missing[job->task] = 0;
    }
    for (int shard = 0; shard < chain->array.shards; shard++)
        status->shards_failed += missing[shard] > 0;
    status->shards_done =
        chain->array.shards - status->shards_running - status->shards_queued - status->shards_failed;
}

static bool is_log_of_queued_task(const char *log, const ChainFolder *folder, const TaskArray *array,
                                  const JobQueue *queue)
{
    Path start = chain_task_log_prefix(folder, array);
    const char *prefix = start.text;
    if (!text_starts_with(log, prefix))
        return false;
    long task = strtol(log + strlen(prefix), NULL, 10);
    for (size_t i = 0; i < queue->count; i++)
        if (queue->items[i].task == task && (int64_t)queue->items[i].job == array->job)
            return true;
    return false;
}

/* A log of a later step than the chain's is of an array that its fold is still submitting. */
static bool find_failed_logs(const ChainFolder *folder, const Chain *chain, const JobQueue *queue,
                             StringArray *logs, Error *err)
{
    if (!chain_task_logs(folder, logs, err))
        return false;
    Path coming = chain_task_log_prefix(folder, &(TaskArray){ .step = chain->step });
    Path coming_ahead = chain_task_log_prefix(folder, &(TaskArray){ .step = chain->step, .ahead = true });
    size_t kept = 0;
    for (size_t i = 0; i < logs->count; i++) {
        char *log = logs->items[i];
        if (is_log_of_queued_task(log, folder, &chain->array, queue) ||
            is_log_of_queued_task(log, folder, &chain->ahead, queue) || text_starts_with(log, coming.text) ||
            text_starts_with(log, coming_ahead.text))
            free(log);
        else
            logs->items[kept++] = log;
    }
    logs->count = kept;
    return true;
}

static bool read_progress(const ChainFolder *folder, const Chain *chain, const JobQueue *queue,
                          RunStatus *status, Error *err)
{
    uint64_t *missing = calloc((size_t)chain->array.shards + 1, sizeof *missing);
    if (!missing)
        return error_out_of_memory(err);
    /* There is none before the first fold. */
    status->has_round =
        campaign_open_round(folder->run.text, &status->round, chain->array.shards, missing, NULL);
    if (status->has_round && status->round.round == chain->array.round && !chain->finished)
        count_shards(chain, queue, missing, status);
    free(missing);
    return find_failed_logs(folder, chain, queue, &status->failed_logs, err);
}

/* The record is read again after the queue: a run that leaves the queue has recorded its end before. */
static bool read_slurm_run(const ChainFolder *folder, RunStatus *status, Error *err)
{
    Chain chain;
    JobQueue queue = { 0 };
    bool ok = chain_load(folder, &chain, err) &&
              (chain_has_ended(folder, &chain) ||
               (slurm_client_queue(folder->both_names, &queue, err) && chain_load(folder, &chain, err))) &&
              read_progress(folder, &chain, &queue, status, err);
    if (ok)
        read_state(folder, &chain, &queue, status);
    memcpy(status->job_name, folder->job_name, sizeof status->job_name);
    ARRAY_FREE(&queue);
    return ok;
}

static bool is_on_slurm(const ChainFolder *folder)
{
    return chain_exists(folder) && !path_exists(chain_path(folder, CHAIN_LOCAL).text);
}

bool run_status_read(const char *run, RunStatus *status, Error *err)
{
    *status = (RunStatus){ .jobs_per_second = -1, .seconds_left = -1 };
    ChainFolder folder;
    if (!chain_folder(&folder, run, err))
        return false;
    bool ok = is_on_slurm(&folder)
                  ? read_slurm_run(&folder, status, err)
                  : (status->has_round = campaign_open_round(run, &status->round, 0, NULL, err));
    if (ok)
        estimate_time(status);
    return ok;
}

bool run_status_await(const char *run, Error *err)
{
    ChainFolder folder;
    Chain chain;
    if (!chain_folder(&folder, run, err))
        return false;
    for (int64_t watch = 0; is_on_slurm(&folder); watch++) {
        size_t jobs = 1;
        if (!chain_load(&folder, &chain, err))
            return false;
        if (chain_has_ended(&folder, &chain))
            break;
        /* A controller that is down for now has not ended the run. */
        if (watch % WATCHES_PER_QUEUE_QUERY == 0 && slurm_client_count(folder.both_names, &jobs, NULL) &&
            jobs == 0)
            break;
        clock_sleep(WATCH_SECONDS);
    }
    return true;
}
