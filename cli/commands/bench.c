#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/options/game.h"
#include "cli/options/weights.h"
#include "engine/search/bench.h"

typedef struct {
    int depth;
    bool portable, avx2;
    const char *weights;
    int game;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_INT("--depth", Arguments, depth, 1, 30), .preset = "9", .help = "the depth of each search" },
    { OPTION_FLAG("--portable", Arguments, portable),
      .help = "do without vector instructions; the signature is the same" },
    { OPTION_FLAG("--avx2", Arguments, avx2), .help = "do without AVX-512" },
    { OPTION_WEIGHTS(Arguments, weights) },
    { OPTION_GAME(Arguments, game) },
    { 0 },
};

static bool run(const void *untyped, Invocation *call, Error *err)
{
    (void)call;
    const Arguments *arguments = untyped;
    KernelChoice kernels = arguments->portable ? KERNELS_PORTABLE
                           : arguments->avx2   ? KERNELS_AVX2
                                               : KERNELS_FASTEST;
    Weights *weights = weights_open(arguments->weights, (GameKind)arguments->game, err);
    BenchResult result;
    bool ok = weights && search_bench(weights, kernels, arguments->depth, &result, err);
    if (ok)
        printf("kernels: %s\nweights: %016" PRIx64 "\npositions: %d\ncpu_seconds: %.3f\n"
               "nodes_per_second: %.0f\nsignature: %" PRIu64 "\n",
               kernels_name(kernels, weights->network->layout.size), weights_id(weights), result.positions,
               result.cpu_seconds, (double)result.nodes / fmax(result.cpu_seconds, 1e-6), result.nodes);
    weights_destroy(weights);
    return ok;
}

const Command bench_command = {
    .name = "bench",
    .summary = "measure the search's speed and print its signature",
    .description =
        "Searches a fixed set of positions to a fixed depth on one thread. The signature is the number "
        "of nodes: it is the same on every machine, and changes only when play does.",
    .example = "tengen bench",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
