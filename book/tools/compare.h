/* Where two books differ. */
#ifndef TENGEN_BOOK_TOOLS_COMPARE_H
#define TENGEN_BOOK_TOOLS_COMPARE_H

#include "base/array.h"
#include "book/graph/book.h"

typedef struct {
    BookNode nodes[2]; /* in the first book and the second */
    uint64_t key;
    double difference; /* the second book's value less the first's */
} BookDifference;

typedef struct {
    uint64_t only_first, only_second, shared; /* positions */
    uint64_t compared;                        /* shared positions with a solid value in both */
    uint64_t disagreeing;                     /* of those, by more than their errors allow at the 95% level */
    uint64_t opposite_proofs;
    double mean_difference, mean_distance; /* the second is the mean of the differences' sizes */
    ARRAY(BookDifference) differences;     /* those that are not zero, largest first */
} BookComparison;

/* Looks at positions up to ply `depth` of books that are backed up. Free `differences` either way. */
bool book_compare(const Book *first, const Book *second, int depth, BookComparison *comparison, Error *err);

#endif
