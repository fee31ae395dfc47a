#include "eval-tuning/fit/optimiser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "eval-tuning/fit/convert.h"

#define MOMENTUM 0.9F
#define VARIANCE_MEMORY 0.998F
#define EPSILON 1e-6F

/* Coarsest first. */
enum { PART_BLACK_SHAPE, PART_WHITE_SHAPE, PART_BLACK_VIEW, PART_WHITE_VIEW, PART_OWN, PARTS };

enum {
    ROWS_MAX = 3 * PATTERN_COUNT + 2 * SHAPES,
    HEAD_NUMBERS = 2 * sizeof(ModelHead) / sizeof(float),
    /* The commonest pattern by far. Rounding it would move every sum, so it never changes; its clamped
     * lanes are the thresholds that a cell's other patterns must overcome. */
    PATTERN_BARE = 0,
};

typedef struct {
    _Alignas(64) float rows[ROWS_MAX][LANES];
    union {
        ModelHead heads[2];
        float head_numbers[HEAD_NUMBERS];
    };
} Parameters;

struct Optimiser {
    Parameters values, slopes, means, variances;
    float bare[LANES];
    float lane_rates[LANES];
    int rows_of[PATTERN_COUNT][PARTS];
    int first_row[PARTS + 1];
    float momentum_power, memory_power; /* for Adam's correction of its first steps */
};

/* The side with the other colour's stones as walls. */
static unsigned side_seen_by(unsigned side, Colour colour)
{
    for (int i = 0; i < PATTERN_REACH; i++)
        if (((side >> 2 * i) & 3U) == LINE_BLACK + (unsigned)colour_other(colour))
            side |= (unsigned)LINE_EDGE << 2 * i;
    return side;
}

static int part_key(Pattern pattern, int part, GameKind game)
{
    if (part == PART_OWN)
        return pattern;
    Colour colour = part == PART_BLACK_SHAPE || part == PART_BLACK_VIEW ? BLACK : WHITE;
    if (part < PART_BLACK_VIEW)
        return (int)pattern_shape(pattern, game, colour);
    return PATTERN_OF_HALVES[HALF_AFTER[side_seen_by(PATTERN_SIDES[pattern][0], colour)]]
                            [HALF_AFTER[side_seen_by(PATTERN_SIDES[pattern][1], colour)]];
}

static void assign_rows(Optimiser *optimiser, GameKind game)
{
    int rows = 0;
    for (int part = 0; part < PARTS; part++) {
        int row_of_key[PATTERN_COUNT];
        memset(row_of_key, -1, sizeof row_of_key);
        for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++) {
            int *row = &row_of_key[part_key((Pattern)pattern, part, game)];
            *row = *row < 0 ? rows++ : *row;
            optimiser->rows_of[pattern][part] = *row;
        }
        optimiser->first_row[part + 1] = rows;
    }
}

/* Each part takes the mean of what the coarser ones leave. Uses up `model`. */
static void split_into_parts(Optimiser *optimiser, Model *model)
{
    memcpy(optimiser->bare, model->patterns[PATTERN_BARE], sizeof optimiser->bare);
    memcpy(optimiser->values.heads, model->heads, sizeof model->heads);
    int members[ROWS_MAX] = { 0 };
    for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++) {
        for (int part = 0; part < PARTS; part++)
            members[optimiser->rows_of[pattern][part]]++;
        for (int lane = 0; lane < LANES; lane++)
            model->patterns[pattern][lane] -= optimiser->bare[lane];
    }
    for (int part = 0; part < PARTS; part++) {
        for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++) {
            int row = optimiser->rows_of[pattern][part];
            for (int lane = 0; lane < LANES; lane++)
                optimiser->values.rows[row][lane] += model->patterns[pattern][lane] / (float)members[row];
        }
        for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++)
            for (int lane = 0; lane < LANES; lane++)
                model->patterns[pattern][lane] -=
                    optimiser->values.rows[optimiser->rows_of[pattern][part]][lane];
    }
}

static bool has_network_part(const Model *model)
{
    for (int lane = LINEAR_LANES; lane < LANES; lane++)
        for (int unit = 0; unit < HIDDEN; unit++)
            if (model->heads[BLACK].hidden[lane][unit] != 0)
                return true;
    return false;
}

static void drop_network_part(Model *model)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        memset(&model->patterns[pattern][LINEAR_LANES], 0, (LANES - LINEAR_LANES) * sizeof(float));
    for (int side = 0; side < 2; side++)
        memset(&model->heads[side], 0, offsetof(ModelHead, recent));
}

