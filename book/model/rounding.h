/* Estimates are rounded as soon as they are made, so that a loaded book equals the one that was saved.
 * Files store these codes. */
#ifndef TENGEN_BOOK_MODEL_ROUNDING_H
#define TENGEN_BOOK_MODEL_ROUNDING_H

#include <math.h>

#include "base/maths.h"
#include "book/model/position.h"

enum { VALUE_STEPS = 5000, ERROR_STEPS = 255, EFFORT_STEPS = 18 /* in a decade */ };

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

/* Rounds down to 10, 15, 20 ... 95 times a power of ten, or to 0. */
static inline uint8_t effort_pack(uint64_t nodes)
{
    unsigned decades = 0;
    for (; nodes >= 100; nodes /= 10)
        decades++;
    uint64_t code = nodes < 10 ? 0 : decades * EFFORT_STEPS + nodes / 5 - 1;
    return (uint8_t)(code < UINT8_MAX ? code : UINT8_MAX);
}

static inline uint64_t effort_unpack(unsigned code)
{
    uint64_t nodes = code ? 10 + 5 * ((code - 1) % EFFORT_STEPS) : 0;
    for (; code > EFFORT_STEPS; code -= EFFORT_STEPS)
        nodes *= 10;
    return nodes;
}

/* The position's own search is known exactly, and is part of the effort. */
static inline Estimate estimate_unpack(unsigned value, unsigned error, unsigned effort, BookSearch own)
{
    uint64_t nodes = effort_unpack(effort);
    return (Estimate){ (double)value / VALUE_STEPS, (double)(error * error) / (ERROR_STEPS * ERROR_STEPS),
                       nodes > own.nodes ? nodes : own.nodes };
}

#endif
