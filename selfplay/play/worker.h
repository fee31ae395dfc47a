/* Does jobs on one thread, keeping searchers, a solver and outside engines from one job to the next. */
#ifndef TENGEN_SELFPLAY_PLAY_WORKER_H
#define TENGEN_SELFPLAY_PLAY_WORKER_H

#include "selfplay/jobs/plan.h"
#include "selfplay/jobs/result.h"

typedef struct Worker Worker;

/* Returns NULL when out of memory. */
Worker *worker_create(void);
void worker_destroy(Worker *worker); /* accepts NULL */

typedef struct LoadedPlan LoadedPlan;

/* What some jobs need of the prover and of books. Those are built on this folder, so whoever plays a plan
 * lends them. */
typedef struct {
    bool (*prove_quietly)(Worker *worker, const LoadedPlan *loaded, const Job *job, Solution *solution,
                          Error *err);
    void *(*open_book)(const char *path, GameKind game, Error *err);           /* NULL on failure */
    bool (*book_move)(void *book, const Board *board, Cell *move, Error *err); /* CELL_NONE if it has none */
    void (*close_book)(void *book);
} JobAids;

/* A plan made ready to play. */
struct LoadedPlan {
    const Plan *plan;
    const Weights *const *weights; /* by player */
    const atomic_bool *stop;
    size_t max_bytes;    /* of a hash table, and of the solver */
    const JobAids *aids; /* or NULL */
};

/* Once the stop flag is set, the result is worthless. If the result has a fault, `err` describes it. */
bool worker_do(Worker *worker, const LoadedPlan *loaded, uint64_t job, JobResult *result, Error *err);

#endif
