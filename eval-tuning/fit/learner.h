/* One thread's share of a batch: it takes examples forward and back through a model, and sums their gradient.
 *
 * Neighbouring examples come from one game, so a pass works out only the points that changed. The others just
 * go on *owing* slopes, which are *settled* into the gradient when the point changes, or at the finish. */
#ifndef TENGEN_EVAL_TUNING_FIT_LEARNER_H
#define TENGEN_EVAL_TUNING_FIT_LEARNER_H

#include "engine/eval/evaluator.h"
#include "eval-tuning/fit/input.h"
#include "eval-tuning/fit/model.h"

enum {
    LEARNER_EXAMPLES_MAX = 128 /* between two calls of learner_finish() */,
    CARRIED_A_LANE = 1400 /* floats */
};

typedef struct {
    bool linear;         /* of a small network, only the linear lanes and the biases count */
    float policy_weight; /* of its loss, where the value's is 1 */
    bool keep_alive;     /* bend a small network's gradient a little, so that no unit stays idle */
} Objective;

/* Sums of cross-entropies, in nats. The value's leaves out the target's own entropy. */
typedef struct {
    double value, policy;
    uint64_t positions, moves, moves_guessed;
} LossSums;

void loss_sums_add(LossSums *sums, LossSums more);

/* What went into a matrix and the slopes of what came out, a row for each use. */
typedef struct {
    int count;
    float *inputs, *slopes;
} MatrixUses;

typedef enum { PASS_JUDGE, PASS_LEARN, PASS_SETTLE_ALL } PassTask;

typedef struct Learner Learner;

/* A name ending in `slope` is the loss's derivative by that. */
struct Learner {
    const Model *model;
    Objective objective;
    void (*pass)(Learner *learner, PassTask task);
    LossSums loss;
    Model gradient;
    uint8_t touched[PATTERN_SECTIONS * PATTERN_COUNT]; /* the gradient's rows that may not be zero */
    MatrixUses uses[SECTION_COUNT];
    float *carried; /* by the pass from one example to the next; it begins as zeros */
    bool owes;

    /* Of the latest example. */
    ModelInput input;
    float value, value_slope;
    float logits[CELL_SLOTS], logit_slopes[CELL_SLOTS]; /* by candidate */
};

/* Borrows `model`. */
Learner *learner_create(const Model *model, Objective objective, KernelChoice kernels);
void learner_destroy(Learner *learner); /* accepts NULL */

/* Adds the example to `loss` and, if `learning`, towards `gradient`. */
void learner_take(Learner *learner, const Example *example, const Cell *cells, bool learning);

/* Completes the gradient of the examples taken. Only then may the model, or `learning`, change. */
void learner_finish(Learner *learner);

/* Adds that to `total`, and starts again from zero. */
void learner_hand_in(Learner *learner, Model *total);

/* For the passes. Given `value` and the network's `logits`, it adds the loss and sets their slopes. If
 * `learning`, it also takes care of the value's bias and the weights of the last moves. */
void learner_judge(Learner *learner, bool learning);

void learner_pass_portable(Learner *learner, PassTask task);
void learner_pass_avx2(Learner *learner, PassTask task);
void learner_pass_avx512(Learner *learner, PassTask task);

#endif
