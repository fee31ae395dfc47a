/* The operations of spatial_portable.c in AVX2. */
#include "engine/eval/spatial.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2,bmi,bmi2")))
#include "engine/eval/spatial_vectors.h"

OPERATION Lanes lanes_clamp(Lanes lanes, int16_t most)
{
    return (Lanes)_mm256_min_epi16(_mm256_max_epi16((__m256i)lanes, _mm256_setzero_si256()),
                                   _mm256_set1_epi16(most));
}

OPERATION Lanes lanes_add_saturated(Lanes a, Lanes b)
{
    return (Lanes)_mm256_adds_epi16((__m256i)a, (__m256i)b);
}

OPERATION Lanes lanes_multiply(Lanes a, Lanes b)
{
    return (Lanes)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

OPERATION Sums sums_add_products(Sums sums, Lanes a, Lanes b)
{
    return sums + (Sums)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

OPERATION int32_t sums_total(Sums sums)
{
    __m128i half =
        _mm_add_epi32(_mm256_castsi256_si128((__m256i)sums), _mm256_extracti128_si256((__m256i)sums, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}

#include "engine/eval/spatial_kernels.h"

const SpatialKernels *spatial_avx2(NetworkSize size)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? kernels_of_size(size) : NULL;
}

#else

const SpatialKernels *spatial_avx2(NetworkSize size)
{
    (void)size;
    return NULL;
}

#endif
