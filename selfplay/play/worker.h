/* Does jobs on one thread, keeping searchers, a solver and outside engines from one job to the next. */
#ifndef TENGEN_SELFPLAY_PLAY_WORKER_H
#define TENGEN_SELFPLAY_PLAY_WORKER_H

#include "selfplay/jobs/plan.h"
#include "selfplay/jobs/result.h"

typedef struct Worker Worker;

/* Returns NULL when out of memory. */
Worker *worker_create(void);
void worker_destroy(Worker *worker); /* accepts NULL */

/* A plan made ready to play. */
typedef struct {
    const Plan *plan;
    const Weights *const *weights; /* by player */
    const atomic_bool *stop;
    size_t max_bytes; /* of a hash table, and of the solver */
} LoadedPlan;

/* Once the stop flag is set, the result is worthless. If the result has a fault, `err` describes it. */
bool worker_do(Worker *worker, const LoadedPlan *loaded, uint64_t job, JobResult *result, Error *err);

#endif
