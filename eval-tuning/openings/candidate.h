/* Random openings, made without search: most begin as one of the 26, and some lie off-centre. */
#ifndef TENGEN_EVAL_TUNING_OPENINGS_CANDIDATE_H
#define TENGEN_EVAL_TUNING_OPENINGS_CANDIDATE_H

#include "engine/rules/cell.h"

/* A five or a foul takes five Black stones, so up to eight stones any order of empty points is legal. */
enum { CANDIDATE_MIN_STONES = 3, CANDIDATE_MAX_STONES = 8 };

typedef struct {
    uint8_t count;
    Cell cells[CANDIDATE_MAX_STONES];
} Candidate;

Candidate candidate_draw(uint64_t seed, int min_stones, int max_stones);

/* `moves` holds at most CANDIDATE_MAX_STONES. */
Candidate candidate_of(const MoveList *moves);
MoveList candidate_moves(const Candidate *candidate);

/* The same for positions that are equal under symmetry, in whatever order they were played. */
uint64_t position_identity(const Cell *cells, int count);

#endif
