/* Proves wins. A Solver owns all its memory, which is fixed at creation; use one per thread.
 *
 * An answer depends only on the position, the method, the node limit and the solver's size, never on
 * earlier calls. Starting a call clears no table and allocates nothing. Every call borrows `board`, which
 * must be an unfinished game, and restores it. A node is a stone placed on the board. */
#ifndef TENGEN_ENGINE_SOLVE_SOLVER_H
#define TENGEN_ENGINE_SOLVE_SOLVER_H

#include <stdatomic.h>
#include <stddef.h>

#include "engine/rules/board.h"
#include "engine/solve/proof.h"

typedef struct Solver Solver;

typedef enum {
    SOLVE_VCF, /* every attacking move is a four */
    SOLVE_VCT, /* after every attacking move, a pass would lose to a VCF */
} SolveMethod;

typedef enum {
    VERDICT_UNKNOWN, /* the nodes or the memory ran out */
    VERDICT_NONE,    /* there is no win by this method; there may be a quieter one */
    VERDICT_WIN,     /* the attacker wins against every legal defence, passes included */
} Verdict;

typedef struct {
    Verdict verdict;
    uint64_t nodes; /* may pass the limit a little, to finish a step */
    /* For a win, one legal line from the position, side to move first, that ends in the attacker's five.
     * Where Black may not block a four, Black passes. */
    MoveList line;
} Solution;

#define SOLVE_NO_LIMIT UINT64_MAX

/* A VCT needs up to about 32 bytes for each node, and stops when they are used up; a VCF only slows down.
 * Memory is touched as it is needed. Returns NULL when out of memory. */
Solver *solver_create(size_t table_bytes);
void solver_destroy(Solver *solver); /* accepts NULL */

/* Later calls give up, within a few milliseconds, when they find this flag set. It may be NULL. */
void solver_set_stop(Solver *solver, const atomic_bool *stop);

/* Does the side to move win? */
Solution solver_prove_win(Solver *solver, Board *board, SolveMethod method, uint64_t max_nodes);

/* Does the side to move lose? Here the attacker is the side that just moved: VERDICT_WIN says that it wins
 * by `method` after every legal move and after a pass, and the line starts with a defence. */
Solution solver_prove_loss(Solver *solver, Board *board, SolveMethod method, uint64_t max_nodes);

/* The whole proof of the win that the last call found in this position. Free it after a failure too. */
bool solver_build_proof(Solver *solver, Board *board, Proof *proof, Error *err);

/* Whether that proof passes the checker. */
bool solver_proof_holds(Solver *solver, Board *board);

#endif
