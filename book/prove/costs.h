/* Works out what each open node is expected to cost, from the ends of the lines up. */
#ifndef TENGEN_BOOK_PROVE_COSTS_H
#define TENGEN_BOOK_PROVE_COSTS_H

#include "book/prove/graph.h"

/* An attack that scores this is seldom wrong, so the solver lists its defences before any is searched. */
enum { SURE_ATTACK_SCORE = 1200 };

/* An edge, or the rest. */
typedef struct {
    const ProofEdge *edge; /* NULL for the rest */
    float cost;
    int score;
} ProofOption;

typedef struct {
    int count;
    int needed; /* the first so many must be proved: all of the loser's, and the winner's cheapest */
    ProofOption items[CELL_SLOTS];
} ProofOptions;

/* The work expected of a position that has only its score, in positions to prove. */
float proof_cost_of_score(int score);

/* Sets the cost and the score of the stale nodes that `root` still depends on. */
void proof_costs_update(ProofGraph *graph, NodeId root);

/* By the children's costs: the winner's cheapest first, without two that are one offer, or the loser's
 * dearest. */
void proof_options_of(const ProofGraph *graph, NodeId node, ProofOptions *options);

#endif
