/* The hot loops of spatial.h, written once. Each instruction set's file defines TARGET and the five
 * operations that spatial_portable.c spells out, and then includes this. */
#ifndef TENGEN_ENGINE_EVAL_SPATIAL_KERNELS_H
#define TENGEN_ENGINE_EVAL_SPATIAL_KERNELS_H

#include <string.h>

#include "engine/eval/spatial.h"
#include "engine/eval/spatial_changes.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `index` names a variable
#define UNROLLED(index, count) _Pragma("GCC unroll 16") for (int index = 0; index < (count); index++)
// NOLINTEND(bugprone-macro-parentheses)

enum { ACCUMULATORS = 8 /* enough to hide a multiply-add's latency */ };

OPERATION Lanes *lanes_at(int16_t *numbers, ptrdiff_t index, int stride)
{
    return (Lanes *)(numbers + index * stride);
}

OPERATION const Lanes *lanes_of(const int16_t *numbers, ptrdiff_t index, int stride)
{
    return (const Lanes *)(numbers + index * stride);
}

/* What a feature gives to a neighbour's sum. */
OPERATION Lanes weighted(Lanes feature, Lanes weight)
{
    return lanes_multiply(feature << (15 - CONVOLUTION_BITS), weight);
}

/* What an update works on. Without `keep` it leaves only the regions' sums, and writes far less. */
typedef struct {
    int width;
    bool keep;
    const int16_t *table;
    Lanes bias[LANES_MAX / PER_VECTOR], weights[LANES_MAX / PER_VECTOR];
    SpatialRecords *records;
    const SpatialState *before;
    SpatialState *after;
} Update;

OPERATION void update_point(const Update *update, size_t cell, uint64_t rows, ptrdiff_t record)
{
    const int width = update->width;
    const int vectors = width / PER_VECTOR;
    const Lanes *a = lanes_of(update->table, (uint16_t)rows, 2 * width);
    const Lanes *b = lanes_of(update->table, (uint16_t)(rows >> 16), 2 * width);
    const Lanes *c = lanes_of(update->table, (uint16_t)(rows >> 32), 2 * width);
    const Lanes *d = lanes_of(update->table, (uint16_t)(rows >> 48), 2 * width);
    const Lanes *old = lanes_at(update->records->points, update->before->point_of[cell], 2 * width);
    Lanes *now = lanes_at(update->records->points, record, 2 * width);
    Lanes *region = lanes_at(update->after->regions, REGION_OF[cell], 2 * width);
    Lanes *changes = lanes_at(update->records->changes, (ptrdiff_t)cell + SPILL, width);
    if (update->keep) {
        update->after->point_of[cell] = (uint16_t)record;
        update->records->rows[record] = ~rows;
    }
    UNROLLED (v, vectors) {
        int w = vectors + v;
        Lanes root = lanes_clamp(update->bias[v] + a[v] + b[v] + c[v] + d[v], ROOT_MAX) << 3;
        Lanes feature = lanes_multiply(root, root);
        Lanes own = update->bias[w] + a[w] + b[w] + c[w] + d[w];
        Lanes straight = weighted(feature, update->weights[v]) - weighted(old[v], update->weights[v]);
        Lanes diagonal = weighted(feature, update->weights[w]) - weighted(old[v], update->weights[w]);
        Lanes own_change = own - old[w];
        region[v] += feature - old[v];
        if (update->keep) {
            now[v] = feature;
            now[w] = own;
        }
        UNROLLED (row, 3)
            UNROLLED (column, 3)
                changes[((row - 1) * CELL_STRIDE + column - 1) * vectors + v] +=
                    row == 1 && column == 1   ? own_change
                    : row == 1 || column == 1 ? straight
                                              : diagonal;
    }
}

OPERATION void update_sum(const Update *update, size_t cell, ptrdiff_t record)
{
    const int width = update->width;
    const Lanes *old = lanes_at(update->records->sums, update->before->sum_of[cell], width);
    Lanes *now = lanes_at(update->records->sums, record, width);
    Lanes *region = lanes_at(update->after->regions + width, REGION_OF[cell], 2 * width);
    Lanes *change = lanes_at(update->records->changes, (ptrdiff_t)cell + SPILL, width);
    if (update->keep)
        update->after->sum_of[cell] = (uint16_t)record;
    UNROLLED (v, width / PER_VECTOR) {
        Lanes before = old[v];
        Lanes sum = before + change[v];
        change[v] = (Lanes){ 0 };
        if (update->keep)
            now[v] = sum;
        region[v] += lanes_clamp(sum, FEATURE_MAX) - lanes_clamp(before, FEATURE_MAX);
    }
}