/* The outputs start at zero, so the model predicts what it did before. */
static void seed_network_part(Optimiser *optimiser, uint64_t seed)
{
    Random random = random_seeded(seed);
    for (int lane = LINEAR_LANES; lane < LANES; lane++) {
        optimiser->bare[lane] = -(float)(1 + lane % 3) / 16;
        for (int row = 0; row < optimiser->first_row[PART_BLACK_VIEW]; row++)
            optimiser->values.rows[row][lane] = 0.25F * (float)random_normal(&random) + 0.1F;
        for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++)
            for (int part = 0; part < PART_BLACK_VIEW; part++)
                if (part_key((Pattern)pattern, part, GAME_FREESTYLE) <= SHAPE_ONE)
                    optimiser->values.rows[optimiser->rows_of[pattern][part]][lane] = 0;
        for (int side = 0; side < 2; side++)
            for (int unit = 0; unit < HIDDEN; unit++)
                optimiser->values.heads[side].hidden[lane][unit] = 0.02F * (float)random_normal(&random);
    }
    for (int side = 0; side < 2; side++)
        for (int unit = 0; unit < HIDDEN; unit++)
            optimiser->values.heads[side].hidden_bias[unit] = 0.3F;
}

Optimiser *optimiser_create(const Network *start, GameKind game, bool linear, uint64_t seed)
{
    Optimiser *optimiser = aligned_alloc(_Alignof(Optimiser), sizeof *optimiser);
    Model *model = aligned_alloc(_Alignof(Model), sizeof *model);
    if (!optimiser || !model) {
        free(optimiser);
        free(model);
        return NULL;
    }
    memset(optimiser, 0, sizeof *optimiser);
    optimiser->momentum_power = optimiser->memory_power = 1;
    for (int lane = 0; lane < LANES; lane++) /* a value weight counts on dozens of cells at once */
        optimiser->lane_rates[lane] = lane < LANE_POLICY ? 0.1F : 1;
    assign_rows(optimiser, game);

    model_from_network(model, start);
    bool fresh = linear || !has_network_part(model);
    if (fresh)
        drop_network_part(model);
    split_into_parts(optimiser, model);
    if (fresh && !linear)
        seed_network_part(optimiser, seed);
    free(model);
    return optimiser;
}

void optimiser_destroy(Optimiser *optimiser)
{
    free(optimiser);
}

static void add_row(float *restrict sums, const float *restrict terms)
{
    for (int lane = 0; lane < LANES; lane++)
        sums[lane] += terms[lane];
}

void optimiser_model(const Optimiser *optimiser, Model *model)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        memcpy(model->patterns[pattern], optimiser->bare, sizeof optimiser->bare);
        for (int part = 0; part < PARTS && pattern != PATTERN_BARE; part++)
            add_row(model->patterns[pattern], optimiser->values.rows[optimiser->rows_of[pattern][part]]);
    }
    memcpy(model->heads, optimiser->values.heads, sizeof model->heads);
}

typedef struct {
    float slope_scale, rate, epsilon;
} Stride;

static inline float adam_move(float slope, float *restrict mean, float *restrict variance, Stride stride)
{
    slope = slope * stride.slope_scale + 1e-15F; /* keeps idle averages clear of slow subnormal numbers */
    *mean = MOMENTUM * *mean + (1 - MOMENTUM) * slope;
    *variance = VARIANCE_MEMORY * *variance + (1 - VARIANCE_MEMORY) * slope * slope;
    return stride.rate * *mean / (sqrtf(*variance) + stride.epsilon);
}

static void step_row(Optimiser *optimiser, int row, Stride stride, float kept)
{
    float *values = optimiser->values.rows[row];
    float *slopes = optimiser->slopes.rows[row];
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++) {
        float move = adam_move(slopes[lane], &optimiser->means.rows[row][lane],
                               &optimiser->variances.rows[row][lane], stride);
        values[lane] = kept * values[lane] - optimiser->lane_rates[lane] * move;
        slopes[lane] = 0;
    }
}

void optimiser_step(Optimiser *optimiser, const Model *gradient, uint64_t examples, float rate, float decay)
{
    optimiser->momentum_power *= optimiser->momentum_power > 1e-9F ? MOMENTUM : 1;
    optimiser->memory_power *= optimiser->memory_power > 1e-9F ? VARIANCE_MEMORY : 1;
    float settled = sqrtf(1 - optimiser->memory_power);
    Stride stride = { 1 / (float)examples, rate * settled / (1 - optimiser->momentum_power),
                      EPSILON * settled };

    for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++)
        for (int part = 0; part < PARTS; part++)
            add_row(optimiser->slopes.rows[optimiser->rows_of[pattern][part]], gradient->patterns[pattern]);
    for (int part = 0; part < PARTS; part++) {
        float share = part == PART_OWN ? 1 : part >= PART_BLACK_VIEW ? 0.25F : 0;
        for (int row = optimiser->first_row[part]; row < optimiser->first_row[part + 1]; row++)
            step_row(optimiser, row, stride, 1 - rate * decay * share);
    }

    stride.rate *= 0.3F; /* the head's inputs are large sums */
    memcpy(optimiser->slopes.heads, gradient->heads, sizeof gradient->heads);
#pragma omp simd
    for (int i = 0; i < HEAD_NUMBERS; i++)
        optimiser->values.head_numbers[i] -=
            adam_move(optimiser->slopes.head_numbers[i], &optimiser->means.head_numbers[i],
                      &optimiser->variances.head_numbers[i], stride);
}
