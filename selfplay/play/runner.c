#include "selfplay/play/runner.h"

#include <glib.h>
#include <inttypes.h>
#include <stdalign.h>
#include <string.h>

#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

enum { TICK_MICROSECONDS = 100000, QUEUE_WAKE_COUNT = 256, MAX_FAULT_NOTES = 10, CACHE_LINE = 64 };

/* A submitted plan. */
typedef struct {
    Plan *plan;
    LoadedPlan loaded;
    JobSet done;
    uint64_t next_job, stride;
    int playing;
    GArray *results; /* not yet handed over */
} QueuedRound;

struct Runner {
    alignas(CACHE_LINE) atomic_bool stop; /* searches poll it, so it shares its line with nothing written */
    const char *folder;
    const RunInfo *run;
    const Progress *progress;
    int threads;
    const JobAids *aids;
    const atomic_bool *interrupted;
    GHashTable *loaded; /* Weights by id */
    GThread *host;      /* of OpenMP's team */
    int fault_notes;

    alignas(CACHE_LINE) GMutex lock; /* guards the rest, and the rounds' changing fields */
    GCond has_work, has_news;
    GPtrArray *rounds; /* only the caller's thread adds and removes them */
    bool news, failed;
    Error failure, fault;
};

static void destroy_weights(void *weights)
{
    weights_destroy(weights);
}

static GHashTable *weights_map(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, destroy_weights);
}

static void free_round(void *untyped)
{
    QueuedRound *round = untyped;
    plan_destroy(round->plan);
    g_free((void *)round->loaded.weights);
    job_set_free(&round->done);
    g_array_unref(round->results);
    g_free(round);
}

Runner *runner_create(const char *folder, const RunInfo *run, int threads, const JobAids *aids,
                      const atomic_bool *interrupted, const Progress *progress)
{
    Runner *runner = g_aligned_alloc(1, sizeof *runner, CACHE_LINE);
    *runner = (Runner){ .folder = folder,
                        .run = run,
                        .progress = progress,
                        .threads = threads,
                        .aids = aids,
                        .interrupted = interrupted,
                        .loaded = weights_map(),
                        .rounds = g_ptr_array_new_with_free_func(free_round) };
    g_mutex_init(&runner->lock);
    g_cond_init(&runner->has_work);
    g_cond_init(&runner->has_news);
    return runner;
}

static void end_threads(Runner *runner)
{
    g_mutex_lock(&runner->lock);
    runner->stop = true;
    g_cond_broadcast(&runner->has_work);
    g_mutex_unlock(&runner->lock);
    g_clear_pointer(&runner->host, g_thread_join);
}

void runner_destroy(Runner *runner)
{
    end_threads(runner);
    g_ptr_array_unref(runner->rounds);
    g_hash_table_unref(runner->loaded);
    g_cond_clear(&runner->has_news);
    g_cond_clear(&runner->has_work);
    g_mutex_clear(&runner->lock);
    g_aligned_free(runner);
}

/* Takes them over from `earlier`, if the last plan had them too. */
static const Weights *need_weights(Runner *runner, GHashTable *earlier, uint64_t id, Error *err)
{
    void *weights = g_hash_table_lookup(runner->loaded, &id);
    void *key = NULL;
    if (weights)
        return weights;
    if (!g_hash_table_steal_extended(earlier, &id, &key, &weights))
        weights = folder_load_weights(runner->folder, id, runner->run->upgrades != NULL, err);
    if (weights)
        g_hash_table_insert(runner->loaded, key ? key : g_memdup2(&id, sizeof id), weights);
    return weights;
}

bool runner_load_weights(Runner *runner, const Plan *plan, Error *err)
{
    GHashTable *earlier = runner->loaded;
    runner->loaded = runner->rounds->len ? g_hash_table_ref(earlier) : weights_map();
    bool ok = true;
    for (int i = 0; ok && i < plan_player_count(plan); i++) {
        const Weights *weights = need_weights(runner, earlier, plan_player(plan, i)->weights_id, err);
        ok = weights && (weights->game == plan_game(plan) ||
                         error_set(err, "a player's weights are for the other game"));
    }
    g_hash_table_unref(earlier);
    return ok;
}

static bool has_jobs_left(const QueuedRound *round)
{
    return round->next_job < round->done.end;
}

static bool is_played(const QueuedRound *round)
{
    return !has_jobs_left(round) && round->playing == 0;
}

static void skip_done_jobs(QueuedRound *round)
{
    while (job_set_has(&round->done, round->next_job))
        round->next_job += round->stride;
}

/* Under the lock. NULL once the runner stops. */
static QueuedRound *take_job(Runner *runner, uint64_t *job)
{
    for (; !runner->stop; g_cond_wait(&runner->has_work, &runner->lock))
        for (guint i = 0; i < runner->rounds->len; i++) {
            QueuedRound *round = runner->rounds->pdata[i];
            if (!has_jobs_left(round))
                continue;
            *job = round->next_job;
            round->next_job += round->stride;
            round->playing++;
            skip_done_jobs(round);
            return round;
        }
    return NULL;
}

/* Under the lock. `result` is NULL for a failure. */
static void report_job(Runner *runner, QueuedRound *round, const JobResult *result, const Error *problem)
{
    if (result) {
        g_array_append_vals(round->results, result, 1);
        if (result->fault >= OUTSIDE_CRASHED)
            error_write(&runner->fault, "job %" PRIu64 ": %s", result->job, problem->message);
    } else {
        runner->failure = *problem;
        runner->failed = true;
        runner->stop = true;
    }
    round->playing--;
    if (!result || is_played(round) || round->results->len == QUEUE_WAKE_COUNT) {
        runner->news = true;
        g_cond_signal(&runner->has_news);
    }
}

