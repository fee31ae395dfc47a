/* The head of engine/eval/spatial.h in real numbers, forward and back. */
#ifndef TENGEN_EVAL_TUNING_FIT_SPATIAL_PASS_H
#define TENGEN_EVAL_TUNING_FIT_SPATIAL_PASS_H

#include "eval-tuning/fit/spatial_points.h"

#define UNIT_LIMIT ((float)INT16_MAX / (1 << UNIT_BITS))
#define POOL_SHARE (1.0F / (1 << POOL_SHIFT))

typedef struct {
    float corners[CORNERS][LANES_MAX];
    float corner_units[CORNERS][REGION_UNITS];
    float units[LANES_MAX + LAYER_UNITS];
    float direction[LANES_MAX];
} SpatialPass;

OPERATION int region_of_corner(int corner, int index)
{
    return corner_region(corner) + corner_region(index);
}

OPERATION void spatial_think(Learner *learner, SpatialPass *pass, SpatialBoard board)
{
    int lanes = 2 * board.width;
    float *hidden = pass->units + lanes + REGION_UNITS;
    for (int region = 0; region < REGIONS; region++)
        add_scaled(pass->units, board.regions + region * lanes, POOL_SHARE, lanes);
    for (int corner = 0; corner < CORNERS; corner++) {
        for (int i = 0; i < CORNERS; i++)
            add_scaled(pass->corners[corner], board.regions + region_of_corner(corner, i) * lanes, POOL_SHARE,
                       lanes);
        clamp_all(pass->corners[corner], lanes, UNIT_LIMIT);
        layer_forward(learner, HEAD_REGION, pass->corners[corner], pass->corner_units[corner]);
        clamp_all(pass->corner_units[corner], REGION_UNITS, UNIT_LIMIT);
        add_scaled(pass->units + lanes, pass->corner_units[corner], 1, REGION_UNITS);
    }
    clamp_all(pass->units, lanes + REGION_UNITS, UNIT_LIMIT);
    layer_forward(learner, HEAD_HIDDEN, pass->units, hidden);
    clamp_all(hidden, HIDDEN_UNITS, UNIT_LIMIT);
    layer_forward(learner, HEAD_SECOND, hidden, hidden + HIDDEN_UNITS);
    clamp_all(hidden + HIDDEN_UNITS, SECOND_UNITS, UNIT_LIMIT);
    learner->value = dot(learner->model->sections[head_section(learner->input.turn, HEAD_VALUE)], pass->units,
                         lanes + LAYER_UNITS);
    layer_forward(learner, HEAD_POLICY, hidden, pass->direction);
}

/* Gives the direction its slopes, and adds to what the candidates owe. */
OPERATION void back_through_candidates(const Learner *learner, SpatialBoard board, int lanes,
                                       const float *direction, float *slopes)
{
    for (int first = 0; first < lanes; first += LAYER_STEP) {
        Floats totals[LAYER_STEP / PER_VECTOR] = { 0 };
        for (int i = 0; i < learner->input.candidate_count; i++) {
            Cell cell = learner->input.candidates[i];
            float slope = learner->logit_slopes[i];
            EACH_VECTOR (lane, LAYER_STEP)
                totals[lane / PER_VECTOR] +=
                    slope * FLOATS_AT(half_of(board, cell, HALF_FEATURE) + first + lane);
            add_scaled(half_of(board, cell, HALF_OWED_FEATURE) + first, direction + first, slope, LAYER_STEP);
        }
        EACH_VECTOR (lane, LAYER_STEP)
            FLOATS_AT(slopes + first + lane) = totals[lane / PER_VECTOR];
    }
}

OPERATION void back_through_clamps(float *slopes, const float *units, int count)
{
    EACH_VECTOR (i, count)
        FLOATS_AT(slopes + i) = through_clamp(FLOATS_AT(slopes + i), FLOATS_AT(units + i), UNIT_LIMIT);
}

OPERATION void spatial_back_through_head(Learner *learner, SpatialPass *pass, SpatialBoard board)
{
    int lanes = 2 * board.width;
    int hidden = lanes + REGION_UNITS;
    int second = hidden + HIDDEN_UNITS;
    int value = head_section(learner->input.turn, HEAD_VALUE);
    float slopes[LANES_MAX + LAYER_UNITS] = { 0 };
    float direction_slopes[LANES_MAX];
    add_scaled(learner->gradient.sections[value], pass->units, learner->value_slope, lanes + LAYER_UNITS);
    add_scaled(slopes, learner->model->sections[value], learner->value_slope, lanes + LAYER_UNITS);
    back_through_candidates(learner, board, lanes, pass->direction, direction_slopes);
    layer_back(learner, HEAD_POLICY, pass->units + hidden, direction_slopes, slopes + hidden);
    back_through_clamps(slopes + second, pass->units + second, SECOND_UNITS);
    layer_back(learner, HEAD_SECOND, pass->units + hidden, slopes + second, slopes + hidden);
    back_through_clamps(slopes + hidden, pass->units + hidden, HIDDEN_UNITS);
    layer_back(learner, HEAD_HIDDEN, pass->units, slopes + hidden, slopes);
    back_through_clamps(slopes, pass->units, hidden);

    for (int region = 0; region < REGIONS; region++)
        add_scaled(board.owed + region * lanes, slopes, POOL_SHARE, lanes);
    for (int corner = 0; corner < CORNERS; corner++) {
        float unit_slopes[REGION_UNITS];
        float corner_slopes[LANES_MAX] = { 0 };
        memcpy(unit_slopes, slopes + lanes, sizeof unit_slopes);
        back_through_clamps(unit_slopes, pass->corner_units[corner], REGION_UNITS);
        layer_back(learner, HEAD_REGION, pass->corners[corner], unit_slopes, corner_slopes);
        back_through_clamps(corner_slopes, pass->corners[corner], lanes);
        for (int i = 0; i < CORNERS; i++)
            add_scaled(board.owed + region_of_corner(corner, i) * lanes, corner_slopes, POOL_SHARE, lanes);
    }
}

OPERATION void spatial_pass(Learner *learner, int width, PassTask task)
{
    const SpatialBoard board = spatial_board(learner, width);
    if (task == PASS_SETTLE_ALL) {
        spatial_settle_all(learner, board);
        return;
    }
    SpatialPass pass = { 0 };
    spatial_update(learner, board, task == PASS_LEARN);
    spatial_think(learner, &pass, board);
    for (int i = 0; i < learner->input.candidate_count; i++)
        learner->logits[i] =
            dot(half_of(board, learner->input.candidates[i], HALF_FEATURE), pass.direction, 2 * width);
    learner_judge(learner, task == PASS_LEARN);
    if (task == PASS_LEARN)
        spatial_back_through_head(learner, &pass, board);
}

#endif
