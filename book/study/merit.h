/* The order of a player's choices, which the main lines and the advice share. */
#ifndef TENGEN_BOOK_STUDY_MERIT_H
#define TENGEN_BOOK_STUDY_MERIT_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Scores this close are equal: the book rounds its values, so 0.4 and 0.6 differ a little in balance. */
#define VALUE_TIE 1e-4

typedef struct {
    double score; /* of the player who chooses */
    double black;
    uint64_t proof_nodes;
} Merit;

/* Of two choices with this score, a loser prefers the one whose proof took more nodes, and a winner fewer. */
static inline bool proof_is_preferred(double score, uint64_t first_nodes, uint64_t second_nodes)
{
    return score == 0 ? first_nodes > second_nodes : score == 1 && first_nodes < second_nodes;
}

/* Of two equal scores, the choice that is lower for Black goes first. */
static inline bool merit_is_higher(Merit first, Merit second)
{
    if (fabs(first.score - second.score) > VALUE_TIE)
        return first.score > second.score;
    if (first.black != second.black)
        return first.black < second.black;
    return proof_is_preferred(first.score, first.proof_nodes, second.proof_nodes);
}

#endif
