/* A position's stones, compared as stones and never by a hash. */
#ifndef TENGEN_ENGINE_REFEREE_STONES_H
#define TENGEN_ENGINE_REFEREE_STONES_H

#include "engine/rules/cell_set.h"

typedef struct {
    CellSet of[2]; /* by Colour */
} Stones;

/* The stones as they lie in the least of their eight orientations. */
typedef struct {
    Stones stones;
    int symmetry;       /* the first that turns the moves into `stones` */
    unsigned own_turns; /* a bit for each symmetry that leaves `stones` as they are */
} UprightStones;

UprightStones stones_upright(const MoveList *moves);
bool stones_equal(const Stones *a, const Stones *b);

/* The points that the position's own symmetry makes the same move as `cell`, in the orientation of its moves.
 */
CellSet stones_twins(const UprightStones *upright, Cell cell);

#endif
