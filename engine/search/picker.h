/* Hands out moves, likeliest first, each with its cost: how many halvings its probability lies below one,
 * in units of POLICY_BIT. */
#ifndef TENGEN_ENGINE_SEARCH_PICKER_H
#define TENGEN_ENGINE_SEARCH_PICKER_H

#include "engine/search/searcher.h"

typedef struct {
    int next, count;
    int likely_count; /* the first so many are likelier than all the rest */
    int best_cost;
    int32_t ranks[CELL_SLOTS]; /* the gap to the best logit, then the cell */
} Picker;

typedef struct {
    Cell cell; /* CELL_NONE after the last */
    int cost;
} Pick;

/* `level` holds the hidden layer of the searcher's board. */
void picker_init(Picker *picker, const Searcher *searcher, const Level *level, CellSet moves);
Pick picker_next(Picker *picker);

#endif
