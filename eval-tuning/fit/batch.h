/* The loss and gradient of a few games. They are cut into a fixed number of slices, each summed by one
 * thread and all added in order, so the thread count cannot change a bit. */
#ifndef TENGEN_EVAL_TUNING_FIT_BATCH_H
#define TENGEN_EVAL_TUNING_FIT_BATCH_H

#include "eval-tuning/fit/fit.h"
#include "eval-tuning/fit/model.h"

/* Neighbouring positions teach much the same, so a visit to a game takes one in so many. The linear model
 * is so cheap that replaying a game again would be most of its time. */
static inline uint32_t visit_phases(const FitOptions *options)
{
    return options->linear ? 1 : 4;
}

enum { BATCH_VISITS = 128 };

/* A game's index in its block, times visit_phases(), plus the phase. */
typedef uint32_t Visit;

typedef struct Batcher Batcher;

/* Borrows `options`. Returns NULL when out of memory. */
Batcher *batcher_create(GameKind game, const FitOptions *options);
void batcher_destroy(Batcher *batcher); /* accepts NULL */

/* Returns the loss, and sets `gradient` unless it is NULL. */
LossSums batcher_run(Batcher *batcher, const Model *model, const SampleBlock *block, const Visit *visits,
                     size_t count, Model *gradient);

void loss_sums_add(LossSums *sums, LossSums more);

#endif
