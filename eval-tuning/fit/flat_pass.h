/* engine/eval/flat.h in real numbers, forward and back. */
#ifndef TENGEN_EVAL_TUNING_FIT_FLAT_PASS_H
#define TENGEN_EVAL_TUNING_FIT_FLAT_PASS_H

#include "engine/eval/flat.h"
#include "eval-tuning/fit/pass_vectors.h"

#define CELL_LIMIT ((float)CELL_MAX / (1 << CELL_BITS))
#define INPUT_LIMIT ((float)INPUT_MAX / (1 << CELL_BITS))
#define HIDDEN_LIMIT ((float)HIDDEN_MAX / (1 << HIDDEN_BITS))

/* Objective.keep_alive's two additions to the gradient. Without them a lane can grow until it drives every
 * hidden unit to zero, and nothing would ever bring those back. */
#define REVIVAL_LEAK 0.005F
#define TOTAL_PULL 2e-5F
#define TOTAL_TYPICAL 4

typedef struct {
    float (*vectors)[LANES]; /* by cell, clamped; then their slopes */
    float totals[LANES], inputs[LANES], direction[LANES], total_slopes[LANES];
    float hidden[HIDDEN];
    Cell cells[CELL_SLOTS];
    int cell_count;
} FlatPass;

OPERATION FloatBits linear_among(int first_lane)
{
    FloatBits linear = { 0 };
    for (int lane = 0; lane < LINEAR_LANES && first_lane == 0; lane++)
        linear[lane] = -1;
    return linear;
}

OPERATION void flat_sum_cells(const Learner *learner, FlatPass *pass, int lanes)
{
    Floats totals[LANES / PER_VECTOR] = { 0 };
    for (int i = 0; i < pass->cell_count; i++) {
        Cell cell = pass->cells[i];
        EACH_VECTOR (lane, lanes) {
            Floats sum = row_sum(learner->model->numbers + lane, learner->input.rows[cell], LANES);
            Floats vector = clamped(sum, CELL_LIMIT);
            if (lane == 0)
                vector = where(linear_among(lane), sum) + where(~linear_among(lane), vector);
            FLOATS_AT(pass->vectors[cell] + lane) = vector;
            totals[lane / PER_VECTOR] += vector;
        }
    }
    memcpy(pass->totals, totals, sizeof totals);
}

static TARGET void flat_think(Learner *learner, FlatPass *pass)
{
    memcpy(pass->inputs, pass->totals, sizeof pass->inputs);
    clamp_all(pass->inputs, LANES, INPUT_LIMIT);
    memset(pass->inputs, 0, LINEAR_LANES * sizeof(float));
    layer_forward(learner, HEAD_HIDDEN, pass->inputs, pass->hidden);
    clamp_all(pass->hidden, HIDDEN, HIDDEN_LIMIT);
    learner->value +=
        dot(learner->model->sections[head_section(learner->input.turn, HEAD_VALUE)], pass->hidden, HIDDEN);
    layer_forward(learner, HEAD_POLICY, pass->hidden, pass->direction);
    memset(pass->direction, 0, LINEAR_LANES * sizeof(float));
}

static TARGET void flat_back_through_head(Learner *learner, FlatPass *pass)
{
    const ModelInput *input = &learner->input;
    int value = head_section(input->turn, HEAD_VALUE);
    bool keep_alive = learner->objective.keep_alive;
    float direction_slopes[LANES] = { 0 };
    float hidden_slopes[HIDDEN] = { 0 };
    for (int i = 0; i < input->candidate_count; i++)
        add_scaled(direction_slopes, pass->vectors[input->candidates[i]],
                   learner->logit_slopes[input->candidates[i]], LANES);
    memset(direction_slopes, 0, LINEAR_LANES * sizeof(float));
    layer_back(learner, HEAD_POLICY, pass->hidden, direction_slopes, hidden_slopes);
    add_scaled(learner->gradient.sections[value], pass->hidden, learner->value_slope, HIDDEN);
    add_scaled(hidden_slopes, learner->model->sections[value], learner->value_slope, HIDDEN);

    EACH_VECTOR (i, HIDDEN) {
        Floats slope = FLOATS_AT(hidden_slopes + i);
        Floats unit = FLOATS_AT(pass->hidden + i);
        FloatBits towards_range = ((unit <= 0) & (slope < 0)) | ((unit >= HIDDEN_LIMIT) & (slope > 0));
        FLOATS_AT(hidden_slopes + i) = through_clamp(slope, unit, HIDDEN_LIMIT) +
                                       where(towards_range, slope) * (keep_alive ? REVIVAL_LEAK : 0);
    }
    layer_back(learner, HEAD_HIDDEN, pass->inputs, hidden_slopes, pass->total_slopes);
    EACH_VECTOR (i, LANES) {
        Floats total = FLOATS_AT(pass->totals + i);
        FLOATS_AT(pass->total_slopes + i) = where(total < INPUT_LIMIT, FLOATS_AT(pass->total_slopes + i)) +
                                            (total - TOTAL_TYPICAL) * (keep_alive ? TOTAL_PULL : 0);
    }
    memset(pass->total_slopes, 0, LINEAR_LANES * sizeof(float));
}

OPERATION void flat_back_through_cells(Learner *learner, FlatPass *pass, int lanes)
{
    for (int i = 0; i < pass->cell_count; i++) {
        Cell cell = pass->cells[i];
        EACH_VECTOR (lane, lanes) {
            Floats vector = FLOATS_AT(pass->vectors[cell] + lane);
            FLOATS_AT(pass->vectors[cell] + lane) =
                where(((vector > 0) & (vector < CELL_LIMIT)) | linear_among(lane),
                      FLOATS_AT(pass->total_slopes + lane) +
                          learner->logit_slopes[cell] * FLOATS_AT(pass->direction + lane));
        }
    }
    float *gradient = learner->gradient.numbers;
    for (int i = 0, end = learner->input.use_count; i < end; i++) {
        RowUse use = learner->input.uses[i];
        EACH_VECTOR (lane, lanes)
            FLOATS_AT(gradient + (size_t)use.row * LANES + lane) += FLOATS_AT(pass->vectors[use.cell] + lane);
    }
}

/* A linear model needs only the first vector of lanes. */
OPERATION void flat_pass(Learner *learner, bool linear, bool learning)
{
    const ModelInput *input = &learner->input;
    const int lanes = linear ? PER_VECTOR : LANES;
    FlatPass pass = { .vectors = (float(*)[LANES])learner->scratch };
    pass.cell_count = cell_set_list(input->empty, pass.cells);
    flat_sum_cells(learner, &pass, lanes);
    learner->value = pass.totals[LANE_VALUE + input->turn];
    if (!linear)
        flat_think(learner, &pass);
    pass.direction[LANE_POLICY + input->turn] = 1;
    for (int i = 0; i < input->candidate_count; i++)
        learner->logits[i] = dot(pass.vectors[input->candidates[i]], pass.direction, lanes);

    learner_judge(learner, learning);
    if (!learning)
        return;
    if (!linear)
        flat_back_through_head(learner, &pass);
    pass.total_slopes[LANE_VALUE + input->turn] = learner->value_slope;
    flat_back_through_cells(learner, &pass, lanes);
}

#endif
