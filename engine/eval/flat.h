/* The small network, in which no point sees its neighbours. Weights of format 1 have this size.
 *
 * Each pattern has a vector of LANES numbers. An empty cell's vector is the sum of its four patterns',
 * clamped; the Accumulator is the sum of those over the board. The first LINEAR_LANES are not clamped: they
 * are plain pattern weights. The side to move's Head turns the other lanes into a hidden layer, and that
 * into a correction to the score and a direction against which each cell's vector is scored as a move. */
#ifndef TENGEN_ENGINE_EVAL_FLAT_H
#define TENGEN_ENGINE_EVAL_FLAT_H

#include "engine/eval/network.h"
#include "engine/rules/board.h"

enum {
    LANES = 32,
    HIDDEN = 32,
    LANE_VALUE = 0,  /* plus the side to move */
    LANE_POLICY = 2, /* plus the side to move */
    LINEAR_LANES = 4,
};

/* Fixed-point formats, as bits after the point, and the bounds that keep the head's sums from overflowing. */
enum {
    CELL_BITS = POLICY_FRACTION_BITS, /* clamped lanes; also policy lanes and logits, whose unit is a doubling
                                         of the odds */
    CELL_MAX = 255,
    VALUE_LANE_BITS = 10,
    PATTERN_WEIGHT_MAX = 8191,
    INPUT_MAX = 8191,
    HEAD_WEIGHT_BITS = 10,
    HEAD_WEIGHT_MAX = 2047,
    HIDDEN_BITS = 8, /* also biases, the policy direction and scores */
    HIDDEN_MAX = 8191,
};

static inline const int16_t *flat_lanes(const Network *network, Pattern pattern)
{
    return network->numbers + (size_t)pattern * LANES;
}

/* Sums wrap: a clamped lane always fits unsigned, and a value lane is read as signed. */
typedef struct {
    _Alignas(32) uint16_t lanes[LANES];
} Accumulator;

typedef struct {
    _Alignas(32) int16_t units[HIDDEN];
} HiddenLayer;

/* One implementation of the hot loops. All give the same bits. */
typedef struct {
    /* `after` becomes the accumulator of `board`, whose last move was a stone, from that of the move before.
     */
    void (*advance)(const Network *network, const Board *board, const Accumulator *before,
                    Accumulator *after);
    /* Returns the head's share of the score, with HEAD_WEIGHT_BITS more bits. */
    int32_t (*think)(Head head, const Accumulator *accumulator, HiddenLayer *hidden);
    /* May read and write up to the next multiple of POLICY_BATCH. */
    void (*rate)(const Network *network, const Board *board, const HiddenLayer *hidden, const Cell *cells,
                 int count, int32_t *logits);
} FlatKernels;

enum { POLICY_BATCH = 4 };

extern const FlatKernels FLAT_PORTABLE;

/* NULL unless this processor has AVX2. */
const FlatKernels *flat_avx2(void);

void flat_refresh(const Network *network, const Board *board, Accumulator *accumulator);

#endif
