#include "engine/solve/threat_graph.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_BYTES = 16 << 10, MIN_BUCKETS = 64, BYTES_PER_BUCKET = 256, MOVES_PER_BUCKET = 8 };

bool threat_graph_init(ThreatGraph *graph, size_t bytes)
{
    bytes = bytes < MIN_BYTES ? MIN_BYTES : bytes;
    *graph = (ThreatGraph){ .bucket_capacity = MIN_BUCKETS };
    while (graph->bucket_capacity <= bytes / BYTES_PER_BUCKET / 2)
        graph->bucket_capacity *= 2;

    size_t edges = (bytes - graph->bucket_capacity * sizeof(GraphRef)) / sizeof(GraphEdge);
    graph->edge_capacity = edges < UINT32_MAX ? edges : UINT32_MAX;
    graph->buckets = calloc(graph->bucket_capacity, sizeof(GraphRef));
    size_t shared_bytes = graph->edge_capacity * sizeof(GraphEdge);
    graph->nodes = malloc(shared_bytes);
    return graph->buckets && graph->nodes;
}

void threat_graph_free(ThreatGraph *graph)
{
    free(graph->buckets);
    free(graph->nodes);
}

void threat_graph_start(ThreatGraph *graph, uint64_t max_nodes)
{
    size_t buckets = MIN_BUCKETS;
    while (buckets < graph->bucket_capacity && buckets < max_nodes / MOVES_PER_BUCKET)
        buckets *= 2;
    graph->bucket_mask = buckets - 1;
    graph->nodes[REF_NO_THREAT] = (GraphNode){ .proof = NUMBER_INFINITE };
    graph->node_count = REF_NO_THREAT + 1;
    graph->first_edge = (GraphRef)graph->edge_capacity;
}

bool threat_graph_has_room(const ThreatGraph *graph)
{
    size_t needed = (graph->node_count + (size_t)1) * sizeof(GraphNode) + CELL_SLOTS * sizeof(GraphEdge);
    return needed <= graph->first_edge * sizeof(GraphEdge);
}

/* Buckets are never cleared. One written in this search names a node that belongs in it; a stale one cannot,
 * since adding such a node would have rewritten it. */
static GraphRef bucket_head(const ThreatGraph *graph, uint64_t key)
{
    GraphRef head = graph->buckets[key & graph->bucket_mask];
    bool live = head > REF_NO_THREAT && head < graph->node_count &&
                ((graph->nodes[head].key ^ key) & graph->bucket_mask) == 0;
    return live ? head : REF_UNTRIED;
}

GraphRef threat_graph_find(const ThreatGraph *graph, uint64_t key)
{
    GraphRef ref = bucket_head(graph, key);
    while (ref != REF_UNTRIED && graph->nodes[ref].key != key)
        ref = graph->nodes[ref].same_bucket;
    return ref;
}

GraphRef threat_graph_add(ThreatGraph *graph, uint64_t key)
{
    GraphRef ref = graph->node_count;
    graph->nodes[ref] = (GraphNode){ .key = key, .same_bucket = bucket_head(graph, key) };
    graph->buckets[key & graph->bucket_mask] = ref;
    graph->node_count++;
    return ref;
}

void threat_graph_set_edges(ThreatGraph *graph, GraphNode *node, const GraphEdge *edges, int count)
{
    graph->first_edge -= (GraphRef)count;
    node->edges = graph->first_edge;
    node->edge_count = (uint8_t)count;
    memcpy(threat_graph_edges(graph, node), edges, (size_t)count * sizeof *edges);
}
