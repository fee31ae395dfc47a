/* A fixed set of searches. Their node count is the engine's signature: a change that only makes the search
 * faster leaves it as it is. */
#ifndef TENGEN_ENGINE_SEARCH_BENCH_H
#define TENGEN_ENGINE_SEARCH_BENCH_H

#include "engine/search/search.h"

typedef struct {
    int positions;
    uint64_t nodes;
    double cpu_seconds;
} BenchResult;

bool search_bench(const Weights *weights, KernelChoice kernels, int depth, BenchResult *result, Error *err);

#endif
