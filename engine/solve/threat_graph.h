/* The positions of one proof-number search, in memory of a fixed size. Stones only accumulate, so the graph
 * has no cycles. Nothing is ever evicted: a proof stays whole, and a full graph ends the search. */
#ifndef TENGEN_ENGINE_SOLVE_THREAT_GRAPH_H
#define TENGEN_ENGINE_SOLVE_THREAT_GRAPH_H

#include "engine/rules/cell.h"

#include <stddef.h>

/* A proof or disproof number that can never be reached. */
#define NUMBER_INFINITE 0x3FFFFFFFU

/* A place in the graph's memory. */
typedef uint32_t GraphRef;

enum {
    REF_UNTRIED = 0,
    REF_NO_THREAT = 1, /* a disproved node, shared by all attacks that threaten nothing */
};

typedef struct {
    GraphRef child;
    uint16_t cost; /* how unlikely the move looks */
    Cell move;
} GraphEdge;

typedef struct {
    uint64_t key;
    uint32_t proof, disproof; /* estimated work to prove and to disprove the attacker's win; 0 once done */
    GraphRef same_bucket, edges;
    uint32_t step;  /* in the proof being written out, plus one */
    uint16_t plies; /* to the five, once proved */
    uint8_t edge_count;
    bool by_vcf : 1;    /* attacker to move: he has a VCF; defender to move: he threatens one */
    bool unbounded : 1; /* moves that are not edges are still to be tried */
} GraphNode;

typedef struct {
    GraphRef *buckets;
    size_t bucket_capacity, bucket_mask;
    GraphNode *nodes; /* nodes grow from the start of this memory, and edges from its end */
    size_t edge_capacity;
    GraphRef node_count, first_edge;
} ThreatGraph;

bool threat_graph_init(ThreatGraph *graph, size_t bytes);
void threat_graph_free(ThreatGraph *graph);

/* Empties it, in constant time, for a search of at most this many moves. */
void threat_graph_start(ThreatGraph *graph, uint64_t max_nodes);

/* Whether there is room for one more node with an edge for every move. */
bool threat_graph_has_room(const ThreatGraph *graph);

GraphRef threat_graph_find(const ThreatGraph *graph, uint64_t key); /* or REF_UNTRIED */
GraphRef threat_graph_add(ThreatGraph *graph, uint64_t key);

/* Replaces the node's edges with a copy of these. */
void threat_graph_set_edges(ThreatGraph *graph, GraphNode *node, const GraphEdge *edges, int count);

static inline GraphEdge *threat_graph_edges(const ThreatGraph *graph, const GraphNode *node)
{
    return (GraphEdge *)graph->nodes + node->edges;
}

#endif