/* A signal that ends this process reaches outside engines too, maybe a moment sooner. Their death must
 * not be recorded as a fault, so the stop flag gets time to catch up. */
static bool is_signal_coming(const Runner *runner)
{
    for (int ticks = 0; ticks < 2 && !runner->stop; ticks++)
        g_usleep(TICK_MICROSECONDS);
    return runner->interrupted && *runner->interrupted;
}

static void play_jobs(Runner *runner)
{
    Worker *worker = NULL; /* made by its own thread, so that its memory is local */
    uint64_t job = 0;
    g_mutex_lock(&runner->lock);
    for (QueuedRound *round; (round = take_job(runner, &job));) {
        g_mutex_unlock(&runner->lock);
        JobResult result;
        Error err = { "out of memory" };
        worker = worker ? worker : worker_create();
        bool ok = worker && worker_do(worker, &round->loaded, job, &result, &err);
        if ((!ok || result.fault == OUTSIDE_CRASHED) && is_signal_coming(runner))
            runner->stop = true;
        g_mutex_lock(&runner->lock);
        if (!runner->stop)
            report_job(runner, round, ok ? &result : NULL, &err);
    }
    g_mutex_unlock(&runner->lock);
    worker_destroy(worker);
}

static void *host_team(void *untyped)
{
    Runner *runner = untyped;
#pragma omp parallel num_threads(runner->threads) default(none) shared(runner)
    play_jobs(runner);
    return NULL;
}

static bool is_queued(const Runner *runner, const Plan *plan)
{
    for (guint i = 0; i < runner->rounds->len; i++)
        if (((const QueuedRound *)runner->rounds->pdata[i])->plan == plan)
            return true;
    return false;
}

bool runner_submit(Runner *runner, Plan *plan, const JobSet *done, Shard shard, Error *err)
{
    if (is_queued(runner, plan))
        return true;
    QueuedRound round = { .next_job = shard_first_job(shard, done->first), .stride = shard_stride(shard) };
    if (!runner_load_weights(runner, plan, err) ||
        !job_set_create(&round.done, done->first, done->end - done->first, err))
        return false;
    memcpy(round.done.bits, done->bits, job_set_bytes(done));
    skip_done_jobs(&round);
    const Weights **weights = g_new(const Weights *, (size_t)plan_player_count(plan));
    for (int i = 0; i < plan_player_count(plan); i++)
        weights[i] = g_hash_table_lookup(runner->loaded, &plan_player(plan, i)->weights_id);
    round.plan = plan_hold(plan);
    round.loaded = (LoadedPlan){ .plan = plan,
                                 .weights = weights,
                                 .stop = &runner->stop,
                                 .aids = runner->aids,
                                 .max_bytes = (size_t)run_info_memory_mib(runner->run) << 20 };
    round.results = g_array_new(false, false, sizeof(JobResult));

    g_mutex_lock(&runner->lock);
    g_ptr_array_add(runner->rounds, g_memdup2(&round, sizeof round));
    runner->news |= is_played(&round);
    g_cond_broadcast(&runner->has_work);
    g_mutex_unlock(&runner->lock);
    if (!runner->host)
        runner->host = g_thread_new("tengen-jobs", host_team, runner);
    return true;
}

static void note_fault(Runner *runner)
{
    g_mutex_lock(&runner->lock);
    Error fault = runner->fault;
    runner->fault.message[0] = '\0';
    g_mutex_unlock(&runner->lock);
    if (fault.message[0] && runner->fault_notes++ < MAX_FAULT_NOTES)
        progress_note(runner->progress, "%s%s", fault.message,
                      runner->fault_notes == MAX_FAULT_NOTES ? " (later faults are only recorded)" : "");
}

/* Also forgets the rounds that are played. */
static bool hand_over(Runner *runner, const RunnerClient *client, Error *err)
{
    bool ok = true;
    for (guint i = 0; ok && i < runner->rounds->len;) {
        QueuedRound *round = runner->rounds->pdata[i];
        size_t count = 0;
        g_mutex_lock(&runner->lock);
        g_autofree JobResult *results = g_array_steal(round->results, &count);
        bool played = is_played(round);
        if (played)
            g_ptr_array_steal_index(runner->rounds, i);
        g_mutex_unlock(&runner->lock);
        ok = client->receive(client->context, round->plan, results, count, err);
        if (played)
            free_round(round);
        i += !played;
    }
    note_fault(runner);
    return ok;
}

bool runner_stop(Runner *runner, const RunnerClient *client, Error *err)
{
    end_threads(runner);
    return hand_over(runner, client, err) &&
           (!runner->failed || error_set(err, "%s", runner->failure.message));
}

bool runner_await(Runner *runner, const Plan *plan, const RunnerClient *client, Error *err)
{
    while (is_queued(runner, plan)) {
        g_mutex_lock(&runner->lock);
        if (!runner->news)
            g_cond_wait_until(&runner->has_news, &runner->lock, g_get_monotonic_time() + TICK_MICROSECONDS);
        runner->news = false;
        g_mutex_unlock(&runner->lock);
        if (runner->stop || client->should_stop(client->context))
            return runner_stop(runner, client, err);
        if (!hand_over(runner, client, err))
            return false;
    }
    return true;
}
