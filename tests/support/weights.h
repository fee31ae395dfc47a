/* Weights and games for the tests of the evaluation and its trainer. */
#ifndef TENGEN_TESTS_SUPPORT_WEIGHTS_H
#define TENGEN_TESTS_SUPPORT_WEIGHTS_H

#include "engine/weights/weights.h"
#include "tests/support/rules.h"

Weights *test_weights(const char *name, GameKind game);

/* Every number is drawn evenly from within `share` of its bound. */
Weights *test_random_weights(NetworkSize size, uint64_t seed, double share);

Board *test_board(GameKind game, const char *moves);

typedef struct {
    int score;
    int32_t logits[CELL_SLOTS]; /* by cell */
} Opinion;

/* Of a position worked out afresh, and of one that the evaluator has followed to `ply`. */
Opinion test_opinion(const Network *network, KernelChoice kernels, const Board *board);
Opinion test_opinion_at(Evaluator *evaluator, int ply, const Board *board);

#endif
