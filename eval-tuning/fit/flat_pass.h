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

/* A point owes the sum of its `owed` and the board's. */
typedef struct {
    struct {
        float vector[LANES], owed[LANES];
    } points[CELL_SLOTS];
    float totals[LANES], owed[LANES];
} FlatBoard;

_Static_assert(sizeof(FlatBoard) <= sizeof(float) * LANES * CARRIED_A_LANE, "a learner must have room");

typedef struct {
    FlatBoard *board;
    float inputs[LANES], direction[LANES], total_slopes[LANES];
    float hidden[HIDDEN];
} FlatPass;

OPERATION FloatBits linear_among(int first_lane)
{
    FloatBits linear = { 0 };
    for (int lane = 0; lane < LINEAR_LANES && first_lane == 0; lane++)
        linear[lane] = -1;
    return linear;
}

OPERATION bool is_empty_point(PointRows rows)
{
    return rows.of[0] < PATTERN_COUNT;
}

OPERATION void flat_settle(Learner *learner, const FlatBoard *board, Cell cell, PointRows rows, int lanes)
{
    if (!is_empty_point(rows))
        return;
    float slopes[LANES];
    EACH_VECTOR (lane, lanes) {
        Floats vector = FLOATS_AT(board->points[cell].vector + lane);
        FLOATS_AT(slopes + lane) =
            where(((vector > 0) & (vector < CELL_LIMIT)) | linear_among(lane),
                  FLOATS_AT(board->points[cell].owed + lane) + FLOATS_AT(board->owed + lane));
    }
    add_to_rows(learner, rows, LANES, slopes, lanes);
}

OPERATION void flat_update(Learner *learner, FlatBoard *board, int lanes, bool learning)
{
    const float *table = learner->model->numbers;
    CELL_SET_FOR_EACH (cell, learner->input.changed) {
        if (learning)
            flat_settle(learner, board, cell, learner->input.old_rows[cell], lanes);
        PointRows rows = learner->input.rows[cell];
        EACH_VECTOR (lane, lanes) {
            Floats sum = is_empty_point(rows) ? row_sum(table + lane, rows, LANES) : (Floats){ 0 };
            Floats vector = clamped(sum, CELL_LIMIT);
            if (lane == 0)
                vector = where(linear_among(lane), sum) + where(~linear_among(lane), vector);
            FLOATS_AT(board->totals + lane) += vector - FLOATS_AT(board->points[cell].vector + lane);
            FLOATS_AT(board->points[cell].vector + lane) = vector;
            FLOATS_AT(board->points[cell].owed + lane) = -FLOATS_AT(board->owed + lane);
        }
    }
}

static TARGET void flat_think(Learner *learner, FlatPass *pass)
{
    memcpy(pass->inputs, pass->board->totals, sizeof pass->inputs);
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
        add_scaled(direction_slopes, pass->board->points[input->candidates[i]].vector,
                   learner->logit_slopes[i], LANES);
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
        Floats total = FLOATS_AT(pass->board->totals + i);
        FLOATS_AT(pass->total_slopes + i) = where(total < INPUT_LIMIT, FLOATS_AT(pass->total_slopes + i)) +
                                            (total - TOTAL_TYPICAL) * (keep_alive ? TOTAL_PULL : 0);
    }
    memset(pass->total_slopes, 0, LINEAR_LANES * sizeof(float));
}

/* A linear model needs only the first vector of lanes. */
OPERATION void flat_pass(Learner *learner, bool linear, PassTask task)
{
    const ModelInput *input = &learner->input;
    const int lanes = linear ? PER_VECTOR : LANES;
    FlatBoard *board = (FlatBoard *)learner->carried;
    if (task == PASS_SETTLE_ALL) {
        CELL_SET_FOR_EACH (cell, input->empty)
            flat_settle(learner, board, cell, input->rows[cell], lanes);
        return;
    }
    FlatPass pass = { .board = board };
    flat_update(learner, board, lanes, task == PASS_LEARN);
    learner->value = board->totals[LANE_VALUE + input->turn];
    if (!linear)
        flat_think(learner, &pass);
    pass.direction[LANE_POLICY + input->turn] = 1;
    for (int i = 0; i < input->candidate_count; i++)
        learner->logits[i] = dot(board->points[input->candidates[i]].vector, pass.direction, lanes);

    learner_judge(learner, task == PASS_LEARN);
    if (task != PASS_LEARN)
        return;
    if (!linear)
        flat_back_through_head(learner, &pass);
    pass.total_slopes[LANE_VALUE + input->turn] = learner->value_slope;
    add_scaled(board->owed, pass.total_slopes, 1, lanes);
    for (int i = 0; i < input->candidate_count; i++)
        add_scaled(board->points[input->candidates[i]].owed, pass.direction, learner->logit_slopes[i], lanes);
}

#endif
