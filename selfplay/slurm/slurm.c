#include "selfplay/slurm/slurm.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/format.h"
#include "base/machine.h"
#include "base/parse.h"
#include "selfplay/slurm/submission.h"

enum {
    MAX_STALLS = 3,      /* arrays in a row that played nothing */
    MAX_FOLD_STARTS = 5, /* of one step */
    KEPT_LOGS = 50,
    CANCEL_PASSES = 30,
};

/* One fold job's view of the run. */
typedef struct {
    const SlurmRequest *request;
    ChainFolder folder;
    Chain chain;
    int task_limit;
} FoldJob;

int64_t slurm_step(void)
{
    const char *text = getenv("TENGEN_SLURM_STEP");
    int64_t step = 0;
    return text && parse_i64(text, 1, INT32_MAX, &step, NULL) ? step : 0;
}

bool slurm_describe(const SlurmRequest *request, Buffer *out, Error *err)
{
    ChainFolder folder;
    Submission first = { 0 };
    Submission array = { 0 };
    Submission next = { 0 };
    bool ok = chain_folder(&folder, request->folder, err) &&
              submission_of_fold(&first, request, &folder, 1, NULL, err) &&
              submission_of_array(&array, request, &folder,
                                  &(TaskArray){ .step = 1, .shards = request->tasks }, NULL, NULL, err) &&
              submission_of_fold(&next, request, &folder, 2, "ARRAY_JOB", err);
    if (ok) {
        buffer_append_text(out, "# This command submits the first fold:\n");
        submission_print(&first, out);
        buffer_append_text(
            out, "\n# Each fold submits an array, smaller if the round or Slurm's limits ask for it:\n");
        submission_print(&array, out);
        buffer_append_text(out, "\n# and the fold that follows that array:\n");
        submission_print(&next, out);
    }
    submission_free(&first);
    submission_free(&array);
    submission_free(&next);
    return ok && buffer_check(out, err);
}

static SlurmAnswer submit_fold(const FoldJob *fold, int64_t step, uint64_t after, uint64_t *job, Error *err)
{
    g_autofree char *number = g_strdup_printf("%" PRIu64, after);
    Submission submission = { 0 };
    SlurmAnswer answer = SLURM_FAILED;
    if (submission_of_fold(&submission, fold->request, &fold->folder, step, after ? number : NULL, err))
        answer = slurm_client_submit(submission.words, buffer_text(&submission.script), job, err);
    submission_free(&submission);
    return answer;
}

static bool remove_if_there(const char *path, Error *err)
{
    return unlink(path) == 0 || errno == ENOENT || error_errno(err, "cannot remove %s", path);
}

static bool check_idle(const FoldJob *fold, Error *err)
{
    size_t jobs = 0;
    if (!slurm_client_count(fold->folder.both_names, &jobs, err))
        return false;
    return jobs == 0 ||
           error_set(err, "%s already has jobs in Slurm: see 'tengen status', or 'tengen cancel' it first",
                     fold->request->folder);
}

/* Steps go on from the old chain's, so that its logs stay apart and its stragglers do nothing. */
static bool begin_chain(FoldJob *fold, Error *err)
{
    Chain old;
    fold->chain = (Chain){ .step = chain_load(&fold->folder, &old, NULL) ? old.step + 2 : 1,
                           .max_tasks = slurm_client_array_limit(fold->request->tasks) };
    return folder_create(fold->folder.slurm.text, err) &&
           remove_if_there(chain_path(&fold->folder, CHAIN_RESULT).text, err) &&
           remove_if_there(chain_path(&fold->folder, CHAIN_CANCELLED).text, err) &&
           remove_if_there(chain_path(&fold->folder, CHAIN_LOCAL).text, err) &&
           chain_save(&fold->folder, &fold->chain, err);
}

static void withdraw_ahead(Chain *chain)
{
    if (chain->ahead.job)
        slurm_client_cancel_job((uint64_t)chain->ahead.job, NULL);
    chain->ahead.job = 0;
}

static bool record_failure(FoldJob *fold, const Error *err)
{
    fold->chain.failure = *err;
    withdraw_ahead(&fold->chain);
    chain_save(&fold->folder, &fold->chain, NULL);
    return false;
}

bool slurm_start(const SlurmRequest *request, const Campaign *campaign, const RunOptions *options,
                 uint64_t *job, Error *err)
{
    FoldJob fold = { .request = request };
    if (!campaign_claim(campaign, options, err) || !chain_folder(&fold.folder, request->folder, err) ||
        !check_idle(&fold, err) || !begin_chain(&fold, err))
        return false;
    return submit_fold(&fold, fold.chain.step, 0, job, err) == SLURM_ACCEPTED || record_failure(&fold, err);
}

void slurm_note_local_run(const Campaign *campaign, const RunOptions *options)
{
    ChainFolder folder;
    if (chain_folder(&folder, options->folder, NULL) && chain_exists(&folder) &&
        campaign_claim(campaign, options, NULL))
        file_write(chain_path(&folder, CHAIN_LOCAL).text, "", 0, NULL);
}

