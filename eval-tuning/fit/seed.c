#include "eval-tuning/fit/seed.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "engine/eval/flat.h"
#include "engine/eval/spatial.h"

static bool has_network_part(const Model *model)
{
    int hidden = head_section(BLACK, HEAD_HIDDEN);
    for (int i = 0; i < section_size(&model->layout.sections[hidden]); i++)
        if (model->sections[hidden][i] != 0)
            return true;
    return false;
}

static void drop_network_part(Model *model)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        memset(model->numbers + pattern * LANES + LINEAR_LANES, 0, (LANES - LINEAR_LANES) * sizeof(float));
    for (int i = SECTION_HEADS; i < SECTION_COUNT; i++)
        if ((i - SECTION_HEADS) % HEAD_SECTIONS != HEAD_RECENT &&
            (i - SECTION_HEADS) % HEAD_SECTIONS != HEAD_VALUE_BIAS)
            memset(model->sections[i], 0, (size_t)section_size(&model->layout.sections[i]) * sizeof(float));
}

/* Each shape of two or more gets random lanes, which White's take in swapped pairs. */
static void seed_patterns(Model *model, int section, GameKind game, int first_lane, Random *random)
{
    int lanes = model_lanes(model);
    float shapes[2][SHAPES][LANES_MAX] = { 0 }; /* by whether the point holds the other colour's stone */
    for (int i = 0; i < 2 * SHAPES; i++)
        for (int lane = first_lane; lane < lanes && i % SHAPES > SHAPE_ONE; lane++)
            shapes[i / SHAPES][i % SHAPES][lane] = 0.05F + 0.2F * (float)random_normal(random);
    for (int stone = 0; stone < (section == SECTION_PATTERNS ? 1 : 2); stone++)
        for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
            for (int view = BLACK; view <= WHITE; view++)
                for (int lane = first_lane; lane < lanes; lane++)
                    model->sections[section + stone][pattern * lanes + lane] +=
                        shapes[section != SECTION_PATTERNS && stone != view]
                              [pattern_shape((Pattern)pattern, game, (Colour)view)][lane ^ view];
}

/* Both heads get the same layer, each from its own side. */
static void seed_layer(Model *model, HeadSection layer, int first_row, float spread, float bias,
                       Random *random)
{
    const Section *section = &model->layout.sections[head_section(BLACK, layer)];
    for (int column = 0; column < section->columns; column++) {
        for (int row = first_row; row < section->rows; row++) {
            float weight = spread * (float)random_normal(random) / sqrtf((float)section->rows);
            model->sections[head_section(BLACK, layer)][row * section->columns + column] = weight;
            model->sections[head_section(WHITE, layer)]
                           [(row ^ (row < section->lane_rows)) * section->columns + column] = weight;
        }
        for (Colour side = BLACK; side <= WHITE; side++)
            model->sections[head_section(side, layer) + 1][column] = bias;
    }
}

/* A lane starts below zero, so that a point needs some shapes to light it. */
static float threshold_of(int lane)
{
    return -(float)(1 + lane / 2 % 3);
}

static void seed_flat(Model *model, GameKind game, Random *random)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        for (int lane = LINEAR_LANES; lane < LANES; lane++)
            model->numbers[pattern * LANES + lane] = threshold_of(lane) / 8;
    seed_patterns(model, SECTION_PATTERNS, game, LINEAR_LANES, random);
    seed_layer(model, HEAD_HIDDEN, LINEAR_LANES, 0.1F, 0.3F, random);
}

static void seed_spatial(Model *model, GameKind game, Random *random)
{
    int width = model_lanes(model) / 2;
    seed_patterns(model, SECTION_PATTERNS, game, 0, random);
    seed_patterns(model, SECTION_BLACK_STONES, game, 0, random);
    for (int lane = 0; lane < 2 * width; lane += 2) {
        float *bias = model->sections[SECTION_POINT_BIAS] + lane;
        float *weight = model->sections[SECTION_CONVOLUTION] + lane;
        bias[0] = bias[1] = threshold_of(lane) / 10;
        weight[0] = weight[1] =
            (lane / 2 % 4 == 3 ? -0.5F : 0.5F) * (1 + 0.4F * (float)random_normal(random));
    }
    seed_layer(model, HEAD_REGION, 0, 0.3F, 0.05F, random);
    seed_layer(model, HEAD_HIDDEN, 0, 0.4F, 0.3F, random);
    seed_layer(model, HEAD_SECOND, 0, 1, 0.2F, random);
}

void model_seed(Model *model, GameKind game, bool linear, uint64_t seed)
{
    Random random = random_seeded(seed);
    bool flat = model->layout.size == NETWORK_SMALL;
    if (has_network_part(model) && !linear)
        return;
    if (flat)
        drop_network_part(model);
    if (!linear)
        (flat ? seed_flat : seed_spatial)(model, game, &random);
}

/* Each half of the lanes begins with the medium network's, and other units follow the lanes. */
static int widened(int index)
{
    return index + (WIDTH_LARGE - WIDTH_MEDIUM) * ((index >= WIDTH_MEDIUM) + (index >= 2 * WIDTH_MEDIUM));
}

void model_widen(Model *large, const Network *medium)
{
    Model old = model_create(NETWORK_MEDIUM);
    model_from_network(&old, medium);
    size_t heads = large->layout.sections[SECTION_HEADS].offset;
    memset(large->numbers + heads, 0, (large->layout.count - heads) * sizeof(float));
    for (int i = 0; i < SECTION_COUNT; i++) {
        const Section *from = &old.layout.sections[i];
        const Section *to = &large->layout.sections[i];
        for (int row = 0; row < from->rows; row++)
            for (int column = 0; column < from->columns; column++)
                large->sections[i][(to->rows > from->rows ? widened(row) : row) * to->columns +
                                   (to->columns > from->columns ? widened(column) : column)] =
                    old.sections[i][row * from->columns + column];
    }
    model_destroy(&old);
}
