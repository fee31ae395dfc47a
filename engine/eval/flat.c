/* The small network in portable C: the definition that flat_avx2.c must match. */
#include "engine/eval/flat.h"

static int32_t clamped(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* By lane. Tables, where a test would do, let compilers vectorise for any processor. */
#define FOUR_TIMES(x) x, x, x, x
#define SEVEN_TIMES(x) x, x, x, x, x, x, x
static const int16_t LANE_FLOORS[] = { FOUR_TIMES(INT16_MIN), SEVEN_TIMES(0), SEVEN_TIMES(0), SEVEN_TIMES(0),
                                       SEVEN_TIMES(0) };
static const int16_t LANE_CEILINGS[] = { FOUR_TIMES(INT16_MAX), SEVEN_TIMES(CELL_MAX), SEVEN_TIMES(CELL_MAX),
                                         SEVEN_TIMES(CELL_MAX), SEVEN_TIMES(CELL_MAX) };
_Static_assert(LINEAR_LANES == 4 && sizeof LANE_FLOORS == LANES * sizeof(int16_t), "one bound a lane");

static inline void cell_vector(const Network *network, const Pattern patterns[DIRECTIONS],
                               int16_t *restrict vector)
{
    const int16_t *a = flat_lanes(network, patterns[0]);
    const int16_t *b = flat_lanes(network, patterns[1]);
    const int16_t *c = flat_lanes(network, patterns[2]);
    const int16_t *d = flat_lanes(network, patterns[3]);
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++) {
        int16_t sum = (int16_t)(a[lane] + b[lane] + c[lane] + d[lane]);
        sum = (int16_t)(sum > LANE_FLOORS[lane] ? sum : LANE_FLOORS[lane]);
        vector[lane] = (int16_t)(sum < LANE_CEILINGS[lane] ? sum : LANE_CEILINGS[lane]);
    }
}

static inline void accumulate(Accumulator *accumulator, const Network *network, const Pattern *patterns,
                              int sign)
{
    int16_t vector[LANES];
    cell_vector(network, patterns, vector);
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++)
        accumulator->lanes[lane] = (uint16_t)(accumulator->lanes[lane] + sign * vector[lane]);
}

void flat_refresh(const Network *network, const Board *board, Accumulator *accumulator)
{
    *accumulator = (Accumulator){ 0 };
    CELL_SET_FOR_EACH (cell, board_empty_cells(board))
        accumulate(accumulator, network, board_patterns(board, cell), 1);
}

static void advance(const Network *network, const Board *board, const Accumulator *before, Accumulator *after)
{
    const BoardFrame *frame = board_frame(board);
    *after = *before;
    accumulate(after, network, board_patterns(board, board_recent_move(board, 1)), -1);
    for (int i = 0; i < frame->change_count; i++) {
        PatternChange change = frame->changes[i];
        const Pattern *now = board_patterns(board, (Cell)(change.slot / DIRECTIONS));
        Pattern old[DIRECTIONS] = { now[0], now[1], now[2], now[3] };
        old[change.slot % DIRECTIONS] = change.old;
        accumulate(after, network, old, -1);
        accumulate(after, network, now, 1);
    }
}

/* Adds what one pair of inputs gives to each of `count` outputs. */
static inline void add_pair(int32_t *restrict sums, const int16_t *weights, int count, int16_t first,
                            int16_t second)
{
#pragma omp simd
    for (int i = 0; i < count; i++)
        sums[i] += first * weights[2 * i] + second * weights[2 * i + 1];
}

static int32_t think(Head head, const Accumulator *accumulator, HiddenLayer *hidden)
{
    int32_t sums[HIDDEN] = { 0 };
    for (int lane = LINEAR_LANES; lane < LANES; lane += 2)
        add_pair(sums, head[HEAD_HIDDEN] + lane * HIDDEN, HIDDEN,
                 (int16_t)clamped(accumulator->lanes[lane], 0, INPUT_MAX),
                 (int16_t)clamped(accumulator->lanes[lane + 1], 0, INPUT_MAX));

    int32_t value = 0;
    for (int unit = 0; unit < HIDDEN; unit++) {
        int32_t sum =
            (sums[unit] >> (CELL_BITS + HEAD_WEIGHT_BITS - HIDDEN_BITS)) + head[HEAD_HIDDEN_BIAS][unit];
        hidden->units[unit] = (int16_t)clamped(sum, 0, HIDDEN_MAX);
        value += hidden->units[unit] * head[HEAD_VALUE][unit];
    }
    return value;
}

static void policy_direction(Head head, Colour turn, const HiddenLayer *hidden, int16_t direction[LANES])
{
    int32_t sums[LANES] = { 0 };
    for (int unit = 0; unit < HIDDEN; unit += 2)
        add_pair(sums, head[HEAD_POLICY] + unit * LANES, LANES, hidden->units[unit], hidden->units[unit + 1]);
    for (int lane = 0; lane < LANES; lane++) {
        int32_t sum =
            clamped((sums[lane] >> HEAD_WEIGHT_BITS) + head[HEAD_POLICY_BIAS][lane], INT16_MIN, INT16_MAX);
        direction[lane] = (int16_t)(lane < LINEAR_LANES ? 0 : sum);
    }
    direction[LANE_POLICY + turn] = 1 << HIDDEN_BITS;
}

static void rate(const Network *network, const Board *board, const HiddenLayer *hidden, const Cell *cells,
                 int count, int32_t *logits)
{
    int16_t direction[LANES];
    policy_direction(network_head(network, board_turn(board)), board_turn(board), hidden, direction);
    for (int i = 0; i < count; i++) {
        int16_t vector[LANES];
        cell_vector(network, board_patterns(board, cells[i]), vector);
        int32_t sum = 0;
        for (int lane = 0; lane < LANES; lane++)
            sum += vector[lane] * direction[lane];
        logits[i] = sum >> HIDDEN_BITS;
    }
}

const FlatKernels FLAT_PORTABLE = { advance, think, rate };
