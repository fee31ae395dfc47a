#if defined(__x86_64__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define FLOATS_MIN _mm512_min_ps
#define FLOATS_MAX _mm512_max_ps
#define TARGET __attribute__((target("avx512f,avx512dq,avx512vl")))
#else /* never chosen */
#define VECTOR_BYTES 16
#define TARGET
#endif
#define PASS_NAME learner_pass_avx512
#include "eval-tuning/fit/pass.h"
