#include "eval-tuning/fit/convert.h"

#include <string.h>

#include "base/array.h"

typedef struct {
    size_t real_offset, integer_offset;
    int rows, columns; /* more than one row: a matrix, whose inputs the engine holds in pairs */
    int bits, max;
} HeadField;

#define FIELD(name, rows, columns, bits, max)                                                                \
    {                                                                                                        \
        offsetof(ModelHead, name), offsetof(Head, name), rows, columns, bits, max                            \
    }

static const HeadField HEAD_FIELDS[] = {
    FIELD(hidden, LANES, HIDDEN, HEAD_WEIGHT_BITS, HEAD_WEIGHT_MAX),
    FIELD(policy, HIDDEN, LANES, HEAD_WEIGHT_BITS, HEAD_WEIGHT_MAX),
    FIELD(hidden_bias, 1, HIDDEN, HIDDEN_BITS, INT16_MAX),
    FIELD(policy_bias, 1, LANES, HIDDEN_BITS, INT16_MAX),
    FIELD(value, 1, HIDDEN, HEAD_WEIGHT_BITS, HEAD_WEIGHT_MAX),
    FIELD(recent, 1, (RECENT_MOVES * OFFSET_KINDS), CELL_BITS, INT16_MAX),
    FIELD(value_bias, 1, 1, HIDDEN_BITS, INT16_MAX),
};

static int integer_index(const HeadField *field, int index)
{
    int row = index / field->columns;
    return field->rows == 1 ? index : (row / 2 * field->columns + index % field->columns) * 2 + row % 2;
}

static float lane_scale(int lane)
{
    return lane < LANE_POLICY ? 1 << VALUE_LANE_BITS : 1 << CELL_BITS;
}

static int16_t rounded(float x, float max)
{
    x = x > -max ? x : -max; /* also for NaN */
    x = x < max ? x : max;
    return (int16_t)((int32_t)(x + 32768.5F) - 32768);
}

void model_from_network(Model *model, const Network *network)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        for (int lane = 0; lane < LANES; lane++)
            model->patterns[pattern][lane] = (float)network->patterns[pattern][lane] * (1 / lane_scale(lane));
    memset(model->heads, 0, sizeof model->heads);
    for (int side = 0; side < 2; side++) {
        for (const HeadField *field = HEAD_FIELDS; field < HEAD_FIELDS + COUNT_OF(HEAD_FIELDS); field++) {
            float *reals = (float *)((char *)&model->heads[side] + field->real_offset);
            const int16_t *integers =
                (const int16_t *)((const char *)&network->heads[side] + field->integer_offset);
            for (int i = 0; i < field->rows * field->columns; i++)
                reals[i] = (float)integers[integer_index(field, i)] / (float)(1 << field->bits);
        }
    }
}

void model_to_network(const Model *model, Network *network)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        for (int lane = 0; lane < LANES; lane++)
            network->patterns[pattern][lane] =
                rounded(model->patterns[pattern][lane] * lane_scale(lane), PATTERN_WEIGHT_MAX);
    for (int side = 0; side < 2; side++) {
        for (const HeadField *field = HEAD_FIELDS; field < HEAD_FIELDS + COUNT_OF(HEAD_FIELDS); field++) {
            const float *reals = (const float *)((const char *)&model->heads[side] + field->real_offset);
            int16_t *integers = (int16_t *)((char *)&network->heads[side] + field->integer_offset);
            for (int i = 0; i < field->rows * field->columns; i++)
                integers[integer_index(field, i)] =
                    rounded(reals[i] * (float)(1 << field->bits), (float)field->max);
        }
    }
}
