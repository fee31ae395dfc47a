#include "eval-tuning/fit/optimiser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "eval-tuning/fit/convert.h"

#define MOMENTUM 0.9F
#define VARIANCE_MEMORY 0.998F
#define EPSILON 1e-6F

/* Shares of the learning rate. A value weight counts on dozens of cells at once. */
#define VALUE_LANE_RATE 0.02F
#define SHARED_HEAD_RATE 1.0F
#define OWN_HEAD_RATE 0.3F

typedef enum { DETAIL_SHAPE, DETAIL_VIEW, DETAIL_WHOLE } Detail;

/* A table of parts. A pattern takes one part from it for each colour that it serves, and White's has its
 * lanes swapped in pairs, so a table that serves both learns from both. */
typedef struct {
    Detail detail;
    bool serves[2];
    float rate, decay;
} PartTable;

/* Coarsest first. */
static const PartTable TABLES[] = {
    { DETAIL_SHAPE, { true, true }, 1, 0 },     { DETAIL_VIEW, { true, true }, 1, 0.25F },
    { DETAIL_SHAPE, { true, false }, 0.3F, 0 }, { DETAIL_VIEW, { true, false }, 0.3F, 1 },
    { DETAIL_WHOLE, { true, true }, 0.3F, 1 },  { DETAIL_WHOLE, { true, false }, 0.1F, 1 },
};

enum {
    TABLE_COUNT = sizeof TABLES / sizeof TABLES[0],
    ROWS_MAX = 3 * PATTERN_COUNT,
    HEAD_NUMBERS = sizeof(ModelHead) / sizeof(float),
    HEAD_SHARED = 2, /* after each side's own */
    /* The commonest pattern by far. Rounding it would move every sum, so it never changes; its clamped
     * lanes are the thresholds that a cell's other patterns must overcome. */
    PATTERN_BARE = 0,
};

typedef union {
    ModelHead head;
    float numbers[HEAD_NUMBERS];
} HeadPart;

typedef struct {
    _Alignas(64) float rows[ROWS_MAX][LANES];
    HeadPart heads[HEAD_SHARED + 1];
} Parameters;

struct Optimiser {
    Parameters values, slopes, means, variances;
    float bare[LANES];
    float lane_rates[LANES];
    int rows_of[PATTERN_COUNT][TABLE_COUNT][2];
    int first_row[TABLE_COUNT + 1];
    int white_index[HEAD_NUMBERS];      /* of each number of the shared head, within White's */
    float momentum_power, memory_power; /* for Adam's correction of its first steps */
};

/* The side as if `colour` were Black. In a view, the other colour's stones are only walls. */
static unsigned side_seen_by(unsigned side, Colour colour, Detail detail)
{
    unsigned seen = 0;
    for (int i = 0; i < PATTERN_REACH; i++) {
        unsigned cell = (side >> 2 * i) & 3U;
        if (colour == WHITE && (cell == LINE_BLACK || cell == LINE_WHITE))
            cell ^= LINE_BLACK ^ LINE_WHITE;
        seen |= (cell == LINE_WHITE && detail == DETAIL_VIEW ? LINE_EDGE : cell) << 2 * i;
    }
    return seen;
}

static int part_key(Pattern pattern, Detail detail, Colour colour, GameKind game)
{
    if (detail == DETAIL_SHAPE)
        return (int)pattern_shape(pattern, game, colour);
    return PATTERN_OF_HALVES[HALF_AFTER[side_seen_by(PATTERN_SIDES[pattern][0], colour, detail)]]
                            [HALF_AFTER[side_seen_by(PATTERN_SIDES[pattern][1], colour, detail)]];
}

