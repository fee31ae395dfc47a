#include "eval-tuning/fit/model.h"

#include <string.h>

#include "base/maths.h"
#include "engine/search/tactics.h"

#define LN_2 0.69314718F
#define CELL_LIMIT ((float)CELL_MAX / (1 << CELL_BITS))
#define INPUT_LIMIT ((float)INPUT_MAX / (1 << CELL_BITS))
#define HIDDEN_LIMIT ((float)HIDDEN_MAX / (1 << HIDDEN_BITS))

/* Objective.keep_alive's two additions to the gradient. Without them a lane can grow until it drives every
 * hidden unit to zero, and nothing would ever bring those back. */
#define REVIVAL_LEAK 0.005F
#define TOTAL_PULL 2e-5F
#define TOTAL_TYPICAL 4

/* Compiles a function, and all that it calls, once more for wider vectors. */
#if defined(__x86_64__)
#define WITH_AVX2 __attribute__((target("avx2"), flatten))
#else
#define WITH_AVX2
#endif

/* Eight numbers at once, over arrays whose length is a multiple of eight. */
typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t FloatBits __attribute__((vector_size(32)));
#define FLOATS_AT(pointer) (*(Floats *)(pointer))
// NOLINTNEXTLINE(bugprone-macro-parentheses): `index` names a variable
#define EACH_EIGHT(index, count) _Pragma("GCC unroll 8") for (int index = 0; (index) < (count); (index) += 8)

/* One example on its way forward and back. A name ending in `slope` is the loss's derivative by that. */
typedef struct {
    _Alignas(32) float vectors[CELL_SLOTS][LANES]; /* by cell, clamped */
    float floors[LANES], ceilings[LANES];
    float totals[LANES], inputs[LANES], direction[LANES];
    float total_slopes[LANES];
    float hidden[HIDDEN];
    float logit_slopes[CELL_SLOTS]; /* by cell */
    float logits[CELL_SLOTS];       /* by candidate */
    float value, value_slope;
    Cell cells[CELL_SLOTS], candidates[CELL_SLOTS];
    int cell_count, candidate_count;
    const Board *board;
    Colour turn;
} Pass;

static float clamped(float x, float low, float high)
{
    x = x > low ? x : low;
    return x < high ? x : high;
}

static void add_scaled(float *sums, const float *terms, float scale, int count)
{
    EACH_EIGHT (i, count)
        FLOATS_AT(sums + i) += scale * FLOATS_AT(terms + i);
}

static float dot(const float *a, const float *b, int count)
{
    Floats sums = { 0 };
    EACH_EIGHT (i, count)
        sums += FLOATS_AT(a + i) * FLOATS_AT(b + i);
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/* 2^x for x up to 0, by the Taylor series around the nearest whole power. */
static float power_of_two(float x)
{
    x = x > -60 ? x : -60;
    int32_t whole = (int32_t)(x - 0.5F);
    float r = (x - (float)whole) * LN_2;
    float series = 1 + r * (1 + r * (1 / 2.F + r * (1 / 6.F + r * (1 / 24.F + r * (1 / 120.F + r / 720)))));
    int32_t bits = (whole + 127) * (1 << 23);
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale * series;
}

static void sum_cells(const Model *model, Pass *pass)
{
    float totals[LANES] = { 0 };
    for (int lane = 0; lane < LANES; lane++) {
        pass->floors[lane] = lane < LINEAR_LANES ? -1e9F : 0;
        pass->ceilings[lane] = lane < LINEAR_LANES ? 1e9F : CELL_LIMIT;
    }
    for (int i = 0; i < pass->cell_count; i++) {
        const Pattern *patterns = board_patterns(pass->board, pass->cells[i]);
        const float *a = model->patterns[patterns[0]];
        const float *b = model->patterns[patterns[1]];
        const float *c = model->patterns[patterns[2]];
        const float *d = model->patterns[patterns[3]];
        float *vector = pass->vectors[pass->cells[i]];
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            vector[lane] =
                clamped((a[lane] + b[lane]) + (c[lane] + d[lane]), pass->floors[lane], pass->ceilings[lane]);
            totals[lane] += vector[lane];
        }
    }
    memcpy(pass->totals, totals, sizeof totals);
}

static void think(const ModelHead *head, Pass *pass)
{
    float hidden[HIDDEN];
    memcpy(hidden, head->hidden_bias, sizeof hidden);
    for (int lane = LINEAR_LANES; lane < LANES; lane++) {
        pass->inputs[lane] = clamped(pass->totals[lane], 0, INPUT_LIMIT);
        add_scaled(hidden, head->hidden[lane], pass->inputs[lane], HIDDEN);
    }
    for (int unit = 0; unit < HIDDEN; unit++)
        pass->hidden[unit] = clamped(hidden[unit], 0, HIDDEN_LIMIT);
    pass->value =
        head->value_bias + pass->totals[LANE_VALUE + pass->turn] + dot(head->value, pass->hidden, HIDDEN);
}

