/* What the writer and the reader of a block agree on. */
#ifndef TENGEN_BOOK_FILE_FIELDS_H
#define TENGEN_BOOK_FILE_FIELDS_H

#include "book/model/rounding.h"

/* Which of a position's optional fields follow. The common ones come first, to fit one byte. */
enum {
    HAS_SELFPLAY = 1 << 0,
    HAS_IMPORTED = 1 << 1,
    HAS_SEARCH = 1 << 2,
    HAS_OUTSIDE = 1 << 3,
    HAS_STARTS = 1 << 4,
    HAS_REPEATS = 1 << 5,
    HAS_PROOF_NODES = 1 << 6,
    HAS_PROOF = 1 << 7,
    HAS_COMMENT = 1 << 8,
    HAS_EFFORT = 1 << 9, /* greater than that of its own search */
    IS_VALUED_BY_PARENT = 1 << 10,
    ALL_FIELDS = (1 << 11) - 1,
};

enum {
    STATE_ENGINE = 1 << 0,
    STATE_IMPORT = 1 << 1,
    STATE_EXPANDED = 1 << 2,
    STATE_BASIS_SHIFT = 3,
    STATE_PROOF_SHIFT = 5,
    STATE_MAX = 127,
};

/* A value is stored as its difference from this, which is often 0. The scale is the format's own. */
static inline int likely_value(const BookPosition *position)
{
    int score = position->search.score;
    return value_pack(score == SCORE_NONE ? 0.5 : maths_sigmoid(score / 256.0));
}

#endif