static void prune_logs(const ChainFolder *folder)
{
    StringArray logs = { 0 };
    chain_task_logs(folder, &logs, NULL);
    for (size_t i = 0; i + KEPT_LOGS < logs.count; i++)
        remove_if_there(logs.items[i], NULL);
    string_array_free(&logs);
}

static bool explain_stall(const FoldJob *fold, Error *err)
{
    const Chain *chain = &fold->chain;
    StringArray logs = { 0 };
    chain_task_logs(&fold->folder, &logs, NULL);
    error_write(err, "round %" PRId64 " still lacks %s jobs, and %d arrays in a row played none of them",
                chain->array.round, format_count((uint64_t)chain->jobs_missing).text, chain->stalls);
    if (logs.count > 0) {
        const char *log = logs.items[logs.count - 1];
        error_write(err, "%s: %s (see %s)", err->message, chain_log_ending(log).message, log);
    } else {
        error_write(err, "%s: their tasks left no log, so check that the nodes can write to the folder",
                    err->message);
    }
    string_array_free(&logs);
    return false;
}

static bool note_progress(FoldJob *fold, const CampaignReport *report, Error *err)
{
    Chain *chain = &fold->chain;
    bool same_round = chain->attempts > 0 && chain->array.round == report->round;
    chain->stalls =
        same_round && (int64_t)report->jobs_missing >= chain->jobs_missing ? chain->stalls + 1 : 0;
    chain->attempts = same_round ? chain->attempts + 1 : 1;
    chain->array.round = report->round;
    chain->jobs_missing = (int64_t)report->jobs_missing;
    return chain->stalls < MAX_STALLS || explain_stall(fold, err);
}

static int useful_shards(const FoldJob *fold, int64_t jobs)
{
    int64_t cpus = fold->request->cpus_per_task ? fold->request->cpus_per_task : 1;
    return (int)CLAMP((jobs + cpus - 1) / cpus, 1, fold->task_limit);
}

static SlurmAnswer submit_tasks(const FoldJob *fold, TaskArray *array, int64_t after, const uint64_t *missing,
                                Error *err)
{
    g_autofree char *number = g_strdup_printf("%" PRId64, after);
    Submission submission = { 0 };
    SlurmAnswer answer = SLURM_FAILED;
    uint64_t job = 0;
    if (submission_of_array(&submission, fold->request, &fold->folder, array, after ? number : NULL, missing,
                            err))
        answer = slurm_client_submit(submission.words, buffer_text(&submission.script), &job, err);
    submission_free(&submission);
    array->job = (int64_t)job;
    return answer;
}

static SlurmAnswer submit_array(FoldJob *fold, Error *err)
{
    Chain *chain = &fold->chain;
    int shards = useful_shards(fold, chain->jobs_missing);
    /* A second attempt splits the round differently, so that a lost shard's jobs spread over all tasks. */
    shards -= shards > 2 && chain->attempts % 2 == 0;
    chain->array = (TaskArray){ .step = chain->step, .round = chain->array.round, .shards = shards };
    g_autofree uint64_t *missing = g_new0(uint64_t, (size_t)shards);
    OpenRound round = { 0 };
    bool counted = chain->attempts > 1 &&
                   campaign_open_round(fold->folder.run.text, &round, shards, missing, NULL) &&
                   round.jobs_done < round.jobs;
    return submit_tasks(fold, &chain->array, 0, counted ? missing : NULL, err);
}

/* An array that leaves no room for its fold is withdrawn. */
static SlurmAnswer submit_pair(FoldJob *fold, Error *err)
{
    Chain *chain = &fold->chain;
    bool is_playing = chain->ahead.job && chain->ahead.round == chain->array.round;
    if (is_playing)
        chain->array = chain->ahead;
    if (chain->ahead.round <= chain->array.round)
        chain->ahead.job = 0;
    SlurmAnswer answer = is_playing ? SLURM_ACCEPTED : submit_array(fold, err);
    if (answer != SLURM_ACCEPTED)
        return answer;
    uint64_t next = 0;
    answer = submit_fold(fold, chain->step + 1, (uint64_t)chain->array.job, &next, err);
    if (answer != SLURM_ACCEPTED)
        slurm_client_cancel_job((uint64_t)chain->array.job, NULL);
    return answer;
}

/* If Slurm has no room for it, the round is played in its turn. */
static void submit_ahead(FoldJob *fold, uint64_t jobs, const Progress *progress)
{
    Chain *chain = &fold->chain;
    if (jobs == 0 || chain->ahead.job)
        return;
    chain->ahead = (TaskArray){ .step = chain->step,
                                .round = chain->array.round + 1,
                                .shards = useful_shards(fold, (int64_t)jobs),
                                .ahead = true };
    Error problem;
    if (submit_tasks(fold, &chain->ahead, chain->array.job, NULL, &problem) == SLURM_ACCEPTED)
        progress_note(progress, "round %" PRId64 " plays ahead, as array %" PRId64, chain->ahead.round,
                      chain->ahead.job);
    else
        progress_note(progress, "round %" PRId64 " waits for its turn: %s", chain->ahead.round,
                      problem.message);
}

