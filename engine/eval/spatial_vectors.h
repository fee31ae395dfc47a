/* Vector types for spatial_kernels.h. Define VECTOR_BYTES first. Unsigned, so that sums wrap. */
#ifndef TENGEN_ENGINE_EVAL_SPATIAL_VECTORS_H
#define TENGEN_ENGINE_EVAL_SPATIAL_VECTORS_H

#include <stdint.h>

typedef uint16_t Lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t Sums __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t SignedSums __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t NarrowSums __attribute__((vector_size(VECTOR_BYTES / 2)));

enum { PER_VECTOR = VECTOR_BYTES / 2, SUMS_PER_VECTOR = VECTOR_BYTES / 4 };

#define OPERATION static inline __attribute__((always_inline)) TARGET

#endif
