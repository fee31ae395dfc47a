/* The loss and gradient of some examples. They are cut into slices, each summed by one thread and all added
 * in order, so the thread count cannot change a bit. */
#ifndef TENGEN_EVAL_TUNING_FIT_BATCH_H
#define TENGEN_EVAL_TUNING_FIT_BATCH_H

#include "eval-tuning/fit/learner.h"

typedef struct Batcher Batcher;

/* Borrows `model`. */
Batcher *batcher_create(const Model *model, const FitOptions *options);
void batcher_destroy(Batcher *batcher); /* accepts NULL */

/* Returns the loss, and adds to `gradient` unless it is NULL. */
LossSums batcher_run(Batcher *batcher, const SampleBlock *block, const Example *examples, size_t count,
                     Model *gradient);

#endif
