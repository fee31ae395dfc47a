#include "eval-tuning/fit/model.h"

#include <glib.h>

#include "base/pages.h"
#include "engine/eval/flat.h"

float *floats_create(size_t count)
{
    float *floats = pages_create(count * sizeof(float));
    if (!floats)
        g_error("out of memory");
    return floats;
}

void floats_destroy(float *floats)
{
    free(floats);
}

Model model_create(NetworkSize size)
{
    Model model = { .layout = network_layout(size) };
    size_t heads = model.layout.count - model.layout.sections[SECTION_HEADS].offset;
    model.numbers = floats_create(model.layout.count + heads);
    for (int i = 0; i < SECTION_COUNT; i++) {
        model.sections[i] = model.numbers + model.layout.sections[i].offset;
        model.transposed[i] = model.layout.sections[i].paired ? model.sections[i] + heads : NULL;
    }
    return model;
}

void model_destroy(Model *model)
{
    floats_destroy(model->numbers);
}

int model_pattern_rows(const Model *model)
{
    return model->layout.size == NETWORK_SMALL ? PATTERN_COUNT : PATTERN_SECTIONS * PATTERN_COUNT;
}

int model_lanes(const Model *model)
{
    return model->layout.sections[SECTION_PATTERNS].columns;
}

static float scale_of(const Model *model, int section, int column)
{
    bool value_lane =
        model->layout.size == NETWORK_SMALL && section == SECTION_PATTERNS && column < LANE_POLICY;
    return (float)(1 << (value_lane ? VALUE_LANE_BITS : model->layout.sections[section].bits));
}

static int integer_index(const Section *section, int row, int column)
{
    return section->paired ? (row / 2 * section->columns + column) * 2 + row % 2
                           : row * section->columns + column;
}

static inline int32_t rounded(float x, float max)
{
    x = x > -max ? x : -max; /* also for NaN */
    x = x < max ? x : max;
    return (int32_t)(x + 32768.5F) - 32768;
}

static void transpose(Model *model)
{
    for (int i = SECTION_HEADS; i < SECTION_COUNT; i++) {
        const Section *section = &model->layout.sections[i];
        for (int row = 0; section->paired && row < section->rows; row++)
            for (int column = 0; column < section->columns; column++)
                model->transposed[i][column * section->rows + row] =
                    model->sections[i][row * section->columns + column];
    }
}

void model_from_network(Model *model, const Network *network)
{
    for (int i = 0; i < SECTION_COUNT; i++) {
        const Section *section = &model->layout.sections[i];
        for (int row = 0; row < section->rows; row++)
            for (int column = 0; column < section->columns; column++)
                model->sections[i][row * section->columns + column] =
                    (float)network->sections[i][integer_index(section, row, column)] /
                    scale_of(model, i, column);
    }
    transpose(model);
}

void model_to_network(const Model *model, Network *network)
{
    for (int i = 0; i < SECTION_COUNT; i++) {
        const Section *section = &model->layout.sections[i];
        for (int row = 0; row < section->rows; row++)
            for (int column = 0; column < section->columns; column++)
                network->sections[i][integer_index(section, row, column)] = (int16_t)rounded(
                    model->sections[i][row * section->columns + column] * scale_of(model, i, column),
                    (float)section->max);
    }
}

static void round_numbers(float *numbers, int count, float scale, int max)
{
#pragma omp simd
    for (int i = 0; i < count; i++)
        numbers[i] = (float)rounded(numbers[i] * scale, (float)max) * (1 / scale);
}

void model_round_pattern(Model *model, int row)
{
    int lanes = model_lanes(model);
    int max = model->layout.sections[SECTION_PATTERNS].max;
    float *numbers = model->numbers + (size_t)row * (size_t)lanes;
    round_numbers(numbers, LANE_POLICY, scale_of(model, SECTION_PATTERNS, LANE_VALUE), max);
    round_numbers(numbers + LANE_POLICY, lanes - LANE_POLICY, scale_of(model, SECTION_PATTERNS, LANE_POLICY),
                  max);
}

void model_round_rest(Model *model)
{
    for (int i = PATTERN_SECTIONS; i < SECTION_COUNT; i++)
        round_numbers(model->sections[i], section_size(&model->layout.sections[i]), scale_of(model, i, 0),
                      model->layout.sections[i].max);
    transpose(model);
}
