/* Lazy SMP: every thread searches the whole position, and they meet only in the transposition table. */
#include <pthread.h>
#include <stdlib.h>

#include "base/machine.h"
#include "engine/search/root.h"

enum { HELPER_TABLE_BYTES = 0, DEPTH_OFFSET_STEP = 40 /* of PLY, so that the first eight offsets differ */ };

struct Helper {
    Searcher *searcher;
    Board board;
    SearchLimits limits;
    SearchResult result;
    pthread_t thread;
};

bool searcher_set_threads(Searcher *searcher, int threads)
{
    if (threads - 1 == searcher->helper_count)
        return true;
    for (; searcher->helper_count > 0; searcher->helper_count--)
        searcher_destroy(searcher->helpers[searcher->helper_count - 1].searcher);
    free(searcher->helpers);
    searcher->helpers = threads > 1 ? calloc((size_t)threads - 1, sizeof(Helper)) : NULL;
    for (; searcher->helpers && searcher->helper_count < threads - 1; searcher->helper_count++) {
        Searcher *helper = searcher_create(searcher->weights, HELPER_TABLE_BYTES);
        if (!helper)
            return false;
        helper->depth_offset = (searcher->helper_count + 1) * DEPTH_OFFSET_STEP % PLY;
        searcher->helpers[searcher->helper_count].searcher = helper;
    }
    return searcher->helper_count == threads - 1;
}

static void *help(void *context)
{
    thread_unbind();
    Helper *helper = context;
    helper->result = root_search(helper->searcher, &helper->board, helper->limits);
    atomic_store_explicit(&helper->searcher->shared->finished, true, memory_order_relaxed);
    return NULL;
}

static bool start_helper(Helper *helper, const Searcher *leader, const Board *board, SearchLimits limits)
{
    Searcher *searcher = helper->searcher;
    void *own_memory = searcher->table.memory;
    searcher->table = leader->table;
    searcher->table.memory = own_memory;
    searcher->weights = leader->weights;
    searcher->kernels = leader->kernels;
    searcher->params = leader->params;
    searcher->shared = leader->shared;
    board_setup(&helper->board, board->game, board->moves.cells, board->moves.count);
    limits.on_depth = NULL;
    helper->limits = limits;
    return pthread_create(&helper->thread, NULL, help, helper) == 0;
}

/* A depth counts in fractions here: a helper's iterations lie between the leader's. */
static bool knows_more(const SearchResult *found, int depth, const SearchResult *best, int best_depth)
{
    int score = found->lines[0].score;
    int best_score = best->lines[0].score;
    if (score_is_win(score) || score_is_win(best_score))
        return score > best_score;
    if (score_is_loss(score) != score_is_loss(best_score))
        return score_is_loss(score);
    return depth > best_depth;
}

SearchResult searcher_run(Searcher *searcher, Board *board, SearchLimits limits)
{
    table_begin_search(&searcher->table);
    table_expect_nodes(&searcher->table, search_nodes_within(&limits, searcher->helper_count + 1));
    if (searcher->helper_count == 0 || limits.margin > 0)
        return root_search(searcher, board, limits);

    SharedProgress shared = { 0 };
    searcher->shared = &shared;
    int started = 0; /* if the system refuses a thread, the others search without it */
    while (started < searcher->helper_count &&
           start_helper(&searcher->helpers[started], searcher, board, limits))
        started++;
    SearchResult best = root_search(searcher, board, limits);
    atomic_store_explicit(&shared.finished, true, memory_order_relaxed);

    int best_depth = best.depth * PLY;
    uint64_t nodes = best.depth > 0 ? searcher->nodes : 0;
    for (Helper *helper = searcher->helpers; helper < searcher->helpers + started; helper++) {
        pthread_join(helper->thread, NULL);
        const SearchResult *found = &helper->result;
        int depth = found->depth * PLY + helper->searcher->depth_offset;
        nodes += found->depth > 0 ? helper->searcher->nodes : 0;
        if (found->depth > 0 && knows_more(found, depth, &best, best_depth)) {
            best = *found;
            best_depth = depth;
        }
    }
    searcher->shared = NULL;
    best.nodes = nodes;
    return best;
}
