/* How patterns share what they learn. A pattern's row is the sum of a part for each colour's shape, a part
 * for the line as each colour sees it, and a remainder of its own. Weight decay shrinks the finer parts, so a
 * rare pattern stays close to the common ones that it resembles. */
#ifndef TENGEN_EVAL_TUNING_FIT_PARTS_H
#define TENGEN_EVAL_TUNING_FIT_PARTS_H

#include "eval-tuning/fit/model.h"

enum { PART_TABLES = 6, PARTS_A_ROW = 9 };

/* A row and one of its parts. As White sees it, a part has its lanes swapped in pairs, so it learns from
 * both. */
typedef struct {
    int row, part;
    Colour view;
} PartLink;

typedef struct {
    int count;
    int first_of_table[PART_TABLES + 1]; /* coarsest first; the last has a part for each row */
    PartLink *by_row;                    /* PARTS_A_ROW for each row but the bare one, which has none */
    PartLink *by_part;
    int *first_link;       /* of each part, in `by_part`, and then their end */
    float *rates, *decays; /* by part: shares of the fit's own */
} Parts;

Parts parts_create(int rows, GameKind game);
void parts_destroy(Parts *parts);

static inline const PartLink *parts_of_row(const Parts *parts, int row)
{
    return parts->by_row + (ptrdiff_t)(row - 1) * PARTS_A_ROW;
}

static inline void add_lanes(float *restrict sums, const float *restrict terms, int lanes, Colour view,
                             float scale)
{
    if (view == BLACK) {
#pragma omp simd
        for (int lane = 0; lane < lanes; lane++)
            sums[lane] += scale * terms[lane];
        return;
    }
    for (int lane = 0; lane < lanes; lane += 4) {
        sums[lane] += scale * terms[lane + 1];
        sums[lane + 1] += scale * terms[lane];
        sums[lane + 2] += scale * terms[lane + 3];
        sums[lane + 3] += scale * terms[lane + 2];
    }
}

/* Adds to `values`, a row for each part, until they make up `rows`, which are used up. */
void parts_split(const Parts *parts, int lanes, float *rows, float *values);

#endif