OPERATION void copy_lanes(int16_t *to, const int16_t *from, int count)
{
    UNROLLED (v, count / PER_VECTOR) { /* memcpy would be a slow string move */
        Lanes lanes = ((const Lanes *)from)[v];
        __asm__("" ::: "memory");
        ((Lanes *)to)[v] = lanes;
    }
}

OPERATION void apply_changes(const Network *network, Update update, const ChangedPoints *changed)
{
    const SpatialState *before = update.before;
    update.table = network->numbers;
    UNROLLED (v, 2 * update.width / PER_VECTOR) {
        update.bias[v] = lanes_of(network->sections[SECTION_POINT_BIAS], 0, 0)[v];
        update.weights[v] = lanes_of(network->sections[SECTION_CONVOLUTION], 0, 0)[v];
    }
    copy_lanes(update.after->regions, before->regions, REGIONS * 2 * update.width);
    if (update.keep) {
        copy_lanes((int16_t *)update.after->point_of, (const int16_t *)before->point_of, CELL_SLOTS);
        copy_lanes((int16_t *)update.after->sum_of, (const int16_t *)before->sum_of, CELL_SLOTS);
    }

    CellSet cells = with_neighbours(changed->set);
    int record = before->last_point;
    for (int i = 0, end = changed->count; i < end; i++)
        update_point(&update, changed->cells[i], changed->rows[i], ++record);
    update.after->last_point = record;

    record = before->last_sum;
    for (size_t word = 0; word < 4; word++)
        for (uint64_t rest = cells.words[word]; rest; rest &= rest - 1)
            update_sum(&update, 64 * word + (size_t)__builtin_ctzll(rest), ++record);
    update.after->last_sum = record;
}

OPERATION void update(const Network *network, int width, SpatialStep step)
{
    ChangedPoints changed;
    find_changed_points(step.board, step.plies, step.records, step.before, &changed);
    Update update = { width, .records = step.records, .before = step.before, .after = step.after };
    if (step.keep) {
        update.keep = true;
        apply_changes(network, update, &changed);
    } else {
        apply_changes(network, update, &changed);
    }
}

OPERATION SignedSums sums_at_most(SignedSums sums, int32_t most)
{
    SignedSums excess = sums - most;
    return most + (excess & excess >> 31);
}

typedef struct {
    int inputs, outputs;
    int batch; /* sets of inputs, and of outputs, each end to end */
    int32_t least;
} LayerShape;

/* The outputs from `first`, `vectors` of them for each set. Spare accumulators take alternate inputs. */
OPERATION void layer_part(Head matrix, LayerShape shape, const int16_t *inputs, int first, int vectors,
                          int16_t *outputs)
{
    const int group = shape.batch * vectors;
    const int ways = ACCUMULATORS / group;
    Sums sums[ACCUMULATORS];
    UNROLLED (i, ACCUMULATORS)
        sums[i] = (Sums){ 0 };
    for (int input = 0; input < shape.inputs; input += 2 * ways) {
        UNROLLED (i, ACCUMULATORS) {
            int row = input + 2 * (i / group);
            uint32_t pair;
            memcpy(&pair, inputs + i % group / vectors * shape.inputs + row, sizeof pair);
            sums[i] = sums_add_products(sums[i], (Lanes)((Sums){ 0 } + pair),
                                        lanes_of(matrix[0], row, shape.outputs)[first + i % vectors]);
        }
    }
    UNROLLED (i, group) {
        Sums total = sums[i] + (1 << (LAYER_BITS - 1));
        UNROLLED (way, ways - 1)
            total += sums[(way + 1) * group + i];
        SignedSums units =
            ((SignedSums)total >> LAYER_BITS) +
            __builtin_convertvector(((const NarrowSums *)matrix[1])[first + i % vectors], SignedSums);
        units = -sums_at_most(-sums_at_most(units, INT16_MAX), -shape.least);
        ((NarrowSums *)(outputs + i / vectors * shape.outputs))[first + i % vectors] =
            __builtin_convertvector(units, NarrowSums);
    }
}

OPERATION void layer(Head matrix, LayerShape shape, const int16_t *inputs, int16_t *outputs)
{
    const int all = shape.outputs / SUMS_PER_VECTOR;
    const int vectors = all < ACCUMULATORS / shape.batch ? all : ACCUMULATORS / shape.batch;
    __asm__("" ::: "memory"); /* broadcasting from memory beats the shuffles that a compiler would choose */
    for (int first = 0; first < all; first += vectors)
        layer_part(matrix, shape, inputs, first, vectors, outputs);
}