static void assign_rows(Optimiser *optimiser, GameKind game)
{
    int rows = 0;
    for (int table = 0; table < TABLE_COUNT; table++) {
        int row_of_key[PATTERN_COUNT];
        memset(row_of_key, -1, sizeof row_of_key);
        for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++) {
            for (Colour colour = BLACK; colour <= WHITE && TABLES[table].serves[colour]; colour++) {
                int *row = &row_of_key[part_key((Pattern)pattern, TABLES[table].detail, colour, game)];
                *row = *row < 0 ? rows++ : *row;
                optimiser->rows_of[pattern][table][colour] = *row;
            }
        }
        optimiser->first_row[table + 1] = rows;
    }
}

static void pair_head_numbers(Optimiser *optimiser)
{
    const int policy = offsetof(ModelHead, policy) / sizeof(float);
    const int policy_bias = offsetof(ModelHead, policy_bias) / sizeof(float);
    for (int i = 0; i < HEAD_NUMBERS; i++)
        optimiser->white_index[i] = i;
    for (int lane = 0; lane < LANES; lane++) {
        optimiser->white_index[policy_bias + lane] = policy_bias + (lane ^ 1);
        for (int unit = 0; unit < HIDDEN; unit++) {
            optimiser->white_index[lane * HIDDEN + unit] = (lane ^ 1) * HIDDEN + unit;
            optimiser->white_index[policy + unit * LANES + lane] = policy + unit * LANES + (lane ^ 1);
        }
    }
}

static inline void add_row(float *restrict sums, const float *restrict terms, Colour colour, float scale)
{
    if (colour == BLACK) {
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += scale * terms[lane];
        return;
    }
    for (int lane = 0; lane < LANES; lane += 2) {
        sums[lane] += scale * terms[lane + 1];
        sums[lane + 1] += scale * terms[lane];
    }
}

/* The table's parts take the mean of what `model` has left for their patterns. */
static void take_means(Optimiser *optimiser, int table, Model *model)
{
    const bool *serves = TABLES[table].serves;
    int members[ROWS_MAX] = { 0 };
    for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++)
        for (Colour colour = BLACK; colour <= WHITE && serves[colour]; colour++)
            members[optimiser->rows_of[pattern][table][colour]] += 1 + serves[WHITE];
    float(*means)[LANES] = optimiser->slopes.rows;
    for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++) {
        for (Colour colour = BLACK; colour <= WHITE && serves[colour]; colour++) {
            int row = optimiser->rows_of[pattern][table][colour];
            add_row(means[row], model->patterns[pattern], colour, 1 / (float)members[row]);
        }
    }
    for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++)
        for (Colour colour = BLACK; colour <= WHITE && serves[colour]; colour++)
            add_row(model->patterns[pattern], means[optimiser->rows_of[pattern][table][colour]], colour, -1);
    for (int row = optimiser->first_row[table]; row < optimiser->first_row[table + 1]; row++) {
        add_row(optimiser->values.rows[row], means[row], BLACK, 1);
        memset(means[row], 0, sizeof means[row]);
    }
}

