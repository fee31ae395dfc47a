/* Weights and games for the tests of the evaluation and its trainer. */
#ifndef TENGEN_TESTS_SUPPORT_WEIGHTS_H
#define TENGEN_TESTS_SUPPORT_WEIGHTS_H

#include "engine/weights/weights.h"
#include "tests/support/rules.h"

Weights *test_weights(const char *name, GameKind game);

/* Every number is drawn evenly from within `share` of its bound. */
Weights *test_random_weights(uint64_t seed, double share);

Board *test_board(GameKind game, const char *moves);

#endif
