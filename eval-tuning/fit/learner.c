#include "eval-tuning/fit/learner.h"

#include <cblas.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#include "engine/eval/spatial.h"

#define LN_2 0.69314718F

enum { SCRATCH_FLOATS = (LANES_MAX + 3 * 16) * (CELL_SLOTS + 2 * SPILL) /* see spatial_pass.h */ };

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
    learner->scratch = floats_create(SCRATCH_FLOATS);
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
    floats_destroy(learner->scratch);
    model_destroy(&learner->gradient);
    g_free(learner);
}

void learner_take(Learner *learner, const Example *example, const Cell *cells, bool learning)
{
    ModelInput *input = &learner->input;
    model_input_unpack(input, example, cells, learner->model->layout.size != NETWORK_SMALL);
    learner->pass(learner, learning);
    for (int i = 0, end = learning ? input->use_count : 0; i < end; i++)
        learner->touched[input->uses[i].row] = 1;
}

/* A serial OpenBLAS may be built without locks, as Debian's is, and then hands two threads one buffer. */
void learner_finish(Learner *learner)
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
    x = x > -60 ? x : -60;
    int32_t whole = (int32_t)(x - 0.5F);
    float r = (x - (float)whole) * LN_2;
    float series =
        1 + r * (1 + r * (1 / 2.F + r * (1 / 6.F + r * (1 / 24.F + r * (1 / 120.F + r * (1 / 720.F))))));
    int32_t bits = (whole + 127) * (1 << 23);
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
    const float *logits = learner->logits;
    int best = 0;
    float top = logits[0];
    for (int i = 1; i < input->candidate_count; i++) {
        best = logits[i] > top ? i : best;
        top = logits[i] > top ? logits[i] : top;
    }
    float odds[CELL_SLOTS];
    float total = 0;
#pragma omp simd reduction(+ : total)
    for (int i = 0; i < input->candidate_count; i++) {
        odds[i] = power_of_two(logits[i] - top);
        total += odds[i];
    }
    float taught_logit = 0;
    float top_share = 0;
    for (int i = 0; i < input->candidate_count; i++) {
        float share = input->shares[input->candidates[i]];
        learner->logit_slopes[input->candidates[i]] =
            learner->objective.policy_weight * LN_2 * (odds[i] * (1 / total) - share);
        taught_logit += share * logits[i];
        top_share = share > top_share ? share : top_share;
    }
    learner->loss.policy += logf(total) + (top - taught_logit) * LN_2;
    learner->loss.moves++;
    learner->loss.moves_guessed += input->shares[input->candidates[best]] == top_share;
}

void learner_judge(Learner *learner, bool learning)
{
    const ModelInput *input = &learner->input;
    int bias = head_section(input->turn, HEAD_VALUE_BIAS);
    int recent = head_section(input->turn, HEAD_RECENT);
    learner->value += *learner->model->sections[bias];
    for (int ago = 0; ago < RECENT_MOVES; ago++)
        for (int i = 0; i < input->candidate_count; i++)
            learner->logits[i] +=
                learner->model->sections[recent][ago * OFFSET_KINDS +
                                                 OFFSET_KIND[input->recent[ago]][input->candidates[i]]];

    judge_value(learner);
    memset(learner->logit_slopes, 0, sizeof learner->logit_slopes);
    if (input->candidate_count > 0)
        judge_policy(learner);
    if (!learning)
        return;
    *learner->gradient.sections[bias] += learner->value_slope;
    for (int i = 0; i < input->candidate_count; i++)
        for (int ago = 0; ago < RECENT_MOVES; ago++)
            learner->gradient.sections[recent][ago * OFFSET_KINDS +
                                               OFFSET_KIND[input->recent[ago]][input->candidates[i]]] +=
                learner->logit_slopes[input->candidates[i]];
}
