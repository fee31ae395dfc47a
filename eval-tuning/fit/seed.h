/* Where a fit begins when its starting weights lack some or all of the network. */
#ifndef TENGEN_EVAL_TUNING_FIT_SEED_H
#define TENGEN_EVAL_TUNING_FIT_SEED_H

#include "eval-tuning/fit/model.h"

/* A linear fit drops the model's network part. Any other gives it random weights if it has none, with outputs
 * of zero, so that it predicts what it did before. */
void model_seed(Model *model, GameKind game, bool linear, uint64_t seed);

/* Puts a medium network into a seeded large one. The other lanes feed nothing yet, so both predict alike. */
void model_widen(Model *large, const Network *medium);

#endif
