/* Seeded random numbers (SplitMix64), the same on every machine. Saved runs depend on these sequences. */
#ifndef TENGEN_BASE_RANDOM_H
#define TENGEN_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Scrambles the bits, one to one. */
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

/* An independent seed for part `index` of something seeded with `seed`. */
uint64_t random_derive(uint64_t seed, uint64_t index);

Random random_seeded(uint64_t seed);
uint64_t random_next(Random *random);
uint64_t random_below(Random *random, uint64_t bound); /* unbiased; `bound` is positive */
int random_int(Random *random, int bound);             /* the same for an int */
double random_unit(Random *random);                    /* from 0 up to, but not, 1 */
double random_normal(Random *random);                  /* mean 0, deviation 1 */
void random_shuffle(Random *random, void *items, size_t count, size_t item_size);

#endif
