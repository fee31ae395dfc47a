/* Chooses the nodes whose rest is worked on next, many at once. */
#ifndef TENGEN_BOOK_PROVE_FRONTIER_H
#define TENGEN_BOOK_PROVE_FRONTIER_H

#include "book/prove/graph.h"

typedef ARRAY(NodeId) NodeIds;

/* By up-to-date costs. Gives `width` nodes if so many may be needed, and more of those that will surely be
 * needed. */
NodeIds proof_frontier(ProofGraph *graph, NodeId root, size_t width);

#endif
