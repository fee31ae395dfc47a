/* engine/eval/spatial.h in real numbers, forward and back. Lanes do not meet before the head, so each vector
 * of them crosses the board by itself, which keeps the work in the first-level cache. */
#ifndef TENGEN_EVAL_TUNING_FIT_SPATIAL_PASS_H
#define TENGEN_EVAL_TUNING_FIT_SPATIAL_PASS_H

#include "engine/eval/spatial.h"
#include "eval-tuning/fit/pass_vectors.h"

#define ROOT_LIMIT ((float)ROOT_MAX / (1 << UNIT_BITS))
#define FEATURE_LIMIT ((float)FEATURE_MAX / (1 << UNIT_BITS))
#define UNIT_LIMIT ((float)INT16_MAX / (1 << UNIT_BITS))
#define POOL_SHARE (1.0F / (1 << POOL_SHIFT))

enum { PLANE_VECTORS = CELL_SLOTS + 2 * SPILL };

typedef struct {
    int width;
    float regions[REGIONS][LANES_MAX];
    float corners[CORNERS][LANES_MAX];
    float corner_units[CORNERS][REGION_UNITS];
    float units[LANES_MAX + LAYER_UNITS];
    float direction[LANES_MAX];
    float region_slopes[REGIONS][LANES_MAX];
} SpatialPass;

/* A vector for each cell, with zeros off the board. The first is shared; then each vector of lanes has one.
 */
OPERATION Floats *plane(const Learner *learner, int index)
{
    return (Floats *)learner->scratch + index * PLANE_VECTORS + SPILL;
}

/* Features are kept as their roots. */
OPERATION Floats *lane_plane(const Learner *learner, int lane)
{
    return plane(learner, 1 + lane / PER_VECTOR);
}

OPERATION Floats straight_sum(const Floats *at)
{
    return (at[-1] + at[1]) + (at[-CELL_STRIDE] + at[CELL_STRIDE]);
}

OPERATION Floats diagonal_sum(const Floats *at)
{
    return (at[-CELL_STRIDE - 1] + at[-CELL_STRIDE + 1]) + (at[CELL_STRIDE - 1] + at[CELL_STRIDE + 1]);
}

/* A strip is one row of a region. */
enum { STRIPS = BOARD_POINTS / REGION_SIDE };

OPERATION int strip_start(int strip)
{
    return strip / REGIONS_ACROSS * CELL_STRIDE + strip % REGIONS_ACROSS * REGION_SIDE;
}

OPERATION int strip_region(int strip)
{
    return strip / BOARD_SIZE * REGIONS_ACROSS + strip % REGIONS_ACROSS;
}

#define ALONG_STRIP                                                                                          \
    _Pragma("GCC unroll 5") for (int cell = strip_start(strip), n = 0; n < REGION_SIDE; n++, cell++)

OPERATION void cross_board(const Learner *learner, SpatialPass *pass, int width, int lane)
{
    const Model *model = learner->model;
    const float *table = model->numbers + lane;
    const Floats root_bias = FLOATS_AT(model->sections[SECTION_POINT_BIAS] + lane);
    const Floats own_bias = FLOATS_AT(model->sections[SECTION_POINT_BIAS] + width + lane);
    const Floats straight = FLOATS_AT(model->sections[SECTION_CONVOLUTION] + lane);
    const Floats diagonal = FLOATS_AT(model->sections[SECTION_CONVOLUTION] + width + lane);
    Floats *features = plane(learner, 0);
    Floats *roots = lane_plane(learner, lane);
    Floats *sums = lane_plane(learner, width + lane);
    for (int strip = 0; strip < STRIPS; strip++) {
        Floats total = { 0 };
        ALONG_STRIP
        {
            Floats root =
                clamped(root_bias + row_sum(table, learner->input.rows[cell], 2 * (size_t)width), ROOT_LIMIT);
            Floats own = own_bias + row_sum(table + width, learner->input.rows[cell], 2 * (size_t)width);
            roots[cell] = root;
            sums[cell] = own;
            total += features[cell] = root * root * 0.5F;
        }
        FLOATS_AT(pass->regions[strip_region(strip)] + lane) += total;
    }
    for (int strip = 0; strip < STRIPS; strip++) {
        Floats total = { 0 };
        ALONG_STRIP
        total += sums[cell] = clamped(sums[cell] + straight * straight_sum(features + cell) +
                                          diagonal * diagonal_sum(features + cell),
                                      FEATURE_LIMIT);
        FLOATS_AT(pass->regions[strip_region(strip)] + width + lane) += total;
    }
}

