/* The evaluation as a search sees it: a score and a policy for each position on the line being searched.
 * Positions are named by their ply from the root, and a call for one ply forgets every deeper one.
 * An Evaluator owns its mutable state; use one per thread. */
#ifndef TENGEN_ENGINE_EVAL_EVALUATOR_H
#define TENGEN_ENGINE_EVAL_EVALUATOR_H

#include "engine/eval/network.h"
#include "engine/rules/board.h"

typedef struct Evaluator Evaluator;

enum { EVALUATOR_MAX_PLY = 101 };

/* Every choice gives the same bits. One that the processor lacks gives way to the next. */
typedef enum { KERNELS_FASTEST, KERNELS_AVX2, KERNELS_PORTABLE } KernelChoice;

const char *kernels_name(KernelChoice choice, NetworkSize size);

Evaluator *evaluator_create(void);            /* NULL when out of memory */
void evaluator_destroy(Evaluator *evaluator); /* accepts NULL */

/* Makes `board` ply 0. Borrows it and `network`; in each later call the board must stand at that call's ply.
 */
void evaluator_start(Evaluator *evaluator, const Network *network, KernelChoice choice, const Board *board);

/* Follows the board's last move, a stone, from the ply before. The work may wait until it is needed. */
void evaluator_advance(Evaluator *evaluator, int ply);

/* For the side to move, within SCORE_ESTIMATE_MAX. */
int evaluator_score(Evaluator *evaluator, int ply);

/* The same score, quicker unless the search goes on from here. */
int evaluator_score_leaf(Evaluator *evaluator, int ply);

/* Does now any work that was left waiting, so that deeper plies need not repeat it. */
void evaluator_prepare(Evaluator *evaluator, int ply);

/* Logits of empty cells, but for evaluator_recency(). Both arrays have room for CELL_SLOTS. */
void evaluator_policy(Evaluator *evaluator, int ply, Cell *cells, int count, int32_t *logits);

/* The small part of a cell's logit that comes from the last moves. */
int evaluator_recency(const Evaluator *evaluator, Cell cell);

#endif
