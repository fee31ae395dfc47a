/* Adam over a model whose patterns share parts. A pattern's vector is the sum of a part for each colour's
 * shape, a part for the line as each colour sees it, and a remainder of its own. Weight decay shrinks the
 * finer parts, so a rare pattern stays close to the common ones that it resembles. */
#ifndef TENGEN_EVAL_TUNING_FIT_OPTIMISER_H
#define TENGEN_EVAL_TUNING_FIT_OPTIMISER_H

#include "eval-tuning/fit/model.h"

typedef struct Optimiser Optimiser;

/* A linear fit drops the network part of `start`. Any other gives it random weights if it has none.
 * Returns NULL when out of memory. */
Optimiser *optimiser_create(const Network *start, GameKind game, bool linear, uint64_t seed);
void optimiser_destroy(Optimiser *optimiser); /* accepts NULL */

/* Not yet rounded to the engine's integers. */
void optimiser_model(const Optimiser *optimiser, Model *model);

/* `gradient` is summed over `examples`. */
void optimiser_step(Optimiser *optimiser, const Model *gradient, uint64_t examples, float rate, float decay);

#endif