OPERATION int region_of_corner(int corner, int index)
{
    return corner_region(corner) + corner_region(index);
}

static TARGET void spatial_think(Learner *learner, SpatialPass *pass)
{
    int lanes = 2 * pass->width;
    float *hidden = pass->units + lanes + REGION_UNITS;
    for (int region = 0; region < REGIONS; region++)
        add_scaled(pass->units, pass->regions[region], POOL_SHARE, lanes);
    for (int corner = 0; corner < CORNERS; corner++) {
        for (int i = 0; i < CORNERS; i++)
            add_scaled(pass->corners[corner], pass->regions[region_of_corner(corner, i)], POOL_SHARE, lanes);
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

OPERATION void rate_candidates(Learner *learner, const SpatialPass *pass, int width)
{
    for (int i = 0; i < learner->input.candidate_count; i++) {
        Cell cell = learner->input.candidates[i];
        Floats logit = { 0 };
        EACH_VECTOR (lane, width) {
            Floats root = lane_plane(learner, lane)[cell];
            logit += root * root * 0.5F * FLOATS_AT(pass->direction + lane) +
                     lane_plane(learner, width + lane)[cell] * FLOATS_AT(pass->direction + width + lane);
        }
        learner->logits[i] = total_of(logit);
    }
}

static TARGET void find_direction_slopes(const Learner *learner, int width, float *slopes)
{
    for (int lane = 0; lane < width; lane += PER_VECTOR) {
        Floats of_features = { 0 };
        Floats of_sums = { 0 };
        for (int i = 0; i < learner->input.candidate_count; i++) {
            Cell cell = learner->input.candidates[i];
            Floats root = lane_plane(learner, lane)[cell];
            of_features += learner->logit_slopes[cell] * root * root;
            of_sums += learner->logit_slopes[cell] * lane_plane(learner, width + lane)[cell];
        }
        FLOATS_AT(slopes + lane) = of_features * 0.5F;
        FLOATS_AT(slopes + width + lane) = of_sums;
    }
}

OPERATION void back_through_clamps(float *slopes, const float *units, int count)
{
    EACH_VECTOR (i, count)
        FLOATS_AT(slopes + i) = through_clamp(FLOATS_AT(slopes + i), FLOATS_AT(units + i), UNIT_LIMIT);
}

static TARGET void spatial_back_through_head(Learner *learner, SpatialPass *pass)
{
    int lanes = 2 * pass->width;
    int hidden = lanes + REGION_UNITS;
    int second = hidden + HIDDEN_UNITS;
    int value = head_section(learner->input.turn, HEAD_VALUE);
    float slopes[LANES_MAX + LAYER_UNITS] = { 0 };
    float direction_slopes[LANES_MAX];
    add_scaled(learner->gradient.sections[value], pass->units, learner->value_slope, lanes + LAYER_UNITS);
    add_scaled(slopes, learner->model->sections[value], learner->value_slope, lanes + LAYER_UNITS);
    find_direction_slopes(learner, pass->width, direction_slopes);
    layer_back(learner, HEAD_POLICY, pass->units + hidden, direction_slopes, slopes + hidden);
    back_through_clamps(slopes + second, pass->units + second, SECOND_UNITS);
    layer_back(learner, HEAD_SECOND, pass->units + hidden, slopes + second, slopes + hidden);
    back_through_clamps(slopes + hidden, pass->units + hidden, HIDDEN_UNITS);
    layer_back(learner, HEAD_HIDDEN, pass->units, slopes + hidden, slopes);
    back_through_clamps(slopes, pass->units, hidden);

    for (int region = 0; region < REGIONS; region++)
        add_scaled(pass->region_slopes[region], slopes, POOL_SHARE, lanes);
    for (int corner = 0; corner < CORNERS; corner++) {
        float unit_slopes[REGION_UNITS];
        float corner_slopes[LANES_MAX] = { 0 };
        memcpy(unit_slopes, slopes + lanes, sizeof unit_slopes);
        back_through_clamps(unit_slopes, pass->corner_units[corner], REGION_UNITS);
        layer_back(learner, HEAD_REGION, pass->corners[corner], unit_slopes, corner_slopes);
        back_through_clamps(corner_slopes, pass->corners[corner], lanes);
        for (int i = 0; i < CORNERS; i++)
            add_scaled(pass->region_slopes[region_of_corner(corner, i)], corner_slopes, POOL_SHARE, lanes);
    }
}

/* Turns the lanes' two planes into their slopes. */
OPERATION void cross_board_back(Learner *learner, const SpatialPass *pass, int width, int lane)
{
    const float *convolution = learner->model->sections[SECTION_CONVOLUTION] + lane;
    const Floats straight = FLOATS_AT(convolution);
    const Floats diagonal = FLOATS_AT(convolution + width);
    Floats *roots = lane_plane(learner, lane);
    Floats *sums = lane_plane(learner, width + lane);
    Floats own_bias = { 0 };
    Floats root_bias = { 0 };
    Floats twice_straight = { 0 };
    Floats twice_diagonal = { 0 };
    for (int strip = 0; strip < STRIPS; strip++) {
        Floats pooled = FLOATS_AT(pass->region_slopes[strip_region(strip)] + width + lane);
        Floats direction = FLOATS_AT(pass->direction + width + lane);
        ALONG_STRIP
        own_bias += sums[cell] =
            through_clamp(pooled + learner->logit_slopes[cell] * direction, sums[cell], FEATURE_LIMIT);
    }
    for (int strip = 0; strip < STRIPS; strip++) {
        Floats pooled = FLOATS_AT(pass->region_slopes[strip_region(strip)] + lane);
        Floats direction = FLOATS_AT(pass->direction + lane);
        ALONG_STRIP
        {
            Floats root = roots[cell];
            Floats beside = straight_sum(sums + cell);
            Floats across = diagonal_sum(sums + cell);
            Floats slope =
                pooled + learner->logit_slopes[cell] * direction + straight * beside + diagonal * across;
            twice_straight += beside * (root * root);
            twice_diagonal += across * (root * root);
            root_bias += roots[cell] = where(root < ROOT_LIMIT, slope * root);
        }
    }
    Model *gradient = &learner->gradient;
    FLOATS_AT(gradient->sections[SECTION_POINT_BIAS] + lane) += root_bias;
    FLOATS_AT(gradient->sections[SECTION_POINT_BIAS] + width + lane) += own_bias;
    FLOATS_AT(gradient->sections[SECTION_CONVOLUTION] + lane) += twice_straight * 0.5F;
    FLOATS_AT(gradient->sections[SECTION_CONVOLUTION] + width + lane) += twice_diagonal * 0.5F;
}

/* Whole rows at once, so that each of their cache lines is fetched once. */
OPERATION void add_slopes_to_rows(Learner *learner, int width)
{
    const Floats *slopes = lane_plane(learner, 0);
    float *table = learner->gradient.numbers;
    for (int i = 0, end = learner->input.use_count; i < end; i++) {
        RowUse use = learner->input.uses[i];
        float *row = table + (size_t)use.row * 2 * (size_t)width;
        EACH_VECTOR (lane, 2 * width)
            FLOATS_AT(row + lane) += slopes[lane / PER_VECTOR * PLANE_VECTORS + use.cell];
    }
}

OPERATION void spatial_pass(Learner *learner, int width, bool learning)
{
    SpatialPass pass = { .width = width };
    for (int lane = 0; lane < width; lane += PER_VECTOR)
        cross_board(learner, &pass, width, lane);
    spatial_think(learner, &pass);
    rate_candidates(learner, &pass, width);
    learner_judge(learner, learning);
    if (!learning)
        return;
    spatial_back_through_head(learner, &pass);
    for (int lane = width - PER_VECTOR; lane >= 0; lane -= PER_VECTOR)
        cross_board_back(learner, &pass, width, lane);
    add_slopes_to_rows(learner, width);
}

#endif
