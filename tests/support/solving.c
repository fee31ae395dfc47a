#include "tests/support/solving.h"

TestSolver *test_solver_create(size_t table_bytes)
{
    TestSolver *test = malloc(sizeof *test);
    cr_assert_not_null(test);
    test->solver = solver_create(table_bytes);
    cr_assert_not_null(test->solver);
    return test;
}

void test_solver_destroy(TestSolver *test)
{
    solver_destroy(test->solver);
    free(test);
}

void test_solver_set(TestSolver *test, GameKind game, const char *moves)
{
    MoveList list = test_moves(moves);
    board_setup(&test->board, game, list.cells, list.count);
}

static bool line_wins(const Board *board, Colour attacker, const MoveList *line)
{
    Referee referee = test_referee_of(board);
    for (int i = 0; i < line->count; i++)
        if (!ruling_is_legal(referee_play(&referee, line->cells[i])))
            return false;
    return referee.state == (attacker == BLACK ? REFEREE_BLACK_WON : REFEREE_WHITE_WON);
}

Solution test_solve_checked(TestSolver *test, Colour attacker, SolveMethod method, uint64_t max_nodes)
{
    Board *board = &test->board;
    uint64_t key = board_key(board);
    Solution solution = attacker == board_turn(board)
                            ? solver_prove_win(test->solver, board, method, max_nodes)
                            : solver_prove_loss(test->solver, board, method, max_nodes);
    Proof proof = { 0 };
    Error err = { "the line does not win, or the board has changed" };
    bool right = solution.verdict != VERDICT_WIN ||
                 (line_wins(board, attacker, &solution.line) &&
                  solver_build_proof(test->solver, board, &proof, &err) && proof_check(&proof, NULL, &err));
    proof_free(&proof);
    if (!right || board_key(board) != key)
        cr_assert_fail("%s: %s", moves_text(board->moves.cells, board->moves.count).text, err.message);
    return solution;
}
