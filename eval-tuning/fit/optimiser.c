#include "eval-tuning/fit/optimiser.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "engine/eval/flat.h"
#include "engine/eval/spatial.h"
#include "eval-tuning/fit/parts.h"

#define MOMENTUM 0.9F
#define VARIANCE_MEMORY 0.998F
#define EPSILON 1e-6F

/* Shares of the learning rate. */
#define VALUE_LANE_RATE 0.02F /* a small network's value weight counts on dozens of cells at once */
#define OWN_HEAD_RATE 0.3F
#define SPATIAL_RATE 0.5F
#define SPATIAL_POINT_RATE 0.15F
#define SPATIAL_HEAD_RATE 0.25F
#define SPATIAL_VALUE_RATE 0.1F

#define HEAD_DECAY 0.03F /* of a larger network's matrices, whatever the fit's own */

/* The numbers are the parts, then the model's own from SECTION_POINT_BIAS on, then the shared head as
 * Black's. */
struct Optimiser {
    Model *model;
    int threads, lanes;
    Parts parts;
    size_t first_own, first_shared, count;
    size_t head_size;
    float *values, *means, *variances; /* one allocation */
    float *shared_slopes;
    size_t *white_index; /* of each number of the shared head, within White's */
    float lane_rates[LANES_MAX];
};

static void pair_head_numbers(Optimiser *optimiser)
{
    const Section *head = &optimiser->model->layout.sections[SECTION_HEADS];
    optimiser->white_index = g_new(size_t, optimiser->head_size);
    for (size_t i = 0; i < optimiser->head_size; i++)
        optimiser->white_index[i] = i;
    for (const Section *section = head; section < head + HEAD_SECTIONS; section++) {
        size_t first = section->offset - head->offset;
        for (int row = 0; row < section->rows; row++)
            for (int column = 0; column < section->columns; column++)
                optimiser->white_index[first + (size_t)(row * section->columns + column)] =
                    first + (size_t)((row ^ (row < section->lane_rows)) * section->columns +
                                     (column ^ (column < section->lane_columns)));
    }
}

/* Where a section's own numbers are among the optimiser's. */
static size_t own_index(const Optimiser *optimiser, int section)
{
    const Section *sections = optimiser->model->layout.sections;
    return optimiser->first_own + sections[section].offset - sections[SECTION_POINT_BIAS].offset;
}

static void split_model(Optimiser *optimiser)
{
    Model *model = optimiser->model;
    for (int row = 1; row < model_pattern_rows(model); row++)
        add_lanes(model->numbers + row * optimiser->lanes, model->numbers, optimiser->lanes, BLACK, -1);
    parts_split(&optimiser->parts, optimiser->lanes, model->numbers, optimiser->values);

    memcpy(optimiser->values + optimiser->first_own, model->sections[SECTION_POINT_BIAS],
           (optimiser->first_shared - optimiser->first_own) * sizeof(float));
    float *black = optimiser->values + own_index(optimiser, SECTION_HEADS);
    for (size_t i = 0; i < optimiser->head_size; i++) {
        float *white = black + optimiser->head_size + optimiser->white_index[i];
        float shared = optimiser->values[optimiser->first_shared + i] = (black[i] + *white) / 2;
        black[i] -= shared;
        *white -= shared;
    }
}

Optimiser *optimiser_create(Model *model, GameKind game, int threads)
{
    const NetworkLayout *layout = &model->layout;
    Optimiser *optimiser = g_new0(Optimiser, 1);
    optimiser->model = model;
    optimiser->threads = threads;
    optimiser->lanes = model_lanes(model);
    optimiser->parts = parts_create(model_pattern_rows(model), game);
    optimiser->head_size = (layout->count - layout->sections[SECTION_HEADS].offset) / 2;
    optimiser->first_own = (size_t)optimiser->parts.count * (size_t)optimiser->lanes;
    optimiser->first_shared = own_index(optimiser, SECTION_HEADS) + 2 * optimiser->head_size;
    optimiser->count = optimiser->first_shared + optimiser->head_size;
    optimiser->values = floats_create(3 * optimiser->count);
    optimiser->means = optimiser->values + optimiser->count;
    optimiser->variances = optimiser->means + optimiser->count;
    optimiser->shared_slopes = floats_create(optimiser->head_size);
    for (int lane = 0; lane < optimiser->lanes; lane++)
        optimiser->lane_rates[lane] = layout->size != NETWORK_SMALL ? SPATIAL_RATE
                                      : lane < LANE_POLICY          ? VALUE_LANE_RATE
                                                                    : 1;
    pair_head_numbers(optimiser);
    split_model(optimiser);
    optimiser_refresh(optimiser);
    return optimiser;
}

void optimiser_destroy(Optimiser *optimiser)
{
    if (!optimiser)
        return;
    parts_destroy(&optimiser->parts);
    floats_destroy(optimiser->values);
    floats_destroy(optimiser->shared_slopes);
    g_free(optimiser->white_index);
    g_free(optimiser);
}

float *optimiser_state(Optimiser *optimiser, size_t *count)
{
    *count = 3 * optimiser->count;
    return optimiser->values;
}

static void compose_row(const Optimiser *optimiser, int row)
{
    int lanes = optimiser->lanes;
    float *sums = optimiser->model->numbers + row * lanes;
    memcpy(sums, optimiser->model->numbers, (size_t)lanes * sizeof(float));
    const PartLink *links = parts_of_row(&optimiser->parts, row);
    for (int i = 0; i < PARTS_A_ROW; i++)
        add_lanes(sums, optimiser->values + links[i].part * lanes, lanes, links[i].view, 1);
    model_round_pattern(optimiser->model, row);
}

