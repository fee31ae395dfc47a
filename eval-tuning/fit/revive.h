/* Early in a fit some lanes fall below their threshold everywhere, and no gradient reaches them again. */
#ifndef TENGEN_EVAL_TUNING_FIT_REVIVE_H
#define TENGEN_EVAL_TUNING_FIT_REVIVE_H

#include "engine/eval/network.h"
#include "engine/weights/weights.h"
#include "eval-tuning/fit/samples.h"

/* Gives random pattern weights to each pair of lanes that stays silent through the block's first games.
 * The heads then ignore those lanes, so the network plays as before. False when out of memory. */
bool network_revive_lanes(Network *network, GameKind game, const SampleBlock *block, uint64_t seed);

#endif
