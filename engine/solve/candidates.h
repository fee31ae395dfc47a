/* The moves that a VCT tries, and how likely each looks. */
#ifndef TENGEN_ENGINE_SOLVE_CANDIDATES_H
#define TENGEN_ENGINE_SOLVE_CANDIDATES_H

#include "engine/solve/threat_graph.h"
#include "engine/solve/vcf.h"

/* What each pattern is worth to the side to move, by game and colour. */
typedef struct {
    uint16_t of_pattern[GAME_KINDS][2][PATTERN_COUNT];
} MoveOrder;

void move_order_init(MoveOrder *move_order);

/* Both list legal moves of the side to move, and return their number. */

/* With VCF_COMPLETE, every move that does not lose to a five; with VCF_QUICK, those that look like threats.
 */
int candidate_attacks(const MoveOrder *move_order, const VcfSearch *search, VcfEffort effort,
                      GraphEdge *edges);

/* Every legal move among `cells`. */
int candidate_defences(const MoveOrder *move_order, const Board *board, CellSet cells, GraphEdge *edges);

#endif
