#if defined(__x86_64__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define FLOATS_MIN _mm256_min_ps
#define FLOATS_MAX _mm256_max_ps
#define TARGET __attribute__((target("avx2")))
#else /* never chosen */
#define VECTOR_BYTES 16
#define TARGET
#endif
#define PASS_NAME learner_pass_avx2
#include "eval-tuning/fit/pass.h"
