/* The kernels in AVX-512, with VNNI's multiply-add. */
#include "engine/eval/spatial.h"

#if defined(__x86_64__)

#define TARGET __attribute__((target("avx512bw,avx512vl,avx512vnni,bmi,bmi2")))
#include "engine/eval/spatial_avx512_operations.h"

OPERATION Sums sums_add_products(Sums sums, Lanes a, Lanes b)
{
    return (Sums)_mm512_dpwssd_epi32((__m512i)sums, (__m512i)a, (__m512i)b);
}

#include "engine/eval/spatial_kernels.h"

const SpatialKernels *spatial_vnni(NetworkSize size)
{
    return spatial_avx512(size) && __builtin_cpu_supports("avx512vnni") ? kernels_of_size(size) : NULL;
}

#else

const SpatialKernels *spatial_vnni(NetworkSize size)
{
    (void)size;
    return NULL;
}

#endif
