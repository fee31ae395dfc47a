#include "selfplay/play/runner.h"

#include <inttypes.h>
#include <omp.h>
#include <pthread.h>
#include <stdalign.h>
#include <time.h>

#include "base/array.h"
#include "selfplay/play/worker.h"
#include "selfplay/store/folder.h"

enum { TICK_NANOSECONDS = 100000000, TRAY_WAKE_COUNT = 256, MAX_FAULT_NOTES = 10, CACHE_LINE = 64 };

typedef struct {
    uint64_t id;
    Weights *weights;
    bool needed;
} LoadedWeights;

typedef ARRAY(JobResult) ResultArray;

struct Runner {
    const char *folder;
    const Progress *progress;
    int threads;
    Worker **workers; /* each made by its own thread, so that its memory is local */
    ARRAY(LoadedWeights) loaded;
    ARRAY(const Weights *) player_weights;
    ResultArray filling, emptying;
    int fault_notes;
};

/* One call of runner_play(). */
typedef struct {
    alignas(CACHE_LINE) atomic_bool stop; /* searches poll it, so it shares its line with nothing written */
    Runner *runner;
    Assignment assignment;
    const JobSet *done;
    uint64_t stride;
    const RunnerClient *client;
    alignas(CACHE_LINE) _Atomic uint64_t next_job;

    pthread_mutex_t lock; /* guards the rest, and the runner's `filling` */
    pthread_cond_t changed;
    int workers_finished;
    bool failed;
    Error failure, fault;
} Shift;

Runner *runner_create(const char *folder, int threads, const Progress *progress)
{
    Runner *runner = malloc(sizeof *runner);
    Worker **workers = calloc((size_t)threads, sizeof(Worker *));
    if (runner && workers) {
        *runner = (Runner){ .folder = folder, .progress = progress, .threads = threads, .workers = workers };
        return runner;
    }
    free(runner);
    free(workers);
    return NULL;
}

static void drop_unneeded_weights(Runner *runner)
{
    size_t kept = 0;
    for (size_t i = 0; i < runner->loaded.count; i++) {
        LoadedWeights loaded = runner->loaded.items[i];
        if (loaded.needed)
            runner->loaded.items[kept++] = (LoadedWeights){ .id = loaded.id, .weights = loaded.weights };
        else
            weights_destroy(loaded.weights);
    }
    runner->loaded.count = kept;
}

void runner_destroy(Runner *runner)
{
    if (!runner)
        return;
    for (int i = 0; i < runner->threads; i++)
        worker_destroy(runner->workers[i]);
    drop_unneeded_weights(runner);
    ARRAY_FREE(&runner->loaded);
    ARRAY_FREE(&runner->player_weights);
    ARRAY_FREE(&runner->filling);
    ARRAY_FREE(&runner->emptying);
    free(runner->workers);
    free(runner);
}

static const Weights *need_weights(Runner *runner, uint64_t id, Error *err)
{
    for (size_t i = 0; i < runner->loaded.count; i++)
        if (runner->loaded.items[i].id == id) {
            runner->loaded.items[i].needed = true;
            return runner->loaded.items[i].weights;
        }
    LoadedWeights loaded = { .id = id,
                             .weights = folder_load_weights(runner->folder, id, err),
                             .needed = true };
    if (!loaded.weights || ARRAY_PUSH(&runner->loaded, loaded))
        return loaded.weights;
    weights_destroy(loaded.weights);
    error_write(err, "out of memory");
    return NULL;
}

bool runner_load_weights(Runner *runner, const Plan *plan, Error *err)
{
    runner->player_weights.count = 0;
    bool ok = true;
    for (int i = 0; ok && i < plan_player_count(plan); i++) {
        const Weights *weights = need_weights(runner, plan_player(plan, i)->weights_id, err);
        ok = weights &&
             (weights->game == plan_game(plan) ||
              error_set(err, "a player's weights are for the other game")) &&
             (ARRAY_PUSH(&runner->player_weights, weights) || error_out_of_memory(err));
    }
    drop_unneeded_weights(runner);
    return ok;
}

static void fail(Shift *shift, const Error *err)
{
    pthread_mutex_lock(&shift->lock);
    if (!shift->failed)
        shift->failure = *err;
    shift->failed = true;
    pthread_mutex_unlock(&shift->lock);
    shift->stop = true;
}

