/* Refutes many defences of one position, each by a VCT. Most of them lie far from the fight, so it first
 * tries the proofs that beat the pass and the latest few.
 *
 * It works on the position as it lies upright, so its results depend on the stones alone. That is why a
 * checker finds again, in any orientation and move order, what a prover found. */
#ifndef TENGEN_ENGINE_SOLVE_REFUTER_H
#define TENGEN_ENGINE_SOLVE_REFUTER_H

#include "engine/solve/solver.h"

enum { PASS_NODES_FACTOR = 40 /* its proof serves most of the others, so it may cost more */ };

/* A set of defences may hold CELL_PASS. With each defence it holds those that the position's symmetry makes
 * equal. */
typedef struct {
    GameKind game;
    const MoveList *moves; /* with the defender to move */
    CellSet defences;      /* all legal */
    uint64_t nodes;        /* the solver's, for each */
    /* Puts the solver's proofs before the checker too, and tries far harder before it gives up on a defence,
     * which ends the work. */
    bool checks;
    /* If set, the work ends with this defence's proof, turned the way of `moves`, for the caller to free. */
    Proof *proof;
    Cell wanted;
} Refutation;

typedef struct {
    CellSet unrefuted; /* all of them if the pass is; in a check, the first */
    uint64_t nodes;
    uint64_t defences_tried; /* by the checker, at any depth */
    int longest_line;        /* in moves after the position */
} RefutationResult;

RefutationResult refute_defences(Solver *solver, const Refutation *task);

/* The solver's size for a Refutation that checks. */
#define CHECKING_SOLVER_BYTES ((size_t)1 << 30)

#endif