static void compose_rest(const Optimiser *optimiser)
{
    Model *model = optimiser->model;
    memcpy(model->sections[SECTION_POINT_BIAS], optimiser->values + optimiser->first_own,
           (optimiser->first_shared - optimiser->first_own) * sizeof(float));
    float *black = model->sections[SECTION_HEADS];
    for (size_t i = 0; i < optimiser->head_size; i++) {
        black[i] += optimiser->values[optimiser->first_shared + i];
        black[optimiser->head_size + optimiser->white_index[i]] +=
            optimiser->values[optimiser->first_shared + i];
    }
    model_round_rest(model);
}

void optimiser_refresh(Optimiser *optimiser)
{
    int rows = model_pattern_rows(optimiser->model);
    model_round_pattern(optimiser->model, 0);
#pragma omp parallel for num_threads(optimiser->threads) schedule(dynamic, 128)
    for (int row = 0; row < rows; row++) {
        if (row == 0)
            compose_rest(optimiser);
        else
            compose_row(optimiser, row);
    }
}

typedef struct {
    float slope_scale, rate, epsilon;
    float kept; /* after the decay */
} Stride;

/* `rates` may be NULL. */
static inline void adam(const Optimiser *optimiser, size_t first, int count, const float *slopes,
                        const float *rates, Stride stride)
{
    float *values = optimiser->values + first;
    float *means = optimiser->means + first;
    float *variances = optimiser->variances + first;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        float slope =
            slopes[i] * stride.slope_scale + 1e-15F; /* keeps idle averages clear of slow subnormal numbers */
        means[i] = MOMENTUM * means[i] + (1 - MOMENTUM) * slope;
        variances[i] = VARIANCE_MEMORY * variances[i] + (1 - VARIANCE_MEMORY) * slope * slope;
        values[i] = stride.kept * values[i] -
                    (rates ? rates[i] : 1) * stride.rate * means[i] / (sqrtf(variances[i]) + stride.epsilon);
    }
}

static void step_part(const Optimiser *optimiser, int part, const Model *gradient, Stride stride,
                      float shrinking)
{
    const Parts *parts = &optimiser->parts;
    int lanes = optimiser->lanes;
    float slopes[LANES_MAX] = { 0 };
    for (int i = parts->first_link[part]; i < parts->first_link[part + 1]; i++)
        add_lanes(slopes, gradient->numbers + parts->by_part[i].row * lanes, lanes, parts->by_part[i].view,
                  1);
    stride.rate *= parts->rates[part];
    stride.kept = 1 - shrinking * parts->decays[part];
    adam(optimiser, (size_t)part * (size_t)lanes, lanes, slopes, optimiser->lane_rates, stride);
}

static float section_rate(const NetworkLayout *layout, int section)
{
    if (layout->size == NETWORK_SMALL)
        return 1;
    if (section < SECTION_HEADS)
        return SPATIAL_POINT_RATE;
    return (section - SECTION_HEADS) % HEAD_SECTIONS == HEAD_VALUE ? SPATIAL_VALUE_RATE : SPATIAL_HEAD_RATE;
}

static void step_rest(const Optimiser *optimiser, const Model *gradient, Stride stride, float rate)
{
    const NetworkLayout *layout = &gradient->layout;
    const float *black = gradient->sections[SECTION_HEADS];
    for (size_t i = 0; i < optimiser->head_size; i++)
        optimiser->shared_slopes[i] = black[i] + black[optimiser->head_size + optimiser->white_index[i]];
    for (int i = PATTERN_SECTIONS; i < SECTION_COUNT; i++) {
        const Section *section = &layout->sections[i];
        Stride own = stride;
        own.rate *= section_rate(layout, i);
        own.kept = section->paired && layout->size != NETWORK_SMALL
                       ? 1 - rate * section_rate(layout, i) * HEAD_DECAY
                       : 1;
        size_t within_head = section->offset - layout->sections[SECTION_HEADS].offset;
        if (i >= SECTION_HEADS && i < SECTION_HEADS + HEAD_SECTIONS)
            adam(optimiser, optimiser->first_shared + within_head, section_size(section),
                 optimiser->shared_slopes + within_head, NULL, own);
        own.rate *= i >= SECTION_HEADS ? OWN_HEAD_RATE : 1;
        adam(optimiser, own_index(optimiser, i), section_size(section), gradient->sections[i], NULL, own);
    }
}

void optimiser_step(Optimiser *optimiser, Model *gradient, OptimiserStep step)
{
    float settled = sqrtf(1 - powf(VARIANCE_MEMORY, (float)step.number));
    Stride stride = { 1 / (float)step.examples,
                      step.rate * settled / (1 - powf(MOMENTUM, (float)step.number)), EPSILON * settled, 1 };
    float shrinking = step.rate * step.decay * optimiser->lane_rates[LINEAR_LANES];
#pragma omp parallel num_threads(optimiser->threads)
    {
#pragma omp single nowait
        step_rest(optimiser, gradient, stride, step.rate);
#pragma omp for schedule(dynamic, 32)
        for (int part = 0; part < optimiser->parts.count; part++)
            step_part(optimiser, part, gradient, stride, shrinking);
#pragma omp for simd
        for (size_t i = 0; i < gradient->layout.count; i++)
            gradient->numbers[i] = 0;
    }
    optimiser_refresh(optimiser);
}
