/* The moves of a repertoire: one side's best, and the other's plausible ones. */
#ifndef TENGEN_BOOK_EXPORT_SELECTION_H
#define TENGEN_BOOK_EXPORT_SELECTION_H

#include "base/key_set.h"
#include "book/graph/book.h"
#include "engine/opening_rules/sequence.h"

/* From the position `at`, where the rule stands at `sequence`. The caller frees the set. */
KeySet repertoire_select(const Book *book, const BookCursor *at, const OpeningSequence *sequence,
                         Colour colour);

static inline uint64_t move_key(BookNode from, BookNode to)
{
    return (uint64_t)from << 32 | to;
}

#endif