static void rate_by_network(const ModelHead *head, Pass *pass)
{
    float direction[LANES];
    memcpy(direction, head->policy_bias, sizeof direction);
    for (int unit = 0; unit < HIDDEN; unit++)
        add_scaled(direction, head->policy[unit], pass->hidden[unit], LANES);
    for (int lane = 0; lane < LANES; lane++)
        pass->direction[lane] =
            lane < LINEAR_LANES ? (float)(lane == LANE_POLICY + (int)pass->turn) : direction[lane];
    for (int i = 0; i < pass->candidate_count; i++)
        pass->logits[i] = dot(pass->vectors[pass->candidates[i]], pass->direction, LANES);
}

static float lane_sum(const Model *model, const Pass *pass, Cell cell, int lane)
{
    const Pattern *patterns = board_patterns(pass->board, cell);
    return (model->patterns[patterns[0]][lane] + model->patterns[patterns[1]][lane]) +
           (model->patterns[patterns[2]][lane] + model->patterns[patterns[3]][lane]);
}

static void predict_linear(const Model *model, Pass *pass)
{
    pass->value = model->heads[pass->turn].value_bias;
    for (int i = 0; i < pass->cell_count; i++)
        pass->value += lane_sum(model, pass, pass->cells[i], LANE_VALUE + (int)pass->turn);
    for (int i = 0; i < pass->candidate_count; i++)
        pass->logits[i] = lane_sum(model, pass, pass->candidates[i], LANE_POLICY + (int)pass->turn);
}

static const uint8_t *recent_offsets(const Pass *pass, int ago)
{
    return OFFSET_KIND[board_recent_move(pass->board, ago + 1)];
}

static void predict(const Model *model, Objective objective, Pass *pass)
{
    const ModelHead *head = &model->heads[pass->turn];
    if (objective.linear) {
        predict_linear(model, pass);
    } else {
        sum_cells(model, pass);
        think(head, pass);
        rate_by_network(head, pass);
    }
    for (int ago = 0; ago < RECENT_MOVES; ago++)
        for (int i = 0; i < pass->candidate_count; i++)
            pass->logits[i] += head->recent[ago][recent_offsets(pass, ago)[pass->candidates[i]]];
}

static double surprise(double share, double predicted)
{
    return share > 0 ? share * maths_log(share / predicted) : 0;
}

static void judge_value(Pass *pass, float target, LossSums *loss)
{
    double expected = maths_sigmoid(maths_clamp(pass->value, -30, 30));
    pass->value_slope = (float)expected - target;
    loss->value += surprise(target, expected) + surprise(1 - target, 1 - expected);
    loss->positions++;
}

static void judge_policy(Pass *pass, Cell move, float weight, LossSums *loss)
{
    memset(pass->logit_slopes, 0, sizeof pass->logit_slopes);
    if (pass->candidate_count == 0)
        return;
    int best = 0;
    for (int i = 1; i < pass->candidate_count; i++)
        best = pass->logits[i] > pass->logits[best] ? i : best;
    float top = pass->logits[best];
    float odds[CELL_SLOTS];
#pragma omp simd
    for (int i = 0; i < pass->candidate_count; i++)
        odds[i] = power_of_two(pass->logits[i] - top);
    float total = 0;
    for (int i = 0; i < pass->candidate_count; i++)
        total += odds[i];

    float slope = weight * LN_2 / total;
    for (int i = 0; i < pass->candidate_count; i++) {
        pass->logit_slopes[pass->candidates[i]] = slope * odds[i];
        if (pass->candidates[i] == move)
            loss->policy += maths_log(total / odds[i]);
    }
    pass->logit_slopes[move] -= weight * LN_2;
    loss->moves++;
    loss->moves_guessed += pass->candidates[best] == move;
}

static float slope_through_clamp(float slope, float unit, bool keep_alive)
{
    if (unit > 0 && unit < HIDDEN_LIMIT)
        return slope;
    bool towards_range = (slope < 0) == (unit <= 0);
    return keep_alive && towards_range ? REVIVAL_LEAK * slope : 0;
}

static void back_through_head(const ModelHead *head, Pass *pass, bool keep_alive, ModelHead *gradient)
{
    float direction_slopes[LANES] = { 0 };
    for (int i = 0; i < pass->candidate_count; i++)
        add_scaled(direction_slopes, pass->vectors[pass->candidates[i]],
                   pass->logit_slopes[pass->candidates[i]], LANES);
    memset(direction_slopes, 0, LINEAR_LANES * sizeof(float));
    add_scaled(gradient->policy_bias, direction_slopes, 1, LANES);
    add_scaled(gradient->value, pass->hidden, pass->value_slope, HIDDEN);

    float hidden_slopes[HIDDEN] = { 0 };
    for (int unit = 0; unit < HIDDEN; unit++) {
        add_scaled(gradient->policy[unit], direction_slopes, pass->hidden[unit], LANES);
        float slope =
            pass->value_slope * head->value[unit] + dot(head->policy[unit], direction_slopes, LANES);
        hidden_slopes[unit] = slope_through_clamp(slope, pass->hidden[unit], keep_alive);
    }
    add_scaled(gradient->hidden_bias, hidden_slopes, 1, HIDDEN);

    memset(pass->total_slopes, 0, sizeof pass->total_slopes);
    pass->total_slopes[LANE_VALUE + pass->turn] = pass->value_slope;
    for (int lane = LINEAR_LANES; lane < LANES; lane++) {
        add_scaled(gradient->hidden[lane], hidden_slopes, pass->inputs[lane], HIDDEN);
        if (pass->inputs[lane] < INPUT_LIMIT)
            pass->total_slopes[lane] = dot(head->hidden[lane], hidden_slopes, HIDDEN);
        if (keep_alive)
            pass->total_slopes[lane] += TOTAL_PULL * (pass->totals[lane] - TOTAL_TYPICAL);
    }
}

