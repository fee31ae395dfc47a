/* The one player of plans: a job a thread, with OpenMP. The threads take the jobs of the submitted rounds in
 * order, and play on while the caller does other work. Use a runner from one thread. */
#ifndef TENGEN_SELFPLAY_PLAY_RUNNER_H
#define TENGEN_SELFPLAY_PLAY_RUNNER_H

#include "base/progress.h"
#include "selfplay/jobs/job_set.h"
#include "selfplay/play/worker.h"
#include "selfplay/store/reader.h"

enum { MAX_THREADS = 4096 };

typedef struct Runner Runner;

/* Borrows the run, and the name of its folder, which holds the weights. `progress` hears of outside engines'
 * faults. `interrupted` is the flag that signals set, or NULL. */
Runner *runner_create(const char *folder, const RunInfo *run, int threads, const JobAids *aids,
                      const atomic_bool *interrupted, const Progress *progress);
void runner_destroy(Runner *runner);

/* Loads the plan's weights, and lets go of others if it is idle. runner_submit() does this too. */
bool runner_load_weights(Runner *runner, const Plan *plan, Error *err);

typedef struct {
    void *context;
    /* Asked ten times a second. True abandons the jobs in flight, and the runner plays no more. */
    bool (*should_stop)(void *context);
    /* Called as often for each round, with the results finished since, in any order and perhaps none. */
    bool (*receive)(void *context, const Plan *plan, const JobResult *results, size_t count, Error *err);
} RunnerClient;

/* Queues the shard's jobs that are not in `done`, unless the plan is queued already. */
bool runner_submit(Runner *runner, Plan *plan, const JobSet *done, Shard shard, Error *err);

/* Waits until the plan is played. The client is called on this thread. */
bool runner_await(Runner *runner, const Plan *plan, const RunnerClient *client, Error *err);

/* Abandons the jobs in flight, and hands over the last results. */
bool runner_stop(Runner *runner, const RunnerClient *client, Error *err);

#endif
