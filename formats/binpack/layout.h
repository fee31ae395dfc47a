/* The layout of binpack, the training data of Rapfi and c-gomoku-cli. Games follow one another:
 * a header, the opening's points, then for each later move one record or more of a point and a score. */
#ifndef TENGEN_FORMATS_BINPACK_LAYOUT_H
#define TENGEN_FORMATS_BINPACK_LAYOUT_H

#include <stdlib.h>

#include "engine/eval/score.h"

enum { BINPACK_HEADER_BYTES = 8, BINPACK_POINT_BYTES = 2, BINPACK_RECORD_BYTES = 4 };

/* Where each field starts, in the header's first word and then its second. */
enum {
    BINPACK_RULE_SHIFT = 5,
    BINPACK_RESULT_SHIFT = 8,
    BINPACK_PLIES_SHIFT = 12,
    BINPACK_OPENING_SHIFT = 22,
    BINPACK_RECORDS_SHIFT = 14,
};

enum { BINPACK_FREESTYLE = 0, BINPACK_STANDARD = 1, BINPACK_RENJU = 4 };

/* For the side to move after the opening. */
enum { BINPACK_LOSS, BINPACK_DRAW, BINPACK_WIN };

/* A record's flags; its point, 32x + row from the top, lies above them. */
enum {
    BINPACK_FIRST = 1,
    BINPACK_LAST = 2,
    BINPACK_NO_SCORE = 4,
    BINPACK_PASS = 8,
    BINPACK_RESERVED = 48,
    BINPACK_POINT_SHIFT = 6,
    BINPACK_COLUMN_STRIDE = 32,
};

/* Rapfi's files hold this many times the log-odds, and write wins as we do. */
enum { RAPFI_SCORE_SCALE = 200 };

static inline int score_rescale(int score, int from, int to)
{
    if (score_is_decisive(score))
        return score < -SCORE_WIN ? -SCORE_WIN : score > SCORE_WIN ? SCORE_WIN : score;
    int size = (abs(score) * to + from / 2) / from;
    size = size < SCORE_WIN_MIN ? size : SCORE_WIN_MIN - 1;
    return score < 0 ? -size : size;
}

#endif
