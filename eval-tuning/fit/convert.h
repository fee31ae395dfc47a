/* Between the engine's integers and the trainer's real numbers. */
#ifndef TENGEN_EVAL_TUNING_FIT_CONVERT_H
#define TENGEN_EVAL_TUNING_FIT_CONVERT_H

#include "eval-tuning/fit/model.h"

/* Exact. */
void model_from_network(Model *model, const Network *network);

/* Rounds, and clamps to the engine's bounds. */
void model_to_network(const Model *model, Network *network);

#endif
