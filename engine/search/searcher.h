/* The state that the parts of the search share. Private to this folder. */
#ifndef TENGEN_ENGINE_SEARCH_SEARCHER_H
#define TENGEN_ENGINE_SEARCH_SEARCHER_H

#include "engine/search/history.h"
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
    int correction;  /* to that, from the history */
    Cell killer;
} Level;

/* What the threads of one search share, besides the table. */
typedef struct {
    _Alignas(64) _Atomic uint64_t nodes;
    atomic_bool finished;
} SharedProgress;

typedef struct Helper Helper;

struct Searcher {
    const Weights *weights;
    KernelChoice kernels;
    Evaluator *evaluator;
    SearchParams params;
    TranspositionTable table;

    Helper *helpers;
    int helper_count;
    SharedProgress *shared; /* NULL on one thread */
    uint64_t nodes_shared;  /* of `nodes`, those that are counted there */
    int depth_offset;       /* sets a helper's iterations apart from the others' */

    Board *board;
    const SearchLimits *limits;
    double deadline;
    uint64_t nodes, node_limit;
    uint64_t next_check; /* the node count at which to look at the limits again */
    bool stopped;

    History history;
    Level levels[SEARCH_MAX_PLY + 2];
};

void searcher_check_limits(Searcher *searcher);

/* Of all threads, nearly up to date. */
uint64_t searcher_total_nodes(const Searcher *searcher);

static inline void searcher_play(Searcher *searcher, Cell cell)
{
    board_play(searcher->board, cell);
    if (++searcher->nodes >= searcher->next_check)
        searcher_check_limits(searcher);
}

/* Sets `line` to `move` and as much of `rest`, which may be NULL, as fits. */
void search_line_join(SearchLine *line, Cell move, const SearchLine *rest);

#endif
