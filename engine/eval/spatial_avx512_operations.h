/* The operations of spatial_portable.c in AVX-512, but for the multiply-add. Define TARGET first. */
#ifndef TENGEN_ENGINE_EVAL_SPATIAL_AVX512_OPERATIONS_H
#define TENGEN_ENGINE_EVAL_SPATIAL_AVX512_OPERATIONS_H

#include <immintrin.h>

#define VECTOR_BYTES 64
#include "engine/eval/spatial_vectors.h"

OPERATION Lanes lanes_clamp(Lanes lanes, int16_t most)
{
    return (Lanes)_mm512_min_epi16(_mm512_max_epi16((__m512i)lanes, _mm512_setzero_si512()),
                                   _mm512_set1_epi16(most));
}

OPERATION Lanes lanes_add_saturated(Lanes a, Lanes b)
{
    return (Lanes)_mm512_adds_epi16((__m512i)a, (__m512i)b);
}

OPERATION Lanes lanes_multiply(Lanes a, Lanes b)
{
    return (Lanes)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b);
}

OPERATION int32_t sums_total(Sums sums)
{
    __m256i both =
        _mm256_add_epi32(_mm512_castsi512_si256((__m512i)sums), _mm512_extracti64x4_epi64((__m512i)sums, 1));
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}

#endif
