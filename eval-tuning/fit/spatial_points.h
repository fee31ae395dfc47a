/* The points of engine/eval/spatial.h in real numbers: what a move does to them, and the slopes they owe. */
#ifndef TENGEN_EVAL_TUNING_FIT_SPATIAL_POINTS_H
#define TENGEN_EVAL_TUNING_FIT_SPATIAL_POINTS_H

#include "engine/eval/spatial_changes.h"
#include "eval-tuning/fit/pass_vectors.h"

#define ROOT_LIMIT ((float)ROOT_MAX / (1 << UNIT_BITS))
#define FEATURE_LIMIT ((float)FEATURE_MAX / (1 << UNIT_BITS))

/* Each has half of a point's lanes. A name ending in SUM follows its FEATURE, as the lanes do. */
typedef enum {
    HALF_FEATURE,
    HALF_SUM, /* clamped */
    /* The point owes these, and its region's. */
    HALF_OWED_FEATURE,
    HALF_OWED_SUM,
    HALF_ROOT,
    HALF_OWN,         /* its rows' share of the convolution */
    HALF_CONVOLUTION, /* the sum before the clamp */
    HALF_SLOPES,      /* the convolution's, added up over the examples; zero off the board */
    HALF_SETTLED,     /* what those were when the point last changed */
    POINT_HALVES,
} PointHalf;

typedef struct {
    int width;
    float *regions, *owed; /* all the lanes of each region */
    float *points;
} SpatialBoard;

_Static_assert(4 * REGIONS + POINT_HALVES * (CELL_SLOTS + 2 * SPILL) <= 2 * CARRIED_A_LANE,
               "a learner must have room");

OPERATION SpatialBoard spatial_board(const Learner *learner, int width)
{
    float *owed = learner->carried + REGIONS * 2 * width;
    return (SpatialBoard){ width, learner->carried, owed,
                           owed + (REGIONS * 2 + SPILL * POINT_HALVES) * width };
}

OPERATION float *half_of(SpatialBoard board, int cell, PointHalf half)
{
    return board.points + (cell * POINT_HALVES + (int)half) * board.width;
}

#define POINT(half) FLOATS_AT(half_of(board, cell, half) + lane)

OPERATION int region_start(SpatialBoard board, Cell cell)
{
    return REGION_OF[cell] * 2 * board.width;
}

/* Takes what the cells' sums owe through the clamp, before any of them changes. */
OPERATION void settle_sums(SpatialBoard board, CellSet cells)
{
    CELL_SET_FOR_EACH (cell, cells) {
        EACH_VECTOR (lane, board.width) {
            Floats of_region = FLOATS_AT(board.owed + region_start(board, cell) + board.width + lane);
            POINT(HALF_SLOPES) +=
                through_clamp(POINT(HALF_OWED_SUM) + of_region, POINT(HALF_SUM), FEATURE_LIMIT);
            POINT(HALF_OWED_SUM) = -of_region;
        }
    }
}

OPERATION Floats slopes_around(SpatialBoard board, int cell, int lane, int first, int second)
{
    const float *at = half_of(board, cell, HALF_SLOPES) + lane;
    int step = POINT_HALVES * board.width;
    return (FLOATS_AT(at - first * step) + FLOATS_AT(at + first * step)) +
           (FLOATS_AT(at - second * step) + FLOATS_AT(at + second * step));
}

/* The point's `rows` and feature give way to `features`. The sums around it must be settled.
 * The neighbours' slopes only add up, so a feature's share of them is the total at its end less that at its
 * beginning. */