static bool hand_in(Shift *shift, const JobResult *result, const Error *fault)
{
    pthread_mutex_lock(&shift->lock);
    bool ok = ARRAY_PUSH(&shift->runner->filling, *result);
    if (result->fault >= OUTSIDE_CRASHED)
        error_write(&shift->fault, "job %" PRIu64 ": %s", result->job, fault->message);
    if (shift->runner->filling.count == TRAY_WAKE_COUNT)
        pthread_cond_signal(&shift->changed);
    pthread_mutex_unlock(&shift->lock);
    return ok;
}

/* A signal that ends this process reaches outside engines too, maybe a moment sooner. Their death must
 * not be recorded as a fault, so the stop flag gets time to catch up. */
static void await_stop(const Shift *shift)
{
    struct timespec tick = { .tv_nsec = TICK_NANOSECONDS };
    for (int ticks = 0; ticks < 2 && !shift->stop; ticks++)
        nanosleep(&tick, NULL);
}

/* False when there is no more to do. */
static bool do_next_job(Shift *shift, Worker **worker)
{
    uint64_t job = 0;
    do
        job = atomic_fetch_add(&shift->next_job, shift->stride);
    while (job_set_has(shift->done, job));
    if (job >= shift->done->end || shift->stop)
        return false;

    JobResult result;
    Error err = { "out of memory" };
    if (!*worker)
        *worker = worker_create();
    bool ok = *worker && worker_do(*worker, &shift->assignment, job, &result, &err);
    if (!ok || result.fault == OUTSIDE_CRASHED)
        await_stop(shift);
    if (shift->stop)
        return false;
    if (ok && (hand_in(shift, &result, &err) || error_out_of_memory(&err)))
        return true;
    fail(shift, &err);
    return false;
}

static void empty_tray(Shift *shift)
{
    Runner *runner = shift->runner;
    pthread_mutex_lock(&shift->lock);
    ResultArray full = runner->filling;
    runner->filling = runner->emptying;
    runner->filling.count = 0;
    runner->emptying = full;
    Error fault = shift->fault;
    shift->fault.message[0] = '\0';
    pthread_mutex_unlock(&shift->lock);

    if (fault.message[0] && runner->fault_notes++ < MAX_FAULT_NOTES)
        progress_note(runner->progress, "%s%s", fault.message,
                      runner->fault_notes == MAX_FAULT_NOTES ? " (later faults are only recorded)" : "");
    if (shift->client->should_stop(shift->client->context))
        shift->stop = true;
    Error err;
    if (!shift->client->receive(shift->client->context, full.items, full.count, &err))
        fail(shift, &err);
}

/* Waits for a tick, a full tray or the end. False at the end. */
static bool wait_for_news(Shift *shift, int worker_count)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_mutex_lock(&shift->lock);
    if (shift->workers_finished < worker_count && shift->runner->filling.count < TRAY_WAKE_COUNT)
        pthread_cond_timedwait(&shift->changed, &shift->lock, &until);
    bool going = shift->workers_finished < worker_count;
    pthread_mutex_unlock(&shift->lock);
    return going;
}

static void take_part(Shift *shift, int thread, int team_size)
{
    Worker **workers = shift->runner->workers;
    if (team_size == 1) { /* OpenMP may grant no more, as under OMP_THREAD_LIMIT */
        while (do_next_job(shift, &workers[0]))
            empty_tray(shift);
    } else if (thread == 0) {
        while (wait_for_news(shift, team_size - 1))
            empty_tray(shift);
    } else {
        while (do_next_job(shift, &workers[thread - 1]))
            continue;
        pthread_mutex_lock(&shift->lock);
        shift->workers_finished++;
        pthread_cond_signal(&shift->changed);
        pthread_mutex_unlock(&shift->lock);
    }
}

bool runner_play(Runner *runner, const Plan *plan, const JobSet *done, Shard shard,
                 const RunnerClient *client, Error *err)
{
    if (!runner_load_weights(runner, plan, err))
        return false;
    Shift shift = {
        .runner = runner,
        .assignment = { .plan = plan, .weights = runner->player_weights.items, .stop = &shift.stop },
        .done = done,
        .stride = shard_stride(shard),
        .client = client,
        .next_job = shard_first_job(shard, done->first),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&shift.changed, &attributes);
    pthread_condattr_destroy(&attributes);

#pragma omp parallel num_threads(runner->threads + 1) default(none) shared(shift)
    take_part(&shift, omp_get_thread_num(), omp_get_num_threads());

    empty_tray(&shift);
    pthread_cond_destroy(&shift.changed);
    return !shift.failed || error_set(err, "%s", shift.failure.message);
}
