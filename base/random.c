#include "base/random.h"

#include <math.h>

#include "base/maths.h"

/* 2^64 divided by the golden ratio. */
static const uint64_t STEP = 0x9e3779b97f4a7c15U;

uint64_t random_derive(uint64_t seed, uint64_t index)
{
    return random_mix(random_mix(seed + STEP) + (index + 1) * STEP);
}

Random random_seeded(uint64_t seed)
{
    return (Random){ .state = seed };
}

uint64_t random_next(Random *random)
{
    random->state += STEP;
    return random_mix(random->state);
}

uint64_t random_below(Random *random, uint64_t bound)
{
    uint64_t uneven = -bound % bound; /* 2^64 mod bound: this many values would favour low results */
    for (;;) {
        uint64_t value = random_next(random);
        if (value >= uneven)
            return value % bound;
    }
}

int random_int(Random *random, int bound)
{
    return (int)random_below(random, (uint64_t)bound);
}

double random_unit(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* Marsaglia's polar method. */
double random_normal(Random *random)
{
    for (;;) {
        double x = 2 * random_unit(random) - 1;
        double y = 2 * random_unit(random) - 1;
        double square = x * x + y * y;
        if (square > 0 && square < 1)
            return x * sqrt(-2 * maths_log(square) / square);
    }
}

void random_shuffle(Random *random, void *items, size_t count, size_t item_size)
{
    for (; count > 1; count--) {
        uint8_t *last = (uint8_t *)items + (count - 1) * item_size;
        uint8_t *chosen = (uint8_t *)items + random_below(random, count) * item_size;
        for (size_t i = 0; i < item_size; i++) {
            uint8_t byte = last[i];
            last[i] = chosen[i];
            chosen[i] = byte;
        }
    }
}
