/* The operations of spatial_portable.c in NEON. */
#include "engine/eval/spatial.h"

#if defined(__aarch64__)

#include <arm_neon.h>

#define VECTOR_BYTES 16
#define TARGET
#include "engine/eval/spatial_vectors.h"

OPERATION Lanes lanes_clamp(Lanes lanes, int16_t most)
{
    return (Lanes)vminq_s16(vmaxq_s16((int16x8_t)lanes, vdupq_n_s16(0)), vdupq_n_s16(most));
}

OPERATION Lanes lanes_add_saturated(Lanes a, Lanes b)
{
    return (Lanes)vqaddq_s16((int16x8_t)a, (int16x8_t)b);
}

OPERATION Lanes lanes_multiply(Lanes a, Lanes b)
{
    return (Lanes)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

OPERATION Sums sums_add_products(Sums sums, Lanes a, Lanes b)
{
    int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
    return sums + (Sums)vpaddq_s32(low, vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

OPERATION int32_t sums_total(Sums sums)
{
    return (int32_t)vaddvq_u32((uint32x4_t)sums);
}

#include "engine/eval/spatial_kernels.h"

const SpatialKernels *spatial_neon(NetworkSize size)
{
    return kernels_of_size(size);
}

#else

const SpatialKernels *spatial_neon(NetworkSize size)
{
    (void)size;
    return NULL;
}

#endif
