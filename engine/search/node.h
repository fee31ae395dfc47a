/* Alpha-beta below the root. A move uses depth according to its probability, so likely lines run deep,
 * unlikely ones stay shallow, and a late move that needs far more depth than is left is pruned. */
#ifndef TENGEN_ENGINE_SEARCH_NODE_H
#define TENGEN_ENGINE_SEARCH_NODE_H

#include "engine/search/searcher.h"

typedef struct {
    int ply;
    int depth;
    int alpha, beta;
    bool expects_cut;
} Node;

static inline bool node_on_main_line(Node node)
{
    return node.beta - node.alpha > 1;
}

/* The depth that a move of this cost uses when `tried` others came before it. */
int node_step(const Searcher *searcher, Node node, int cost, int tried);

/* The score of `cell`, which makes no five, for the side to move at `node`, searched with that node's
 * window. Meaningless once the searcher has stopped. */
int node_search_move(Searcher *searcher, Node node, Cell cell, int step);

/* The same for a move that is expected to fail low: cheaply first, and in full only if it does not. */
int node_search_late_move(Searcher *searcher, Node node, Cell cell, int step);

#endif