/* Limits on submitted jobs count the user's other jobs too, so each round finds them by trying. */
static bool submit_round(FoldJob *fold, uint64_t *spare, const RunOptions *options, Error *err)
{
    Chain *chain = &fold->chain;
    fold->task_limit = chain->max_tasks;
    for (int waits = 0;;) {
        SlurmAnswer answer = submit_pair(fold, err);
        if (answer != SLURM_OVER_LIMIT)
            return answer == SLURM_ACCEPTED;
        if (chain->array.shards > 1) {
            fold->task_limit = chain->array.shards * 3 / 4;
        } else if (*spare) {
            slurm_client_cancel_job(*spare, NULL);
            *spare = 0;
        } else if ((options->stop && *options->stop) || !slurm_client_back_off(waits++)) {
            return false;
        }
    }
}

static bool begin_step(FoldJob *fold, Error *err)
{
    Path log = chain_path(&fold->folder, CHAIN_FOLD_LOG);
    if (++fold->chain.starts > MAX_FOLD_STARTS)
        return error_set(err,
                         "the fold job was killed %d times in a row: %s (see %s); --sbatch-fold can give it "
                         "more time or memory",
                         MAX_FOLD_STARTS, chain_log_ending(log.text).message, log.text);
    prune_logs(&fold->folder);
    remove_if_there(chain_path(&fold->folder, CHAIN_LOCAL).text, NULL);
    return chain_save(&fold->folder, &fold->chain, err);
}

static bool end_step(FoldJob *fold, uint64_t *spare, const RunOptions *options, const CampaignReport *report,
                     Error *err)
{
    Chain *chain = &fold->chain;
    if (report->status != CAMPAIGN_WAITING) {
        chain->finished = true;
        withdraw_ahead(chain);
        (void)fflush(NULL); /* whoever sees that may read the result */
    } else if (!chain_is_cancelled(&fold->folder)) {
        if (!note_progress(fold, report, err) || !submit_round(fold, spare, options, err))
            return false;
        progress_note(options->progress,
                      "round %" PRId64 ", attempt %d: %" PRId64 " jobs in %d shards, as array %" PRId64,
                      chain->array.round, chain->attempts, chain->jobs_missing, chain->array.shards,
                      chain->array.job);
        submit_ahead(fold, report->jobs_missing_ahead, options->progress);
        chain->step++;
        chain->starts = 0;
    }
    return chain_save(&fold->folder, chain, err);
}

bool slurm_fold(const SlurmRequest *request, const Campaign *campaign, RunOptions options,
                CampaignReport *report, Error *err)
{
    FoldJob fold = { .request = request };
    *report = (CampaignReport){ .status = CAMPAIGN_WAITING };
    if (!chain_folder(&fold.folder, request->folder, err) || !chain_load(&fold.folder, &fold.chain, err))
        return false;
    if (slurm_step() < fold.chain.step || chain_has_ended(&fold.folder, &fold.chain))
        return true;
    fold.chain.step = slurm_step();
    if (!begin_step(&fold, err))
        return record_failure(&fold, err);

    uint64_t spare = 0;
    submit_fold(&fold, fold.chain.step, 0, &spare, NULL);
    options.step = true;
    options.retry_faults = fold.chain.attempts == 0;
    bool ok = campaign_run(campaign, &options, report, err);
    if (ok && report->status == CAMPAIGN_INTERRUPTED)
        return true;
    ok = ok && end_step(&fold, &spare, &options, report, err);
    if (!ok && options.stop && *options.stop)
        return false; /* the signal reached sbatch or gnuplot too: leave the step to the spare */
    if (!ok)
        record_failure(&fold, err);
    if (spare)
        slurm_client_cancel_job(spare, NULL);
    return ok;
}

/* A running fold may submit more jobs between the passes, but sees the mark before its next round. */
bool slurm_cancel(const char *run, size_t *jobs, Error *err)
{
    ChainFolder folder;
    if (!chain_folder(&folder, run, err))
        return false;
    if (!chain_exists(&folder))
        return error_set(err, "%s is not the folder of a run on Slurm", run);
    if (!slurm_client_count(folder.both_names, jobs, err))
        return false;

    /* Even on a full disk, the jobs must end. */
    file_write(chain_path(&folder, CHAIN_CANCELLED).text, "", 0, NULL);
    size_t left = *jobs;
    for (int pass = 0; left > 0 && pass < CANCEL_PASSES; pass++) {
        if (!slurm_client_cancel_named(folder.job_name, err) ||
            !slurm_client_cancel_named(folder.ahead_name, err))
            return false;
        clock_sleep(0.5);
        if (!slurm_client_count(folder.both_names, &left, err))
            return false;
    }
    return left == 0 || error_set(err, "%zu jobs named %s are still in the queue", left, folder.job_name);
}
