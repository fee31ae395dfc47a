/* Picks even positions from a book, as openings for testing engines. */
#ifndef TENGEN_BOOK_TOOLS_BALANCED_H
#define TENGEN_BOOK_TOOLS_BALANCED_H

#include "base/array.h"
#include "book/graph/book.h"

typedef struct {
    int min_plies, max_plies;
    double margin; /* how far from 0.5 a value may be */
} BalancedLimits;

typedef struct {
    BookNode node;
    uint64_t key;
    double imbalance; /* the root-mean-square distance from 0.5, given the value's error */
} BalancedPosition;

typedef ARRAY(BalancedPosition) BalancedPositions;

/* Appends the positions with a solid value and no pass, surest of balance first. They are distinct under
 * symmetry and transposition. The book is backed up. */
bool book_find_balanced(const Book *book, BalancedLimits limits, BalancedPositions *found, Error *err);

#endif
