/* engine/eval/network.h in real numbers, with its loss and gradient. It reads the same patterns from the
 * same Board. Values are log-odds; policy logits count doublings. Every sum has a fixed order, so results
 * are the same on every machine. */
#ifndef TENGEN_EVAL_TUNING_FIT_MODEL_H
#define TENGEN_EVAL_TUNING_FIT_MODEL_H

#include "engine/eval/network.h"

typedef struct {
    _Alignas(32) float hidden[LANES][HIDDEN];
    float policy[HIDDEN][LANES];
    float hidden_bias[HIDDEN];
    float policy_bias[LANES];
    float value[HIDDEN];
    float recent[RECENT_MOVES][OFFSET_KINDS];
    float value_bias;
} ModelHead;

/* Also holds a gradient. */
typedef struct {
    _Alignas(64) float patterns[PATTERN_COUNT][LANES];
    ModelHead heads[2];
} Model;

typedef struct {
    const Board *board; /* where tactics_at_once() decides nothing */
    float target;       /* the expected result of the side to move */
    Cell move;          /* to teach the policy, or CELL_NONE */
} Example;

typedef struct {
    bool linear;         /* only the linear lanes and the biases count */
    float policy_weight; /* of its loss, where the value's is 1; 0 skips the policy */
    bool keep_alive;     /* bend the gradient a little, so that no unit stays idle */
} Objective;

/* Sums of cross-entropies, in nats. The value's leaves out the target's own entropy. */
typedef struct {
    double value, policy;
    uint64_t positions, moves, moves_guessed;
} LossSums;

typedef struct {
    float value;
    float logits[CELL_SLOTS]; /* by cell, for tactics_candidates() if the example has a move */
} Prediction;

/* Adds the example to `loss`, and its gradient to `gradient`. That and `prediction` may be NULL. */
void model_learn(const Model *model, Objective objective, Example example, LossSums *loss, Model *gradient,
                 Prediction *prediction);

#endif