OPERATION void settle_point(Learner *learner, SpatialBoard board, Cell cell, PointRows rows,
                            const float *features)
{
    const int width = board.width;
    const float *weights = learner->model->sections[SECTION_CONVOLUTION];
    float *weight_slopes = learner->gradient.sections[SECTION_CONVOLUTION];
    float slopes[LANES_MAX];
    EACH_VECTOR (lane, width) {
        Floats beside = slopes_around(board, cell, lane, 1, CELL_STRIDE);
        Floats across = slopes_around(board, cell, lane, CELL_STRIDE - 1, CELL_STRIDE + 1);
        Floats shared = FLOATS_AT(board.owed + region_start(board, cell) + lane) +
                        FLOATS_AT(weights + lane) * beside + FLOATS_AT(weights + width + lane) * across;
        Floats fall = POINT(HALF_FEATURE) - FLOATS_AT(features + lane);
        FLOATS_AT(weight_slopes + lane) += beside * fall;
        FLOATS_AT(weight_slopes + width + lane) += across * fall;
        FLOATS_AT(slopes + lane) =
            where(POINT(HALF_ROOT) < ROOT_LIMIT, (POINT(HALF_OWED_FEATURE) + shared) * POINT(HALF_ROOT));
        FLOATS_AT(slopes + width + lane) = POINT(HALF_SLOPES) - POINT(HALF_SETTLED);
        POINT(HALF_OWED_FEATURE) = -shared;
        POINT(HALF_SETTLED) = POINT(HALF_SLOPES);
    }
    add_scaled(learner->gradient.sections[SECTION_POINT_BIAS], slopes, 1, 2 * width);
    add_to_rows(learner, rows, 2 * (size_t)width, slopes, 2 * width);
}

OPERATION void change_point(Learner *learner, SpatialBoard board, Cell cell, bool learning)
{
    const int width = board.width;
    const Model *model = learner->model;
    float inputs[LANES_MAX];
    float features[WIDTH_LARGE];
    EACH_VECTOR (lane, 2 * width)
        FLOATS_AT(inputs + lane) =
            FLOATS_AT(model->sections[SECTION_POINT_BIAS] + lane) +
            row_sum(model->numbers + lane, learner->input.rows[cell], 2 * (size_t)width);
    EACH_VECTOR (lane, width) {
        Floats root = FLOATS_AT(inputs + lane) = clamped(FLOATS_AT(inputs + lane), ROOT_LIMIT);
        FLOATS_AT(features + lane) = root * root * 0.5F;
    }
    if (learning)
        settle_point(learner, board, cell, learner->input.old_rows[cell], features);

    const float *weights = model->sections[SECTION_CONVOLUTION];
    EACH_VECTOR (lane, width) {
        Floats rise = FLOATS_AT(features + lane) - POINT(HALF_FEATURE);
        const Floats rises[] = { FLOATS_AT(inputs + width + lane) - POINT(HALF_OWN),
                                 rise * FLOATS_AT(weights + lane), rise * FLOATS_AT(weights + width + lane) };
#pragma GCC unroll 9
        for (int i = 0; i < 9; i++)
            FLOATS_AT(half_of(board, cell + (i / 3 - 1) * CELL_STRIDE + i % 3 - 1, HALF_CONVOLUTION) +
                      lane) += rises[(i / 3 != 1) + (i % 3 != 1)];
        FLOATS_AT(board.regions + region_start(board, cell) + lane) += rise;
        POINT(HALF_FEATURE) = FLOATS_AT(features + lane);
        POINT(HALF_ROOT) = FLOATS_AT(inputs + lane);
        POINT(HALF_OWN) = FLOATS_AT(inputs + width + lane);
    }
}

OPERATION void spatial_update(Learner *learner, SpatialBoard board, bool learning)
{
    CellSet reached = with_neighbours(learner->input.changed);
    if (learning)
        settle_sums(board, reached);
    CELL_SET_FOR_EACH (cell, learner->input.changed)
        change_point(learner, board, cell, learning);
    CELL_SET_FOR_EACH (cell, reached) {
        EACH_VECTOR (lane, board.width) {
            Floats sum = clamped(POINT(HALF_CONVOLUTION), FEATURE_LIMIT);
            FLOATS_AT(board.regions + region_start(board, cell) + board.width + lane) +=
                sum - POINT(HALF_SUM);
            POINT(HALF_SUM) = sum;
        }
    }
}

OPERATION void spatial_settle_all(Learner *learner, SpatialBoard board)
{
    static const float NO_FEATURES[WIDTH_LARGE];
    settle_sums(board, cell_set_whole_board());
    CELL_SET_FOR_EACH (cell, cell_set_whole_board())
        settle_point(learner, board, cell, learner->input.rows[cell], NO_FEATURES);
}

#undef POINT

#endif
