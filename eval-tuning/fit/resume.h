/* A fit's state in a file, so that the same fit goes on from there. It is a cache: a file that is missing,
 * damaged or from another fit is ignored. */
#ifndef TENGEN_EVAL_TUNING_FIT_RESUME_H
#define TENGEN_EVAL_TUNING_FIT_RESUME_H

#include "eval-tuning/fit/learner.h"
#include "eval-tuning/fit/optimiser.h"

/* Where the fit stands, within the epoch after those in `report`. */
typedef struct {
    uint64_t identity; /* of the games, the starting weights and the options */
    uint64_t steps, block, next_example, games_done;
    LossSums loss;
    FitReport report;
} FitPosition;

/* `best` is the network of the best epoch so far. */
bool fit_state_save(const char *path, const FitPosition *position, Optimiser *optimiser, const Network *best,
                    Error *err);

/* Changes nothing unless the file has the identity of `position`. */
bool fit_state_load(const char *path, FitPosition *position, Optimiser *optimiser, Network *best);

#endif
