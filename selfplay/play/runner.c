#include "selfplay/play/runner.h"

#include <glib.h>
#include <inttypes.h>
#include <omp.h>
#include <stdalign.h>

#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

enum { TICK_MICROSECONDS = 100000, QUEUE_WAKE_COUNT = 256, MAX_FAULT_NOTES = 10, CACHE_LINE = 64 };

struct Runner {
    const char *folder;
    const RunInfo *run;
    const Progress *progress;
    int threads;
    const JobAids *aids;
    Worker **workers;   /* each made by its own thread, so that its memory is local */
    GHashTable *loaded; /* Weights by id */
    const Weights **player_weights;
    int fault_notes;
};

/* One call of runner_play(). */
typedef struct {
    alignas(CACHE_LINE) atomic_bool stop; /* searches poll it, so it shares its line with nothing written */
    Runner *runner;
    LoadedPlan loaded;
    const JobSet *done;
    uint64_t stride;
    const RunnerClient *client;
    alignas(CACHE_LINE) _Atomic uint64_t next_job;

    GMutex lock; /* guards the rest */
    GCond changed;
    GArray *queue; /* of JobResult */
    int workers_finished;
    bool failed;
    Error failure, fault;
} Team;

static void destroy_weights(void *weights)
{
    weights_destroy(weights);
}

static GHashTable *weights_map(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, destroy_weights);
}

Runner *runner_create(const char *folder, const RunInfo *run, int threads, const JobAids *aids,
                      const Progress *progress)
{
    Runner runner = { .folder = folder,
                      .run = run,
                      .progress = progress,
                      .threads = threads,
                      .aids = aids,
                      .workers = g_new0(Worker *, (size_t)threads),
                      .loaded = weights_map() };
    return g_memdup2(&runner, sizeof runner);
}

void runner_destroy(Runner *runner)
{
    for (int i = 0; i < runner->threads; i++)
        worker_destroy(runner->workers[i]);
    g_hash_table_unref(runner->loaded);
    g_free((void *)runner->player_weights);
    g_free((void *)runner->workers);
    g_free(runner);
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
    runner->loaded = weights_map();
    runner->player_weights =
        g_renew(const Weights *, runner->player_weights, (size_t)plan_player_count(plan));
    bool ok = true;
    for (int i = 0; ok && i < plan_player_count(plan); i++) {
        const Weights *weights = need_weights(runner, earlier, plan_player(plan, i)->weights_id, err);
        runner->player_weights[i] = weights;
        ok = weights && (weights->game == plan_game(plan) ||
                         error_set(err, "a player's weights are for the other game"));
    }
    g_hash_table_unref(earlier);
    return ok;
}

static void fail(Team *team, const Error *err)
{
    g_mutex_lock(&team->lock);
    if (!team->failed)
        team->failure = *err;
    team->failed = true;
    g_mutex_unlock(&team->lock);
    team->stop = true;
}

static void enqueue(Team *team, const JobResult *result, const Error *fault)
{
    g_mutex_lock(&team->lock);
    g_array_append_vals(team->queue, result, 1);
    if (result->fault >= OUTSIDE_CRASHED)
        error_write(&team->fault, "job %" PRIu64 ": %s", result->job, fault->message);
    if (team->queue->len == QUEUE_WAKE_COUNT)
        g_cond_signal(&team->changed);
    g_mutex_unlock(&team->lock);
}

/* A signal that ends this process reaches outside engines too, maybe a moment sooner. Their death must
 * not be recorded as a fault, so the stop flag gets time to catch up. */
static void await_stop(const Team *team)
{
    for (int ticks = 0; ticks < 2 && !team->stop; ticks++)
        g_usleep(TICK_MICROSECONDS);
}

/* False when there is no more to do. */
static bool do_next_job(Team *team, Worker **worker)
{
    uint64_t job = 0;
    do
        job = atomic_fetch_add(&team->next_job, team->stride);
    while (job_set_has(team->done, job));
    if (job >= team->done->end || team->stop)
        return false;

    JobResult result;
    Error err = { "out of memory" };
    if (!*worker)
        *worker = worker_create();
    bool ok = *worker && worker_do(*worker, &team->loaded, job, &result, &err);
    if (!ok || result.fault == OUTSIDE_CRASHED)
        await_stop(team);
    if (team->stop)
        return false;
    if (ok)
        enqueue(team, &result, &err);
    else
        fail(team, &err);
    return ok;
}

static void drain_queue(Team *team)
{
    Runner *runner = team->runner;
    size_t count = 0;
    g_mutex_lock(&team->lock);
    g_autofree JobResult *results = g_array_steal(team->queue, &count);
    Error fault = team->fault;
    team->fault.message[0] = '\0';
    g_mutex_unlock(&team->lock);

    if (fault.message[0] && runner->fault_notes++ < MAX_FAULT_NOTES)
        progress_note(runner->progress, "%s%s", fault.message,
                      runner->fault_notes == MAX_FAULT_NOTES ? " (later faults are only recorded)" : "");
    if (team->client->should_stop(team->client->context))
        team->stop = true;
    Error err;
    if (!team->client->receive(team->client->context, results, count, &err))
        fail(team, &err);
}

/* Waits for a tick, a full queue or the end. False at the end. */
static bool wait_for_news(Team *team, int worker_count)
{
    g_mutex_lock(&team->lock);
    if (team->workers_finished < worker_count && team->queue->len < QUEUE_WAKE_COUNT)
        g_cond_wait_until(&team->changed, &team->lock, g_get_monotonic_time() + TICK_MICROSECONDS);
    bool going = team->workers_finished < worker_count;
    g_mutex_unlock(&team->lock);
    return going;
}

static void take_part(Team *team, int thread, int team_size)
{
    Worker **workers = team->runner->workers;
    if (team_size == 1) { /* OpenMP may grant no more, as under OMP_THREAD_LIMIT */
        while (do_next_job(team, &workers[0]))
            drain_queue(team);
    } else if (thread == 0) {
        while (wait_for_news(team, team_size - 1))
            drain_queue(team);
    } else {
        while (do_next_job(team, &workers[thread - 1]))
            continue;
        g_mutex_lock(&team->lock);
        team->workers_finished++;
        g_cond_signal(&team->changed);
        g_mutex_unlock(&team->lock);
    }
}

bool runner_play(Runner *runner, const Plan *plan, const JobSet *done, Shard shard,
                 const RunnerClient *client, Error *err)
{
    if (!runner_load_weights(runner, plan, err))
        return false;
    Team team = {
        .runner = runner,
        .loaded = { .plan = plan,
                    .weights = runner->player_weights,
                    .stop = &team.stop,
                    .aids = runner->aids,
                    .max_bytes = (size_t)run_info_memory_mib(runner->run) << 20 },
        .done = done,
        .stride = shard_stride(shard),
        .client = client,
        .next_job = shard_first_job(shard, done->first),
        .queue = g_array_new(false, false, sizeof(JobResult)),
    };
    g_mutex_init(&team.lock);
    g_cond_init(&team.changed);

#pragma omp parallel num_threads(runner->threads + 1) default(none) shared(team)
    take_part(&team, omp_get_thread_num(), omp_get_num_threads());

    drain_queue(&team);
    g_array_unref(team.queue);
    g_cond_clear(&team.changed);
    g_mutex_clear(&team.lock);
    return !team.failed || error_set(err, "%s", team.failure.message);
}
