/* Turns the moves of one line into those of another, which reaches the same stones in another orientation. */
#ifndef TENGEN_BOOK_PROVE_TURNING_H
#define TENGEN_BOOK_PROVE_TURNING_H

#include "engine/referee/stones.h"
#include "engine/rules/symmetry.h"

typedef struct {
    int upright, back;
} Turning;

static inline Turning turning_between(const MoveList *from, const MoveList *to)
{
    return (Turning){ stones_upright(from).symmetry, symmetry_inverse(stones_upright(to).symmetry) };
}

static inline Cell turned(Turning turning, Cell move)
{
    return symmetry_apply(turning.back, symmetry_apply(turning.upright, move));
}

#endif
