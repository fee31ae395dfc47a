/* Hands out moves, likeliest first, each with its cost: how many halvings its probability lies below one,
 * in units of POLICY_BIT. */
#ifndef TENGEN_ENGINE_SEARCH_PICKER_H
#define TENGEN_ENGINE_SEARCH_PICKER_H

#include "engine/search/searcher.h"

/* Most nodes use only their few likely moves, so the others are ranked only when those run out. */
typedef struct {
    int next, ranked, count;
    int32_t likely_logit; /* the least that makes a move likely */
    int32_t best_logit;
    int best_cost;
    Cell cells[CELL_SLOTS];
    int32_t logits[CELL_SLOTS];
    int32_t ranks[CELL_SLOTS]; /* the gap to the best logit, then the cell */
} Picker;

typedef struct {
    Cell cell; /* CELL_NONE after the last */
    int cost;
} Pick;

/* The searcher's board stands at `ply`, and has been scored. */
void picker_init(Picker *picker, const Searcher *searcher, int ply, CellSet moves);
Pick picker_next(Picker *picker);

#endif
