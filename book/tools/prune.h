/* Makes a smaller book from a larger one. */
#ifndef TENGEN_BOOK_TOOLS_PRUNE_H
#define TENGEN_BOOK_TOOLS_PRUNE_H

#include "book/graph/book.h"

/* All zero keeps everything. */
typedef struct {
    int depth; /* the last ply to keep */
    /* If either is set, a position stays when it has so many games, or a search of so many nodes, or the
     * proof of a proof job, or when it leads to one that stays. Without `min_nodes` any search will do. */
    uint64_t min_games, min_nodes;
    BookFilter filter;
} PruneOptions;

/* `book` is backed up. What stays keeps the values and proofs that the whole book gave it, unless they rest
 * on a source that the filter drops. Returns NULL on failure. */
Book *book_prune(const Book *book, const PruneOptions *options, Error *err);

#endif
