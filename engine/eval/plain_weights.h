/* What each pattern is worth by itself, for people to read. */
#ifndef TENGEN_ENGINE_EVAL_PLAIN_WEIGHTS_H
#define TENGEN_ENGINE_EVAL_PLAIN_WEIGHTS_H

#include "engine/eval/network.h"

/* What a pattern adds to the score, and in bits to its point's logit, by the side to move. */
typedef struct {
    double score[2], policy[2];
} PlainWeight;

/* A small network holds these as numbers. A larger one is shown each pattern on one line of an empty board's
 * centre. Returns false when out of memory. */
bool plain_weights_of(const Network *network, GameKind game, PlainWeight weights[PATTERN_COUNT]);

#endif
