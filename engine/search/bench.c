#include "engine/search/bench.h"

#include <stdlib.h>

#include "base/machine.h"
#include "engine/notation/openings.h"

/* Each opening is played on by the engine itself, which takes in middle games too. */
enum { BENCH_MOVES = 20, BENCH_TABLE_BYTES = 1 << 20 };

static void bench_opening(Searcher *searcher, Board *board, int depth, BenchResult *result)
{
    for (int move = 0; move < BENCH_MOVES && board_outcome(board) == OUTCOME_UNFINISHED; move++) {
        SearchResult found = searcher_run(searcher, board, (SearchLimits){ .depth = depth });
        result->nodes += found.nodes;
        result->positions++;
        board_play(board, found.line_count > 0 ? found.lines[0].moves[0] : (Cell)CELL_PASS);
    }
}

bool search_bench(const Weights *weights, KernelChoice kernels, int depth, BenchResult *result, Error *err)
{
    Searcher *searcher = searcher_create(weights, BENCH_TABLE_BYTES);
    Board *board = malloc(sizeof *board);
    bool ready = searcher && board;
    *result = (BenchResult){ 0 };
    double start = clock_thread_cpu();
    for (int i = 0; ready && i < OPENING_COUNT; i++) {
        searcher_reset(searcher, weights, NULL);
        searcher_use_kernels(searcher, kernels);
        board_setup(board, weights->game, OPENINGS[i].cells, OPENING_PLIES);
        bench_opening(searcher, board, depth, result);
    }
    result->cpu_seconds = clock_thread_cpu() - start;
    free(board);
    searcher_destroy(searcher);
    return ready || error_out_of_memory(err);
}
