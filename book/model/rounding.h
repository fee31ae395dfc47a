/* Estimates are rounded as soon as they are made, so that a loaded book equals the one that was saved.
 * Files store these codes. */
#ifndef TENGEN_BOOK_MODEL_ROUNDING_H
#define TENGEN_BOOK_MODEL_ROUNDING_H

#include <math.h>

#include "base/maths.h"
#include "book/model/position.h"

enum { VALUE_STEPS = 5000, ERROR_STEPS = 255 };

static inline uint16_t value_pack(double value)
{
    return (uint16_t)round(maths_clamp(value, 0, 1) * VALUE_STEPS);
}

/* Steps are even in the square root, so small errors keep their precision. Only 0 gives 0. */
static inline uint8_t error_pack(double error)
{
    double steps = round(sqrt(maths_clamp(error, 0, 1)) * ERROR_STEPS);
    return (uint8_t)(error > 0 ? fmax(steps, 1) : 0);
}

static inline Estimate estimate_unpack(unsigned value, unsigned error)
{
    return (Estimate){ (double)value / VALUE_STEPS, (double)(error * error) / (ERROR_STEPS * ERROR_STEPS) };
}

#endif
