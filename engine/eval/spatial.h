/* The medium and large networks, in which a point sees its neighbours.
 *
 * Every point, empty or not, adds up the rows of its four patterns: 2 * width lanes. The first `width`,
 * clamped and squared, are its features. Each of the others also takes in one of those features from the
 * eight neighbours (a depthwise convolution), and is then clamped. Both halves are summed in nine regions of
 * 5x5.
 *
 * The side to move's head puts each of the four overlapping 10x10 corners through one layer. That and the
 * whole board's sum go through two more, and all these units give the score. The first hidden layer also
 * gives a direction, against which a point's lanes rate it as a move. Every step treats the eight
 * orientations alike.
 *
 * Sums wrap rather than overflow, so an update equals a recount and every instruction set gives the same
 * bits. */
#ifndef TENGEN_ENGINE_EVAL_SPATIAL_H
#define TENGEN_ENGINE_EVAL_SPATIAL_H

#include <string.h>

#include "engine/eval/network.h"
#include "engine/rules/board.h"

enum {
    WIDTH_MEDIUM = 32,
    WIDTH_LARGE = 64,
    LANES_MAX = 2 * WIDTH_LARGE,
    REGION_SIDE = 5,
    REGIONS_ACROSS = BOARD_SIZE / REGION_SIDE,
    REGIONS = REGIONS_ACROSS * REGIONS_ACROSS,
    CORNERS = 4,
    REGION_UNITS = 32,
    HIDDEN_UNITS = 64,
    SECOND_UNITS = 32,
    LAYER_UNITS =
        REGION_UNITS + HIDDEN_UNITS + SECOND_UNITS, /* they follow the board's lanes, in this order */
};

/* Fixed-point formats, as bits after the point. */
enum {
    UNIT_BITS = 8, /* lanes, units, biases and scores */
    CONVOLUTION_BITS = 11,
    LAYER_BITS = 12,
    LANE_WEIGHT_MAX = 6000,
    ROOT_MAX = 1023,    /* a feature is half the square of this at most */
    FEATURE_MAX = 2047, /* so a region's sum fits 16 bits */
    POOL_SHIFT = 2,     /* the head takes a quarter of each sum */
};

static inline int spatial_width(NetworkSize size)
{
    return size == NETWORK_LARGE ? WIDTH_LARGE : WIDTH_MEDIUM;
}

/* The first of the four regions in a corner; the others are 1, REGIONS_ACROSS and REGIONS_ACROSS + 1 later.
 */
static inline int corner_region(int corner)
{
    return corner / 2 * REGIONS_ACROSS + corner % 2;
}

enum {
    SPATIAL_MAX_PLY = 101,
    /* The spare rows around the board, which take the convolution's spill. */
    SPILL = CELL_STRIDE + 1,
    RECORDS_MAX = (SPATIAL_MAX_PLY + 1) * BOARD_POINTS + 1,
};

/* A point that changes gets a new record on a stack, so taking a move back costs nothing. Record 0 is zeros.
 */
typedef struct {
    _Alignas(
        64) int16_t changes[(CELL_SLOTS + 2 * SPILL) * WIDTH_LARGE]; /* of the sums; zero between updates */
    int16_t points[RECORDS_MAX * LANES_MAX]; /* features, then its own share of the sums */
    int16_t sums[RECORDS_MAX * WIDTH_LARGE]; /* the convolution, before the clamp */
    uint64_t rows[RECORDS_MAX];              /* the four that made a point's record, inverted */
} SpatialRecords;

static inline void spatial_records_clear(SpatialRecords *records)
{
    memset(records->changes, 0, sizeof records->changes);
    memset(records->points, 0, LANES_MAX * sizeof(int16_t));
    memset(records->sums, 0, WIDTH_LARGE * sizeof(int16_t));
}

/* One position. All zeros is the state from which the first one is counted. */
typedef struct {
    _Alignas(64) int16_t regions[REGIONS * LANES_MAX];
    uint16_t point_of[CELL_SLOTS], sum_of[CELL_SLOTS];
    int16_t units[LANES_MAX + LAYER_UNITS];
    int last_point, last_sum;
} SpatialState;

typedef struct {
    const Board *board;
    int plies; /* stones from `before` to `board`; 0 if `before` is all zeros */
    bool keep; /* if not, `after` serves only for its score */
    SpatialRecords *records;
    const SpatialState *before;
    SpatialState *after;
} SpatialStep;

/* One implementation of the hot loops. */
typedef struct {
    void (*update)(const Network *network, SpatialStep step);
    int (*score)(const Network *network, Colour turn, SpatialState *state);
    void (*rate)(const Network *network, Colour turn, const SpatialRecords *records,
                 const SpatialState *scored, const Cell *cells, int count, int32_t *logits);
} SpatialKernels;

/* All but the first return NULL on a processor without those instructions. */
const SpatialKernels *spatial_portable(NetworkSize size);
const SpatialKernels *spatial_avx2(NetworkSize size);
const SpatialKernels *spatial_avx512(NetworkSize size);
const SpatialKernels *spatial_vnni(NetworkSize size);
const SpatialKernels *spatial_neon(NetworkSize size);

#endif
