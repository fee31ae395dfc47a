/* A solver and a board for the current test, and solving with every claim checked. */
#ifndef TENGEN_TESTS_SUPPORT_SOLVING_H
#define TENGEN_TESTS_SUPPORT_SOLVING_H

#include "engine/solve/checker.h"
#include "engine/solve/solver.h"
#include "tests/support/rules.h"

typedef struct {
    Solver *solver;
    Board board;
} TestSolver;

TestSolver *test_solver_create(size_t table_bytes);
void test_solver_destroy(TestSolver *test);
void test_solver_set(TestSolver *test, GameKind game, const char *moves);

/* Fails the test unless the board is restored and, after a win, the referee accepts both line and proof. */
Solution test_solve_checked(TestSolver *test, Colour attacker, SolveMethod method, uint64_t max_nodes);

#endif
