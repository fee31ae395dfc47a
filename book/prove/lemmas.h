/* Between the proved part of a graph and a certificate. */
#ifndef TENGEN_BOOK_PROVE_LEMMAS_H
#define TENGEN_BOOK_PROVE_LEMMAS_H

#include "book/prove/frontier.h"

/* Its claims are these proved nodes, which have one winner. */
Certificate certificate_of_nodes(const ProofGraph *graph, const NodeId *claims, size_t count,
                                 uint64_t leaf_nodes);

/* Below an open node: the first proved ones with the loser to move. */
NodeIds proved_nodes_below(ProofGraph *graph, NodeId root);

/* Marks as proved the certificate's lemmas that lie beyond both its rule and the graph's. They are taken on
 * trust until a proof that uses them is checked. The graph must not have been searched yet. */
void proof_graph_adopt(ProofGraph *graph, const Certificate *certificate);

#endif
