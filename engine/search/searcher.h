/* The state that the parts of the search share. Private to this folder. */
#ifndef TENGEN_ENGINE_SEARCH_SEARCHER_H
#define TENGEN_ENGINE_SEARCH_SEARCHER_H

#include "engine/search/search.h"
#include "engine/search/transposition.h"

enum {
    PLY = 64, /* depths are in fractions of a ply */
    SEARCH_MAX_PLY = EVALUATOR_MAX_PLY - 1,
};

/* What the search keeps for each ply from the root. */
typedef struct {
    SearchLine line; /* the best from here, on the main line only */
    int score;       /* the network's, or SCORE_NONE where a four must be blocked */
    Cell killer;
} Level;

struct Searcher {
    const Network *network;
    KernelChoice kernels;
    Evaluator *evaluator;
    SearchParams params;
    TranspositionTable table;

    Board *board;
    const SearchLimits *limits;
    double deadline;
    uint64_t nodes, node_limit;
    uint64_t next_check; /* the node count at which to look at the limits again */
    bool stopped;

    int16_t history[2][CELL_SLOTS];
    Level levels[SEARCH_MAX_PLY + 2];
};

void searcher_check_limits(Searcher *searcher);

static inline void searcher_play(Searcher *searcher, Cell cell)
{
    board_play(searcher->board, cell);
    if (++searcher->nodes >= searcher->next_check)
        searcher_check_limits(searcher);
}

/* Sets `line` to `move` and as much of `rest`, which may be NULL, as fits. */
void search_line_join(SearchLine *line, Cell move, const SearchLine *rest);

#endif
