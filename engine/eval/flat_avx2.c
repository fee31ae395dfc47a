/* The small network's hot loops in AVX2, bit for bit as flat.c defines them. */
#include "engine/eval/flat.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))
#define FOR_UNROLLED _Pragma("GCC unroll 16") for

enum { PER_VECTOR = 16, LANE_VECTORS = LANES / PER_VECTOR, HIDDEN_VECTORS = HIDDEN / PER_VECTOR };

static inline AVX2 __m256i load(const void *from, int vector)
{
    return _mm256_load_si256((const __m256i *)from + vector);
}

static inline AVX2 __m256i clamp_cell(__m256i sum, int vector)
{
    const int64_t cell_max = 0x0001000100010001 * CELL_MAX; /* the linear lanes are the first 64 bits */
    __m256i low = _mm256_set_epi64x(0, 0, 0, vector ? 0 : (int64_t)0x8000800080008000U);
    __m256i high = _mm256_set_epi64x(cell_max, cell_max, cell_max, vector ? cell_max : 0x7FFF7FFF7FFF7FFF);
    return _mm256_min_epi16(_mm256_max_epi16(sum, low), high);
}

static inline AVX2 __m256i cell_vector(const Network *network, const Pattern *patterns, int vector)
{
    __m256i first = _mm256_add_epi16(load(flat_lanes(network, patterns[0]), vector),
                                     load(flat_lanes(network, patterns[1]), vector));
    __m256i second = _mm256_add_epi16(load(flat_lanes(network, patterns[2]), vector),
                                      load(flat_lanes(network, patterns[3]), vector));
    return clamp_cell(_mm256_add_epi16(first, second), vector);
}

static AVX2 void advance(const Network *network, const Board *board, const Accumulator *before,
                         Accumulator *after)
{
    const BoardFrame *frame = board_frame(board);
    const Pattern *filled = board_patterns(board, board_recent_move(board, 1));
    __m256i totals[LANE_VECTORS];
    FOR_UNROLLED (int v = 0; v < LANE_VECTORS; v++)
        totals[v] = _mm256_sub_epi16(load(before->lanes, v), cell_vector(network, filled, v));

    for (int i = 0; i < frame->change_count; i++) {
        size_t slot = frame->changes[i].slot;
        const int16_t *old = flat_lanes(network, frame->changes[i].old);
        const int16_t *now = flat_lanes(network, board->patterns[slot]);
        const int16_t *a = flat_lanes(network, board->patterns[slot ^ 1]);
        const int16_t *b = flat_lanes(network, board->patterns[slot ^ 2]);
        const int16_t *c = flat_lanes(network, board->patterns[slot ^ 3]);
        FOR_UNROLLED (int v = 0; v < LANE_VECTORS; v++) {
            __m256i others = _mm256_add_epi16(_mm256_add_epi16(load(a, v), load(b, v)), load(c, v));
            __m256i gain = _mm256_sub_epi16(clamp_cell(_mm256_add_epi16(others, load(now, v)), v),
                                            clamp_cell(_mm256_add_epi16(others, load(old, v)), v));
            totals[v] = _mm256_add_epi16(totals[v], gain);
        }
    }
    FOR_UNROLLED (int v = 0; v < LANE_VECTORS; v++)
        _mm256_store_si256((__m256i *)after->lanes + v, totals[v]);
}

