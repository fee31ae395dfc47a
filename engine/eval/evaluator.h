/* The evaluation as a search sees it: a score and a policy for each position on the line being searched.
 * Positions are named by their ply from the root, and a call for one ply forgets every deeper one.
 * An Evaluator owns its mutable state; use one per thread. */
#ifndef TENGEN_ENGINE_EVAL_EVALUATOR_H
#define TENGEN_ENGINE_EVAL_EVALUATOR_H

#include "engine/rules/board.h"

typedef struct Network Network;
typedef struct Evaluator Evaluator;

enum {
    EVALUATOR_MAX_PLY = 101,
    POLICY_FRACTION_BITS = 6,
    POLICY_BIT = 1 << POLICY_FRACTION_BITS, /* the difference of logits that doubles a move's odds */
};

/* Every choice gives the same bits. */
typedef enum { KERNELS_FASTEST, KERNELS_PORTABLE } KernelChoice;

const char *kernels_name(KernelChoice choice);

Evaluator *evaluator_create(void);            /* NULL when out of memory */
void evaluator_destroy(Evaluator *evaluator); /* accepts NULL */

/* Makes `board` ply 0. Borrows it and `network`; in each later call the board must stand at that call's ply.
 */
void evaluator_start(Evaluator *evaluator, const Network *network, KernelChoice choice, const Board *board);

/* Follows the board's last move, a stone, from the ply before. */
void evaluator_advance(Evaluator *evaluator, int ply);

/* For the side to move, within SCORE_ESTIMATE_MAX. */
int evaluator_score(Evaluator *evaluator, int ply);

/* Logits of empty cells, but for evaluator_recency(), at a ply that has been scored. Both arrays have room
 * for CELL_SLOTS. */
void evaluator_policy(Evaluator *evaluator, int ply, Cell *cells, int count, int32_t *logits);

/* The small part of a cell's logit that comes from the last moves. */
int evaluator_recency(const Evaluator *evaluator, Cell cell);

/* What one pattern adds by itself, for `turn` to move: to the score, and in bits to its cell's logit. */
typedef struct {
    double score, policy;
} PlainWeight;

PlainWeight network_plain_weight(const Network *network, Pattern pattern, Colour turn);

#endif
