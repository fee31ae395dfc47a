/* A searcher's life and limits. */
#include "engine/search/searcher.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"

enum {
    NODES_BETWEEN_CHECKS = 256,
    TABLE_BYTES_MIN = 64 << 10,
    TABLE_BYTES_UNLIMITED = 16 << 20,
    TABLE_BYTES_PER_NODE = 32,
    USUAL_NODES_A_MILLISECOND = 400,
};

Searcher *searcher_create(const Weights *weights, size_t table_bytes)
{
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (!searcher)
        return NULL;
    searcher->evaluator = evaluator_create();
    if (!searcher->evaluator || !table_init(&searcher->table, table_bytes)) {
        searcher_destroy(searcher);
        return NULL;
    }
    searcher_reset(searcher, weights, NULL);
    return searcher;
}

void searcher_destroy(Searcher *searcher)
{
    if (!searcher)
        return;
    searcher_set_threads(searcher, 1);
    table_destroy(&searcher->table);
    evaluator_destroy(searcher->evaluator);
    free(searcher);
}

void searcher_use_kernels(Searcher *searcher, KernelChoice kernels)
{
    searcher->kernels = kernels;
}

void searcher_reset(Searcher *searcher, const Weights *weights, const SearchParams *params)
{
    searcher->weights = weights;
    searcher->params = params ? *params : weights->params;
    table_forget(&searcher->table);
}

size_t search_table_bytes(uint64_t nodes)
{
    size_t bytes = nodes > 0 ? TABLE_BYTES_MIN : TABLE_BYTES_UNLIMITED;
    while (bytes <= SIZE_MAX / 2 && bytes / TABLE_BYTES_PER_NODE < nodes)
        bytes *= 2;
    return bytes;
}

uint64_t search_nodes_within(const SearchLimits *limits, int threads)
{
    uint64_t in_time = (uint64_t)limits->milliseconds * (uint64_t)threads * USUAL_NODES_A_MILLISECOND;
    return limits->nodes && (!in_time || limits->nodes < in_time) ? limits->nodes : in_time;
}

uint64_t searcher_total_nodes(const Searcher *searcher)
{
    return searcher->nodes - searcher->nodes_shared +
           (searcher->shared ? atomic_load_explicit(&searcher->shared->nodes, memory_order_relaxed) : 0);
}

void searcher_check_limits(Searcher *searcher)
{
    const SearchLimits *limits = searcher->limits;
    SharedProgress *shared = searcher->shared;
    if (shared) {
        atomic_fetch_add_explicit(&shared->nodes, searcher->nodes - searcher->nodes_shared,
                                  memory_order_relaxed);
        searcher->nodes_shared = searcher->nodes;
    }
    if ((searcher->node_limit && searcher_total_nodes(searcher) >= searcher->node_limit) ||
        (shared && atomic_load_explicit(&shared->finished, memory_order_relaxed)) ||
        (limits->stop && atomic_load_explicit(limits->stop, memory_order_relaxed)) ||
        (limits->milliseconds && clock_wall() >= searcher->deadline))
        searcher->stopped = true;
    searcher->next_check = searcher->nodes + NODES_BETWEEN_CHECKS;
    if (searcher->node_limit && searcher->next_check > searcher->node_limit)
        searcher->next_check = searcher->node_limit;
}

void search_line_join(SearchLine *line, Cell move, const SearchLine *rest)
{
    line->moves[0] = move;
    line->length = 1;
    if (!rest)
        return;
    memcpy(line->moves + 1, rest->moves, SEARCH_MAX_LINE_LENGTH - 1);
    line->length = rest->length < SEARCH_MAX_LINE_LENGTH ? rest->length + 1 : SEARCH_MAX_LINE_LENGTH;
}