/* Sixteen outputs of a matrix: shifted, with their biases, and saturated to 16 bits. */
static inline AVX2 __m256i layer(const int16_t *inputs, int first_input, int input_count, const void *matrix,
                                 int output_vectors, int vector, int shift, const int16_t *biases)
{
    __m256i low = _mm256_setzero_si256();
    __m256i high = _mm256_setzero_si256();
    FOR_UNROLLED (int input = first_input; input < input_count; input += 2) {
        int32_t pair;
        memcpy(&pair, &inputs[input], sizeof pair);
        __m256i both = _mm256_set1_epi32(pair);
        low =
            _mm256_add_epi32(low, _mm256_madd_epi16(both, load(matrix, input * output_vectors + 2 * vector)));
        high = _mm256_add_epi32(
            high, _mm256_madd_epi16(both, load(matrix, input * output_vectors + 2 * vector + 1)));
    }
    __m256i bias = load(biases, vector);
    low =
        _mm256_add_epi32(_mm256_srai_epi32(low, shift), _mm256_cvtepi16_epi32(_mm256_castsi256_si128(bias)));
    high = _mm256_add_epi32(_mm256_srai_epi32(high, shift),
                            _mm256_cvtepi16_epi32(_mm256_extracti128_si256(bias, 1)));
    return _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xD8);
}

static inline AVX2 __m128i halves_added(__m256i sums)
{
    return _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
}

static AVX2 int32_t think(Head head, const Accumulator *accumulator, HiddenLayer *hidden)
{
    _Alignas(32) int16_t inputs[LANES];
    FOR_UNROLLED (int v = 0; v < LANE_VECTORS; v++)
        _mm256_store_si256((__m256i *)inputs + v,
                           _mm256_min_epu16(load(accumulator->lanes, v), _mm256_set1_epi16(INPUT_MAX)));
    __asm__("" : "+m"(inputs)); /* broadcasting from memory beats the shuffles that a compiler would choose */

    __m256i value = _mm256_setzero_si256();
    FOR_UNROLLED (int v = 0; v < HIDDEN_VECTORS; v++) {
        __m256i units = layer(inputs, LINEAR_LANES, LANES, head[HEAD_HIDDEN], HIDDEN_VECTORS, v,
                              CELL_BITS + HEAD_WEIGHT_BITS - HIDDEN_BITS, head[HEAD_HIDDEN_BIAS]);
        units =
            _mm256_min_epi16(_mm256_max_epi16(units, _mm256_setzero_si256()), _mm256_set1_epi16(HIDDEN_MAX));
        _mm256_store_si256((__m256i *)hidden->units + v, units);
        value = _mm256_add_epi32(value, _mm256_madd_epi16(units, load(head[HEAD_VALUE], v)));
    }
    __m128i sum = halves_added(value);
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}

static inline AVX2 __m256i cell_products(const Network *network, const Pattern *patterns,
                                         const __m256i *direction)
{
    __m256i sums = _mm256_setzero_si256();
    FOR_UNROLLED (int v = 0; v < LANE_VECTORS; v++)
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(cell_vector(network, patterns, v), direction[v]));
    return sums;
}

static AVX2 void rate(const Network *network, const Board *board, const HiddenLayer *hidden,
                      const Cell *cells, int count, int32_t *logits)
{
    Colour turn = board_turn(board);
    Head head = network_head(network, turn);
    __m256i direction[LANE_VECTORS];
    FOR_UNROLLED (int v = 0; v < LANE_VECTORS; v++)
        direction[v] = layer(hidden->units, 0, HIDDEN, head[HEAD_POLICY], LANE_VECTORS, v, HEAD_WEIGHT_BITS,
                             head[HEAD_POLICY_BIAS]);
    int64_t linear_lanes = (int64_t)1 << (HIDDEN_BITS + 16 * (LANE_POLICY + turn));
    direction[0] = _mm256_blend_epi32(direction[0], _mm256_set1_epi64x(linear_lanes), 0x03);

    for (int i = 0; i < count; i += POLICY_BATCH) {
        __m256i sums[POLICY_BATCH];
        FOR_UNROLLED (int k = 0; k < POLICY_BATCH; k++)
            sums[k] = cell_products(network, board_patterns(board, cells[i + k]), direction);
        __m256i all =
            _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
        _mm_storeu_si128((__m128i *)&logits[i], _mm_srai_epi32(halves_added(all), HIDDEN_BITS));
    }
}

const FlatKernels *flat_avx2(void)
{
    static const FlatKernels KERNELS = { advance, think, rate };
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

const FlatKernels *flat_avx2(void)
{
    return NULL;
}

#endif
