/* The one player of plans: a job a thread, with OpenMP. Threads share only a job counter and a queue for
 * finished results. The calling thread plays nothing; it drains the queue, so a long job delays no write. */
#ifndef TENGEN_SELFPLAY_PLAY_RUNNER_H
#define TENGEN_SELFPLAY_PLAY_RUNNER_H

#include "base/progress.h"
#include "selfplay/jobs/job_set.h"
#include "selfplay/play/worker.h"
#include "selfplay/store/reader.h"

enum { MAX_THREADS = 4096 };

typedef struct Runner Runner;

/* Borrows the run, and the name of its folder, which holds the weights. `progress` hears of outside engines'
 * faults. */
Runner *runner_create(const char *folder, const RunInfo *run, int threads, const JobAids *aids,
                      const Progress *progress);
void runner_destroy(Runner *runner);

/* Loads the plan's weights, and lets go of others. runner_play() does this too. */
bool runner_load_weights(Runner *runner, const Plan *plan, Error *err);

typedef struct {
    void *context;
    /* Asked ten times a second. True abandons the jobs in flight. */
    bool (*should_stop)(void *context);
    /* Called as often, with the results finished since the last call, in any order and perhaps none. */
    bool (*receive)(void *context, const JobResult *results, size_t count, Error *err);
} RunnerClient;

/* Plays the shard's jobs that are not in `done`. The client is called on the calling thread. */
bool runner_play(Runner *runner, const Plan *plan, const JobSet *done, Shard shard,
                 const RunnerClient *client, Error *err);

#endif