static void back_through_cells(const Pass *pass, Model *gradient)
{
    for (int i = 0; i < pass->cell_count; i++) {
        Cell cell = pass->cells[i];
        const Pattern *patterns = board_patterns(pass->board, cell);
        float *a = gradient->patterns[patterns[0]];
        float *b = gradient->patterns[patterns[1]];
        float *c = gradient->patterns[patterns[2]];
        float *d = gradient->patterns[patterns[3]];
        float logit_slope = pass->logit_slopes[cell];
        EACH_EIGHT (lane, LANES) {
            Floats vector = FLOATS_AT(&pass->vectors[cell][lane]);
            FloatBits unclamped =
                (vector > FLOATS_AT(&pass->floors[lane])) & (vector < FLOATS_AT(&pass->ceilings[lane]));
            Floats slopes =
                FLOATS_AT(&pass->total_slopes[lane]) + logit_slope * FLOATS_AT(&pass->direction[lane]);
            slopes = (Floats)((FloatBits)slopes & unclamped);
            FLOATS_AT(a + lane) += slopes;
            FLOATS_AT(b + lane) += slopes;
            FLOATS_AT(c + lane) += slopes;
            FLOATS_AT(d + lane) += slopes;
        }
    }
}

static void add_to_lane(Model *gradient, const Pass *pass, Cell cell, int lane, float slope)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        gradient->patterns[board_patterns(pass->board, cell)[direction]][lane] += slope;
}

static void back_linear(const Pass *pass, Model *gradient)
{
    for (int i = 0; i < pass->cell_count; i++)
        add_to_lane(gradient, pass, pass->cells[i], LANE_VALUE + (int)pass->turn, pass->value_slope);
    for (int i = 0; i < pass->candidate_count; i++)
        add_to_lane(gradient, pass, pass->candidates[i], LANE_POLICY + (int)pass->turn,
                    pass->logit_slopes[pass->candidates[i]]);
}

static void propagate(const Model *model, Objective objective, Pass *pass, Model *gradient)
{
    ModelHead *head = &gradient->heads[pass->turn];
    head->value_bias += pass->value_slope;
    for (int ago = 0; ago < RECENT_MOVES; ago++)
        for (int i = 0; i < pass->candidate_count; i++)
            head->recent[ago][recent_offsets(pass, ago)[pass->candidates[i]]] +=
                pass->logit_slopes[pass->candidates[i]];
    if (objective.linear) {
        back_linear(pass, gradient);
    } else {
        back_through_head(&model->heads[pass->turn], pass, objective.keep_alive, head);
        back_through_cells(pass, gradient);
    }
}

static void learn(const Model *model, Objective objective, Example example, LossSums *loss, Model *gradient,
                  Prediction *prediction)
{
    Pass pass;
    pass.board = example.board;
    pass.turn = board_turn(example.board);
    pass.cell_count = cell_set_list(board_empty_cells(example.board), pass.cells);
    pass.candidate_count = 0;
    if (example.move != CELL_NONE && objective.policy_weight > 0) {
        CellSet candidates = tactics_candidates(example.board);
        if (cell_set_has(&candidates, example.move))
            pass.candidate_count = cell_set_list(candidates, pass.candidates);
    }

    predict(model, objective, &pass);
    judge_value(&pass, example.target, loss);
    judge_policy(&pass, example.move, objective.policy_weight, loss);
    if (gradient)
        propagate(model, objective, &pass, gradient);
    if (prediction) {
        prediction->value = pass.value;
        for (int i = 0; i < pass.candidate_count; i++)
            prediction->logits[pass.candidates[i]] = pass.logits[i];
    }
}

static WITH_AVX2 void learn_with_avx2(const Model *model, Objective objective, Example example,
                                      LossSums *loss, Model *gradient, Prediction *prediction)
{
    learn(model, objective, example, loss, gradient, prediction);
}

void model_learn(const Model *model, Objective objective, Example example, LossSums *loss, Model *gradient,
                 Prediction *prediction)
{
    (network_avx2() ? learn_with_avx2 : learn)(model, objective, example, loss, gradient, prediction);
}
