/* Adam over a model whose patterns share parts (parts.h), and whose two heads share one. */
#ifndef TENGEN_EVAL_TUNING_FIT_OPTIMISER_H
#define TENGEN_EVAL_TUNING_FIT_OPTIMISER_H

#include "eval-tuning/fit/model.h"

typedef struct Optimiser Optimiser;

/* Starts from `model`, which it borrows and keeps up to date, rounded to the engine's integers. */
Optimiser *optimiser_create(Model *model, GameKind game, int threads);
void optimiser_destroy(Optimiser *optimiser); /* accepts NULL */

typedef struct {
    uint64_t number; /* from 1 */
    uint64_t examples;
    float rate, decay;
} OptimiserStep;

/* `gradient` is summed over the step's examples. It is left as zeros. */
void optimiser_step(Optimiser *optimiser, Model *gradient, OptimiserStep step);

/* All that a later step depends on. After overwriting it, call optimiser_refresh(). */
float *optimiser_state(Optimiser *optimiser, size_t *count);
void optimiser_refresh(Optimiser *optimiser);

#endif
