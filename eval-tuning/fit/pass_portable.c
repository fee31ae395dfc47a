#define PASS_NAME learner_pass_portable
#define VECTOR_BYTES 16
#define TARGET
#include "eval-tuning/fit/pass.h"
