/* The kernels in AVX-512, for processors without VNNI. */
#include "engine/eval/spatial.h"

#if defined(__x86_64__)

#define TARGET __attribute__((target("avx512bw,avx512vl,bmi,bmi2")))
#include "engine/eval/spatial_avx512_operations.h"

OPERATION Sums sums_add_products(Sums sums, Lanes a, Lanes b)
{
    return sums + (Sums)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

#include "engine/eval/spatial_kernels.h"

const SpatialKernels *spatial_avx512(NetworkSize size)
{
    return __builtin_cpu_supports("avx512bw") ? kernels_of_size(size) : NULL;
}

#else

const SpatialKernels *spatial_avx512(NetworkSize size)
{
    (void)size;
    return NULL;
}

#endif
