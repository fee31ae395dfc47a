#include "eval-tuning/fit/learner.h"

#include <cblas.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#include "engine/eval/spatial.h"

#define LN_2 0.69314718F

static size_t carried_floats(const Model *model)
{
    return (size_t)model_lanes(model) * CARRIED_A_LANE;
}

void loss_sums_add(LossSums *sums, LossSums more)
{
    sums->value += more.value;
    sums->policy += more.policy;
    sums->positions += more.positions;
    sums->moves += more.moves;
    sums->moves_guessed += more.moves_guessed;
}

Learner *learner_create(const Model *model, Objective objective, KernelChoice kernels)
{
    Learner *learner = g_new0(Learner, 1);
    learner->model = model;
    learner->objective = objective;
    learner->pass = learner_pass_portable;
    if (kernels != KERNELS_PORTABLE && spatial_avx2(NETWORK_MEDIUM))
        learner->pass = learner_pass_avx2;
    if (kernels == KERNELS_FASTEST && spatial_avx512(NETWORK_MEDIUM))
        learner->pass = learner_pass_avx512;
    learner->gradient = model_create(model->layout.size);
    learner->carried = floats_create(carried_floats(model));
    for (int i = 0; i < SECTION_COUNT; i++) {
        const Section *section = &model->layout.sections[i];
        size_t uses = section->paired ? CORNERS * LEARNER_EXAMPLES_MAX : 0;
        learner->uses[i].inputs = floats_create(uses * (size_t)section->rows);
        learner->uses[i].slopes = floats_create(uses * (size_t)section->columns);
    }
    model_input_init(&learner->input);
    openblas_set_num_threads(1); /* each learner is already one of many threads */
    return learner;
}

void learner_destroy(Learner *learner)
{
    if (!learner)
        return;
    for (int i = 0; i < SECTION_COUNT; i++) {
        floats_destroy(learner->uses[i].inputs);
        floats_destroy(learner->uses[i].slopes);
    }
    floats_destroy(learner->carried);
    model_destroy(&learner->gradient);
    g_free(learner);
}

void learner_take(Learner *learner, const Example *example, const Cell *cells, bool learning)
{
    model_input_unpack(&learner->input, example, cells);
    learner->pass(learner, learning ? PASS_LEARN : PASS_JUDGE);
    learner->owes = learning;
}

/* A serial OpenBLAS may be built without locks, as Debian's is, and then hands two threads one buffer. */
static void add_matrix_gradients(Learner *learner)
{
#pragma omp critical(openblas)
    for (int i = SECTION_HEADS; i < SECTION_COUNT; i++) {
        const Section *section = &learner->model->layout.sections[i];
        MatrixUses *uses = &learner->uses[i];
        if (uses->count > 0)
            cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, section->rows, section->columns, uses->count,
                        1, uses->inputs, section->rows, uses->slopes, section->columns, 1,
                        learner->gradient.sections[i], section->columns);
        uses->count = 0;
    }
}

void learner_finish(Learner *learner)
{
    if (learner->owes) {
        learner->pass(learner, PASS_SETTLE_ALL);
        add_matrix_gradients(learner);
    }
    learner->owes = false;
    memset(learner->carried, 0, carried_floats(learner->model) * sizeof(float));
    model_input_init(&learner->input);
}

static void move_numbers(float *restrict to, float *restrict from, size_t first, size_t count)
{
#pragma omp simd
    for (size_t i = first; i < first + count; i++) {
        to[i] += from[i];
        from[i] = 0;
    }
}

void learner_hand_in(Learner *learner, Model *total)
{
    size_t lanes = (size_t)model_lanes(total);
    size_t rows = (size_t)model_pattern_rows(total);
    for (size_t row = 0; row < rows; row++)
        if (learner->touched[row])
            move_numbers(total->numbers, learner->gradient.numbers, row * lanes, lanes);
    memset(learner->touched, 0, sizeof learner->touched);
    move_numbers(total->numbers, learner->gradient.numbers, rows * lanes, total->layout.count - rows * lanes);
}

/* 2^x for x up to 0, by the Taylor series around the nearest whole power. */
static inline float power_of_two(float x)
{
    int32_t whole = (int32_t)(x - 0.5F);
    float r = (x - (float)whole) * LN_2;
    float series =
        1 + r * (1 + r * (1 / 2.F + r * (1 / 6.F + r * (1 / 24.F + r * (1 / 120.F + r * (1 / 720.F))))));
    int32_t bits = (MAX(whole, -60) + 127) * (1 << 23);
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale * series;
}

static float surprise(float share, float predicted)
{
    return share > 0 ? share * logf(share / predicted) : 0;
}

static void judge_value(Learner *learner)
{
    float target = learner->input.value;
    float odds = expf(CLAMP(learner->value, -30, 30));
    learner->value_slope = odds / (1 + odds) - target;
    learner->loss.value += surprise(target, odds / (1 + odds)) + surprise(1 - target, 1 / (1 + odds));
    learner->loss.positions++;
}

static void judge_policy(Learner *learner)
{
    const ModelInput *input = &learner->input;
    const int count = input->candidate_count;
    const float *logits = learner->logits;
    float *slopes = learner->logit_slopes;
    float top = logits[0];
#pragma omp simd reduction(max : top)
    for (int i = 0; i < count; i++)
        top = logits[i] > top ? logits[i] : top;
    float total = 0;
#pragma omp simd reduction(+ : total)
    for (int i = 0; i < count; i++) {
        slopes[i] = power_of_two(logits[i] - top);
        total += slopes[i];
    }
    const float weight = learner->objective.policy_weight * LN_2;
#pragma omp simd
    for (int i = 0; i < count; i++)
        slopes[i] *= weight / total;

    float taught_logit = 0;
    float top_share = 0;
    float guessed_share = 0;
    int first_top = 0;
    while (first_top < count - 1 && logits[first_top] < top)
        first_top++;
    for (const TaughtMove *move = input->taught; move < input->taught + input->taught_count; move++) {
        slopes[move->candidate] -= weight * move->share;
        taught_logit += move->share * logits[move->candidate];
        top_share = MAX(top_share, move->share);
        guessed_share = move->candidate == first_top ? move->share : guessed_share;
    }
    learner->loss.policy += logf(total) + (top - taught_logit) * LN_2;
    learner->loss.moves++;
    learner->loss.moves_guessed += guessed_share == top_share;
}

void learner_judge(Learner *learner, bool learning)
{
    _Static_assert(RECENT_MOVES == 2, "both are taken in one loop");
    const ModelInput *input = &learner->input;
    const int count = input->candidate_count;
    const uint8_t *from_last = OFFSET_KIND[input->recent[0]];
    const uint8_t *from_earlier = OFFSET_KIND[input->recent[1]];
    int bias = head_section(input->turn, HEAD_VALUE_BIAS);
    int recent = head_section(input->turn, HEAD_RECENT);
    const float *weights = learner->model->sections[recent];
    learner->value += *learner->model->sections[bias];
    for (int i = 0; i < count; i++)
        learner->logits[i] += weights[from_last[input->candidates[i]]] +
                              weights[OFFSET_KINDS + from_earlier[input->candidates[i]]];

    judge_value(learner);
    if (count > 0)
        judge_policy(learner);
    if (!learning)
        return;
    *learner->gradient.sections[bias] += learner->value_slope;
    float *slopes = learner->gradient.sections[recent];
    for (int i = 0; i < count; i++) {
        slopes[from_last[input->candidates[i]]] += learner->logit_slopes[i];
        slopes[OFFSET_KINDS + from_earlier[input->candidates[i]]] += learner->logit_slopes[i];
    }
}