OPERATION void pool(const SpatialState *state, int lanes, int16_t *corners, int16_t *whole)
{
    UNROLLED (v, lanes / PER_VECTOR) {
        Lanes regions[REGIONS];
        Lanes total = { 0 };
        UNROLLED (i, REGIONS) {
            regions[i] = lanes_of(state->regions, i, lanes)[v] >> POOL_SHIFT;
            total = lanes_add_saturated(total, regions[i]);
        }
        lanes_at(whole, 0, 0)[v] = total;
        UNROLLED (corner, CORNERS) {
            const Lanes *first = &regions[corner_region(corner)];
            lanes_at(corners, corner, lanes)[v] =
                lanes_add_saturated(first[0] + first[1], first[REGIONS_ACROSS] + first[REGIONS_ACROSS + 1]);
        }
    }
}

OPERATION int score(const Network *network, int width, Colour turn, SpatialState *state)
{
    const int lanes = 2 * width;
    Head head = network_head(network, turn);
    int16_t *hidden = state->units + lanes + REGION_UNITS;
    _Alignas(64) int16_t corners[CORNERS * LANES_MAX];
    _Alignas(64) int16_t corner_units[CORNERS * REGION_UNITS];
    pool(state, lanes, corners, state->units);
    layer(head + HEAD_REGION, (LayerShape){ lanes, REGION_UNITS, CORNERS, 0 }, corners, corner_units);
    UNROLLED (v, REGION_UNITS / PER_VECTOR) {
        Lanes total = { 0 };
        UNROLLED (corner, CORNERS)
            total = lanes_add_saturated(total, lanes_of(corner_units, corner, REGION_UNITS)[v]);
        lanes_at(state->units, 1, lanes)[v] = total;
    }
    layer(head + HEAD_HIDDEN, (LayerShape){ lanes + REGION_UNITS, HIDDEN_UNITS, 1, 0 }, state->units, hidden);
    layer(head + HEAD_SECOND, (LayerShape){ HIDDEN_UNITS, SECOND_UNITS, 1, 0 }, hidden,
          hidden + HIDDEN_UNITS);

    Sums value = { 0 };
    UNROLLED (v, (lanes + LAYER_UNITS) / PER_VECTOR)
        value =
            sums_add_products(value, lanes_of(state->units, 0, 0)[v], lanes_of(head[HEAD_VALUE], 0, 0)[v]);
    return (sums_total(value) >> LAYER_BITS) + *head[HEAD_VALUE_BIAS];
}

OPERATION void rate(const Network *network, int width, Colour turn, const SpatialRecords *records,
                    const SpatialState *scored, const Cell *cells, int count, int32_t *logits)
{
    const int vectors = width / PER_VECTOR;
    _Alignas(64) int16_t numbers[LANES_MAX];
    layer(network_head(network, turn) + HEAD_POLICY, (LayerShape){ HIDDEN_UNITS, 2 * width, 1, -INT16_MAX },
          scored->units + 2 * width + REGION_UNITS, numbers);
    const Lanes *direction = lanes_of(numbers, 0, 0);
    for (int i = 0; i < count; i++) {
        const Lanes *features = lanes_of(records->points, scored->point_of[cells[i]], 2 * width);
        const Lanes *sums = lanes_of(records->sums, scored->sum_of[cells[i]], width);
        Sums logit = { 0 };
        UNROLLED (v, vectors) {
            logit = sums_add_products(logit, features[v], direction[v]);
            logit = sums_add_products(logit, lanes_clamp(sums[v], FEATURE_MAX), direction[vectors + v]);
        }
        logits[i] = sums_total(logit) >> (2 * UNIT_BITS - POLICY_FRACTION_BITS);
    }
}

/* A constant width lets the compiler unroll every loop over lanes. */
#define KERNELS_OF_WIDTH(name, width)                                                                        \
    static TARGET void name##_update(const Network *network, SpatialStep step)                               \
    {                                                                                                        \
        update(network, width, step);                                                                        \
    }                                                                                                        \
    static TARGET int name##_score(const Network *network, Colour turn, SpatialState *state)                 \
    {                                                                                                        \
        return score(network, width, turn, state);                                                           \
    }                                                                                                        \
    static TARGET void name##_rate(const Network *network, Colour turn, const SpatialRecords *records,       \
                                   const SpatialState *scored, const Cell *cells, int count,                 \
                                   int32_t *logits)                                                          \
    {                                                                                                        \
        rate(network, width, turn, records, scored, cells, count, logits);                                   \
    }

KERNELS_OF_WIDTH(medium, WIDTH_MEDIUM)
KERNELS_OF_WIDTH(large, WIDTH_LARGE)

static const SpatialKernels *kernels_of_size(NetworkSize size)
{
    static const SpatialKernels MEDIUM = { medium_update, medium_score, medium_rate };
    static const SpatialKernels LARGE = { large_update, large_score, large_rate };
    return size == NETWORK_LARGE ? &LARGE : &MEDIUM;
}

#endif
