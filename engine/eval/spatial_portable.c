/* The vector operations in plain C: the definitions that the other instruction sets must match. */
#define VECTOR_BYTES 16
#define TARGET
#include "engine/eval/spatial_vectors.h"

/* To 0..most, as signed numbers. */
OPERATION Lanes lanes_clamp(Lanes lanes, int16_t most)
{
    typedef int16_t SignedLanes __attribute__((vector_size(VECTOR_BYTES)));
    SignedLanes excess = ((SignedLanes)lanes & ((SignedLanes)lanes > 0)) - most;
    return (Lanes)(most + (excess & (excess < 0)));
}

/* Both are from 0 to INT16_MAX, and so is the sum. */
OPERATION Lanes lanes_add_saturated(Lanes a, Lanes b)
{
    Lanes sum = a + b;
    return (sum | -(sum >> 15)) & INT16_MAX;
}

/* The signed product, over 2^15 and rounded. Neither is INT16_MIN. */
OPERATION Lanes lanes_multiply(Lanes a, Lanes b)
{
    Lanes product = { 0 };
    for (int i = 0; i < PER_VECTOR; i++)
        product[i] = (uint16_t)(((int16_t)a[i] * (int16_t)b[i] + (1 << 14)) >> 15);
    return product;
}

/* Adds two neighbouring signed products to each sum. */
OPERATION Sums sums_add_products(Sums sums, Lanes a, Lanes b)
{
    SignedSums even = ((SignedSums)((Sums)a << 16) >> 16) * ((SignedSums)((Sums)b << 16) >> 16);
    return sums + (Sums)even + (Sums)(((SignedSums)a >> 16) * ((SignedSums)b >> 16));
}

OPERATION int32_t sums_total(Sums sums)
{
    return (int32_t)(sums[0] + sums[1] + sums[2] + sums[3]);
}

#include "engine/eval/spatial_kernels.h"

const SpatialKernels *spatial_portable(NetworkSize size)
{
    return kernels_of_size(size);
}