/* Uses up `model`. The last table has a row for each pattern, so nothing is lost. */
static void split_into_parts(Optimiser *optimiser, Model *model)
{
    memcpy(optimiser->bare, model->patterns[PATTERN_BARE], sizeof optimiser->bare);
    for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++)
        add_row(model->patterns[pattern], optimiser->bare, BLACK, -1);
    for (int table = 0; table < TABLE_COUNT; table++)
        for (int round = 0; round < 8; round++)
            take_means(optimiser, table, model);

    HeadPart *heads = optimiser->values.heads;
    heads[BLACK].head = model->heads[BLACK];
    heads[WHITE].head = model->heads[WHITE];
    for (int i = 0; i < HEAD_NUMBERS; i++) {
        float *white = &heads[WHITE].numbers[optimiser->white_index[i]];
        heads[HEAD_SHARED].numbers[i] = (heads[BLACK].numbers[i] + *white) / 2;
        heads[BLACK].numbers[i] -= heads[HEAD_SHARED].numbers[i];
        *white -= heads[HEAD_SHARED].numbers[i];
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
    ModelHead *head = &optimiser->values.heads[HEAD_SHARED].head;
    for (int lane = LINEAR_LANES; lane < LANES; lane++) {
        optimiser->bare[lane] = -(float)(1 + lane / 2 % 3) * 3 / 16;
        for (int pattern = PATTERN_BARE + 1; pattern < PATTERN_COUNT; pattern++)
            if (pattern_shape((Pattern)pattern, GAME_RENJU, BLACK) > SHAPE_ONE)
                optimiser->values.rows[optimiser->rows_of[pattern][0][BLACK]][lane] =
                    0.25F * (float)random_normal(&random) + 0.1F;
        for (int unit = 0; unit < HIDDEN; unit++)
            head->hidden[lane][unit] = 0.02F * (float)random_normal(&random);
    }
    for (int unit = 0; unit < HIDDEN; unit++)
        head->hidden_bias[unit] = 0.3F;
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
    for (int lane = 0; lane < LANES; lane++)
        optimiser->lane_rates[lane] = lane < LANE_POLICY ? VALUE_LANE_RATE : 1;
    assign_rows(optimiser, game);
    pair_head_numbers(optimiser);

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

void optimiser_model(const Optimiser *optimiser, Model *model)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        float sums[LANES];
        memcpy(sums, optimiser->bare, sizeof sums);
        for (int table = 0; table < TABLE_COUNT && pattern != PATTERN_BARE; table++)
            for (Colour colour = BLACK; colour <= WHITE && TABLES[table].serves[colour]; colour++)
                add_row(sums, optimiser->values.rows[optimiser->rows_of[pattern][table][colour]], colour, 1);
        memcpy(model->patterns[pattern], sums, sizeof sums);
    }
    const HeadPart *parts = optimiser->values.heads;
    HeadPart black = parts[BLACK];
    HeadPart white = parts[WHITE];
    for (int i = 0; i < HEAD_NUMBERS; i++) {
        black.numbers[i] += parts[HEAD_SHARED].numbers[i];
        white.numbers[optimiser->white_index[i]] += parts[HEAD_SHARED].numbers[i];
    }
    model->heads[BLACK] = black.head;
    model->heads[WHITE] = white.head;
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
        for (int table = 0; table < TABLE_COUNT; table++)
            for (Colour colour = BLACK; colour <= WHITE && TABLES[table].serves[colour]; colour++)
                add_row(optimiser->slopes.rows[optimiser->rows_of[pattern][table][colour]],
                        gradient->patterns[pattern], colour, 1);
    for (int table = 0; table < TABLE_COUNT; table++) {
        Stride scaled = stride;
        scaled.rate *= TABLES[table].rate;
        for (int row = optimiser->first_row[table]; row < optimiser->first_row[table + 1]; row++)
            step_row(optimiser, row, scaled, 1 - rate * decay * TABLES[table].decay);
    }

    HeadPart *slopes = optimiser->slopes.heads;
    slopes[BLACK].head = gradient->heads[BLACK];
    slopes[WHITE].head = gradient->heads[WHITE];
    for (int i = 0; i < HEAD_NUMBERS; i++)
        slopes[HEAD_SHARED].numbers[i] =
            slopes[BLACK].numbers[i] + slopes[WHITE].numbers[optimiser->white_index[i]];
    for (int part = 0; part <= HEAD_SHARED; part++) {
        Stride scaled = stride;
        scaled.rate *= part == HEAD_SHARED ? SHARED_HEAD_RATE : OWN_HEAD_RATE;
#pragma omp simd
        for (int i = 0; i < HEAD_NUMBERS; i++)
            optimiser->values.heads[part].numbers[i] -=
                adam_move(slopes[part].numbers[i], &optimiser->means.heads[part].numbers[i],
                          &optimiser->variances.heads[part].numbers[i], scaled);
    }
}
