/* Defines the function PASS_NAME, for the VECTOR_BYTES and TARGET of the file that includes it. Constant
 * sizes let the compiler unroll every loop over lanes. */
#ifndef TENGEN_EVAL_TUNING_FIT_PASS_H
#define TENGEN_EVAL_TUNING_FIT_PASS_H

#include "eval-tuning/fit/flat_pass.h"
#include "eval-tuning/fit/spatial_pass.h"

TARGET void PASS_NAME(Learner *learner, PassTask task)
{
    if (learner->model->layout.size == NETWORK_LARGE)
        spatial_pass(learner, WIDTH_LARGE, task);
    else if (learner->model->layout.size == NETWORK_MEDIUM)
        spatial_pass(learner, WIDTH_MEDIUM, task);
    else if (learner->objective.linear)
        flat_pass(learner, true, task);
    else
        flat_pass(learner, false, task);
}

#endif
