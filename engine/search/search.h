/* Chooses moves. A Searcher owns all its mutable state; use one per thread. */
#ifndef TENGEN_ENGINE_SEARCH_SEARCH_H
#define TENGEN_ENGINE_SEARCH_SEARCH_H

#include <stdatomic.h>

#include "engine/eval/score.h"
#include "engine/rules/board.h"
#include "engine/search/alternatives.h"
#include "engine/weights/weights.h"

enum {
    /* Raised by every change that alters a job's result under the same weights and limits. */
    ENGINE_REVISION = 7,
    SEARCH_MAX_LINES = 32,
    SEARCH_MAX_LINE_LENGTH = 32,
    SEARCH_MAX_THREADS = 256,
};

typedef struct Searcher Searcher;

typedef struct {
    int score; /* for the side to move at the root */
    int length;
    Cell moves[SEARCH_MAX_LINE_LENGTH];
} SearchLine;

typedef struct {
    int line_count; /* 0 only if no permitted move is legal, when the caller must pass */
    int depth;
    uint64_t nodes;                     /* every move made, in VCF too */
    SearchLine lines[SEARCH_MAX_LINES]; /* best first */
} SearchResult;

/* Zero means no limit, or off. The first depth always finishes, so that every line has a score; a line that
 * a limit interrupts may be left with a bound. */
typedef struct {
    uint64_t nodes;
    int depth;
    int64_t milliseconds;    /* wall time; the search returns within about a millisecond of it */
    const atomic_bool *stop; /* set by another thread to end the search */
    int lines;               /* best moves wanted, at most SEARCH_MAX_LINES; 0 means 1 */
    /* If set, the search goes on to list further moves this near the best score, until there are
     * ALTERNATIVES_MAX + 1 lines. It searches them less deeply, with at most `nodes` more nodes. */
    int margin;
    const CellSet *permitted; /* search just these first moves, however far from the stones */
    bool distinct;            /* of moves that the position's symmetry makes equal, search one */
    bool stop_early; /* stop early when the move is clear; at once, with SCORE_NONE, when it is forced */
    int variety;     /* may choose a move this far below the best score, drawn by `seed` */
    uint64_t seed;
    void (*on_depth)(void *context, const SearchResult *so_far); /* after each completed depth */
    void *context;
} SearchLimits;

/* About how many nodes a search gets within these limits on an ordinary core; 0 if they do not tell. */
uint64_t search_nodes_within(const SearchLimits *limits, int threads);

/* Borrows `weights`, which must outlive their use. Returns NULL when out of memory.
 * Takes at most `table_bytes` for the hash table, and a few MiB besides. */
Searcher *searcher_create(const Weights *weights, size_t table_bytes);
void searcher_destroy(Searcher *searcher); /* accepts NULL */

/* Later searches use 1 to SEARCH_MAX_THREADS threads, which share the table and the node limit. On more than
 * one, results vary from run to run. Returns false when out of memory, leaving fewer. */
bool searcher_set_threads(Searcher *searcher, int threads);

/* Replaces the fastest kernels, for comparison. Results stay the same. */
void searcher_use_kernels(Searcher *searcher, KernelChoice kernels);

/* Makes the searcher behave exactly as one just created with these weights, without clearing its
 * table. `params` are copied, and replace the weights' own unless NULL. Call it before every job. */
void searcher_reset(Searcher *searcher, const Weights *weights, const SearchParams *params);

/* `board` must be an unfinished game of the weights' kind, and is restored on return. Allocates
 * nothing. On one thread, without a time limit or stop flag, the same calls in the same order give the same
 * results. */
SearchResult searcher_run(Searcher *searcher, Board *board, SearchLimits limits);

/* A table size that suits searches of this many nodes, and depends on nothing else. It has no cap:
 * the caller applies its own. For 0 nodes, meaning no limit, it is 16 MiB. */
size_t search_table_bytes(uint64_t nodes);

#endif
