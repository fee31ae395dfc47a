/* Vectors and dense layers for the passes. Define VECTOR_BYTES and TARGET first, and FLOATS_MIN and
 * FLOATS_MAX where instructions do those. */
#ifndef TENGEN_EVAL_TUNING_FIT_PASS_VECTORS_H
#define TENGEN_EVAL_TUNING_FIT_PASS_VECTORS_H

#include <string.h>

#include "eval-tuning/fit/learner.h"

typedef float Floats __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef int32_t FloatBits __attribute__((vector_size(VECTOR_BYTES)));

enum { PER_VECTOR = VECTOR_BYTES / 4, LAYER_STEP = 32 /* divides the size of every layer */ };

#define OPERATION static inline __attribute__((always_inline)) TARGET
#define FLOATS_AT(pointer) (*(Floats *)(pointer))
// NOLINTBEGIN(bugprone-macro-parentheses): `index` names a variable
#define EACH_VECTOR(index, count)                                                                            \
    _Pragma("GCC unroll 8") for (int index = 0; index < (count); index += PER_VECTOR)
// NOLINTEND(bugprone-macro-parentheses)

OPERATION Floats where(FloatBits condition, Floats x)
{
    return (Floats)((FloatBits)x & condition);
}

OPERATION Floats clamped(Floats x, float most)
{
#ifdef FLOATS_MIN
    return FLOATS_MIN(FLOATS_MAX(x, (Floats){ 0 }), (Floats){ 0 } + most);
#else
    return (Floats)(((FloatBits)x & (x > 0) & (x < most)) |
                    ((FloatBits)((Floats){ 0 } + most) & ~(x < most)));
#endif
}

/* The slope before a clamp that gave `x`. */
OPERATION Floats through_clamp(Floats slope, Floats x, float most)
{
    return where((x > 0) & (x < most), slope);
}

OPERATION float total_of(Floats x)
{
    typedef float Four __attribute__((vector_size(16)));
    union {
        Floats whole;
        Four parts[PER_VECTOR / 4];
    } split = { x };
    Four sum = split.parts[0];
    for (int i = 1; i < PER_VECTOR / 4; i++)
        sum += split.parts[i];
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

OPERATION float dot(const float *a, const float *b, int count)
{
    Floats sums = { 0 };
    EACH_VECTOR (i, count)
        sums += FLOATS_AT(a + i) * FLOATS_AT(b + i);
    return total_of(sums);
}

OPERATION void add_scaled(float *sums, const float *terms, float scale, int count)
{
    EACH_VECTOR (i, count)
        FLOATS_AT(sums + i) += scale * FLOATS_AT(terms + i);
}

OPERATION void clamp_all(float *units, int count, float most)
{
    EACH_VECTOR (i, count)
        FLOATS_AT(units + i) = clamped(FLOATS_AT(units + i), most);
}

/* Adds inputs times matrix to `outputs`. Odd rows have sums of their own, to hide the additions' latency. */
static TARGET void add_product(float *outputs, const float *inputs, const float *matrix, int rows,
                               int columns)
{
    for (int first = 0; first < columns; first += LAYER_STEP) {
        Floats even[LAYER_STEP / PER_VECTOR] = { 0 };
        Floats odd[LAYER_STEP / PER_VECTOR] = { 0 };
        for (int row = 0; row < rows; row += 2) {
            EACH_VECTOR (i, LAYER_STEP) {
                even[i / PER_VECTOR] += inputs[row] * FLOATS_AT(matrix + row * columns + first + i);
                odd[i / PER_VECTOR] += inputs[row + 1] * FLOATS_AT(matrix + (row + 1) * columns + first + i);
            }
        }
        EACH_VECTOR (i, LAYER_STEP)
            FLOATS_AT(outputs + first + i) += even[i / PER_VECTOR] + odd[i / PER_VECTOR];
    }
}

/* A matrix of the side to move's head, and its biases. */
static TARGET void layer_forward(const Learner *learner, HeadSection layer, const float *inputs,
                                 float *outputs)
{
    int index = head_section(learner->input.turn, layer);
    const Section *section = &learner->model->layout.sections[index];
    EACH_VECTOR (i, section->columns)
        FLOATS_AT(outputs + i) = FLOATS_AT(learner->model->sections[index + 1] + i);
    add_product(outputs, inputs, learner->model->sections[index], section->rows, section->columns);
}

/* Adds to `input_slopes`. The matrix's own gradient waits for learner_finish(). */
static TARGET void layer_back(Learner *learner, HeadSection layer, const float *inputs, const float *slopes,
                              float *input_slopes)
{
    int index = head_section(learner->input.turn, layer);
    const Section *section = &learner->model->layout.sections[index];
    MatrixUses *uses = &learner->uses[index];
    memcpy(uses->inputs + uses->count * section->rows, inputs, (size_t)section->rows * sizeof(float));
    memcpy(uses->slopes + uses->count * section->columns, slopes, (size_t)section->columns * sizeof(float));
    uses->count++;
    add_scaled(learner->gradient.sections[index + 1], slopes, 1, section->columns);
    add_product(input_slopes, slopes, learner->model->transposed[index], section->columns, section->rows);
}

/* One vector of the sum of a point's four rows. */
OPERATION Floats row_sum(const float *table, PointRows rows, size_t lanes)
{
    return (FLOATS_AT(table + rows.of[0] * lanes) + FLOATS_AT(table + rows.of[1] * lanes)) +
           (FLOATS_AT(table + rows.of[2] * lanes) + FLOATS_AT(table + rows.of[3] * lanes));
}

/* Adds the slopes of their first `count` lanes to the gradient of a point's rows. */
OPERATION void add_to_rows(Learner *learner, PointRows rows, size_t lanes, const float *slopes, int count)
{
    float *table = learner->gradient.numbers;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        float *row = table + rows.of[direction] * lanes;
        EACH_VECTOR (lane, count)
            FLOATS_AT(row + lane) += FLOATS_AT(slopes + lane);
        learner->touched[rows.of[direction]] = 1;
    }
}

#endif
