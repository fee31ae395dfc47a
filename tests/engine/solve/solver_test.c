#include "base/array.h"
#include "tests/support/solving.h"

enum { NODES = 200000 };

/* Black wins by threats, but not by fours alone. */
static const char THREATS_WIN[] = "h8h9i9g7i8g8i7i6j8k8";

static TestSolver *test;

static void set_up(void)
{
    test = test_solver_create(16 << 20);
}

static void tear_down(void)
{
    test_solver_destroy(test);
}

TestSuite(solver, .init = set_up, .fini = tear_down);

static Verdict verdict_of(const char *moves, Colour attacker, SolveMethod method)
{
    test_solver_set(test, GAME_RENJU, moves);
    return test_solve_checked(test, attacker, method, NODES).verdict;
}

static Solution solve_for_mover(const char *moves, SolveMethod method, uint64_t nodes)
{
    test_solver_set(test, GAME_RENJU, moves);
    return test_solve_checked(test, board_turn(&test->board), method, nodes);
}

Test(solver, vcf_agrees_with_exhaustive_search)
{
    char *table = strdup(test_read("tests/cases/vcf-generated.tsv"));
    char *rest = strchr(table, '\n') + 1;
    int rows = 0;
    for (const char *row[2]; test_next_row(&rest, row, 2); rows++)
        cr_expect_eq(solve_for_mover(row[0], SOLVE_VCF, SOLVE_NO_LIMIT).verdict,
                     strcmp(row[1], "win") == 0 ? VERDICT_WIN : VERDICT_NONE, "%s", row[0]);
    cr_assert_eq(rows, 894);
    free(table);
}

static int count_shared_wins(const char *name, SolveMethod method, uint64_t nodes)
{
    char *table = strdup(test_read(test_shared(name)));
    char *rest = table;
    int wins = 0;
    for (const char *row[1]; test_next_row(&rest, row, 1);)
        wins += solve_for_mover(row[0], method, nodes).verdict == VERDICT_WIN;
    free(table);
    return wins;
}

Test(solver, solves_every_published_vcf)
{
    cr_assert_eq(count_shared_wins("cases/vcf-published.txt", SOLVE_VCF, SOLVE_NO_LIMIT), 676);
}

Test(solver, solves_half_the_published_wins_in_few_nodes)
{
    cr_assert_geq(count_shared_wins("cases/wins-published.txt", SOLVE_VCT, 5000), 50);
}

Test(solver, a_block_that_is_a_four_can_start_a_vcf)
{
    Solution solution = solve_for_mover("h8 h9 i6 i5 i7 j7 j8 k6 k8 l5 l7 l8", SOLVE_VCF, NODES);
    cr_assert_eq(solution.verdict, VERDICT_WIN);
    cr_assert_eq(solution.line.cells[0], test_cell("i8"));
}

Test(solver, a_forbidden_block_loses_only_in_renju)
{
    const char *moves = "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1";
    cr_assert_eq(verdict_of(moves, WHITE, SOLVE_VCF), VERDICT_WIN);
    cr_assert_eq(verdict_of(moves, BLACK, SOLVE_VCT), VERDICT_NONE);
    test_solver_set(test, GAME_FREESTYLE, moves);
    cr_assert_eq(test_solve_checked(test, WHITE, SOLVE_VCT, NODES).verdict, VERDICT_NONE);
    cr_assert_eq(test_solve_checked(test, BLACK, SOLVE_VCT, NODES).verdict, VERDICT_WIN);
}

Test(solver, threats_win_where_fours_do_not)
{
    cr_assert_eq(verdict_of(THREATS_WIN, BLACK, SOLVE_VCF), VERDICT_NONE);
    cr_assert_eq(verdict_of(THREATS_WIN, BLACK, SOLVE_VCT), VERDICT_WIN);
}

Test(solver, quiet_positions_have_no_win)
{
    const char *positions[] = { "", "h8", "h8h9", "h8h9h10", "h8i9j10a1" };
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        for (Colour attacker = BLACK; attacker <= WHITE; attacker++)
            cr_expect_eq(verdict_of(positions[i], attacker, SOLVE_VCT), VERDICT_NONE, "%s", positions[i]);
}

Test(solver, a_side_that_can_draw_by_passing_or_make_five_is_not_lost)
{
    cr_assert_eq(verdict_of("h8 a1 h9 c1 h10 e1 h11", BLACK, SOLVE_VCF), VERDICT_WIN);
    cr_assert_eq(verdict_of("h8 a1 h9 c1 h10 e1 h11 g1 pass", BLACK, SOLVE_VCT), VERDICT_NONE);
    cr_assert_eq(verdict_of("h8 a1 h9 b1 h10 c1 o15 d1 h11", BLACK, SOLVE_VCT), VERDICT_NONE);
}

Test(solver, a_loss_needs_no_vcf_threat)
{
    cr_assert_eq(verdict_of("h8a1i9a3i8", BLACK, SOLVE_VCF), VERDICT_NONE);
    cr_assert_eq(solver_prove_loss(test->solver, &test->board, SOLVE_VCT, NODES).verdict, VERDICT_WIN);
    Proof proof;
    Error err;
    assert_ok(solver_build_proof(test->solver, &test->board, &proof, &err), err);
    cr_assert_eq(proof.steps.items[0].defence_count, BOARD_POINTS - 5 + 1, "every point and the pass");
    proof_free(&proof);
}

/* In both, a defence far from the threatened VCF changes whether a double three is real. */
Test(solver, far_defences_are_tried)
{
    cr_expect_eq(verdict_of("l11a2j2e8j3b2h8h6h4l7k5h3l2l6l3a13i5", WHITE, SOLVE_VCT), VERDICT_WIN);
    cr_expect_eq(
        verdict_of("e7b9j15i2h4o14c7i6e4n4c8j4b3a14g6g7d11e3i3g10b2h2d9l8b8n5i9j6o15f3g9d7n7b5h8d2e6", BLACK,
                   SOLVE_VCT),
        VERDICT_WIN);
}

Test(solver, a_foul_that_the_vcf_does_not_need_may_be_lifted)
{
    cr_assert_eq(verdict_of("i11h13d12j9f7f13f10b7i10d3i6l2h8j1n10g10j8g12k3d11a12", WHITE, SOLVE_VCT),
                 VERDICT_WIN);
}

Test(solver, proofs_in_crowded_positions_pass_the_checker)
{
    Random random = random_seeded(5);
    int wins[2][2] = { 0 };
    for (int position = 0; position < 160; position++) {
        test_crowded_position(&random, &test->board, position % 8 ? GAME_RENJU : GAME_FREESTYLE,
                              10 + random_int(&random, 16), 7);
        for (Colour attacker = BLACK; attacker <= WHITE; attacker++)
            wins[attacker][board_turn(&test->board)] +=
                test_solve_checked(test, attacker, SOLVE_VCT, 400).verdict == VERDICT_WIN;
    }
    for (int kind = 0; kind < 4; kind++)
        cr_expect_gt(wins[kind / 2][kind % 2], 0, "kind %d", kind);
}

Test(solver, too_few_nodes_give_unknown_and_never_none)
{
    uint64_t needed = solve_for_mover(THREATS_WIN, SOLVE_VCT, NODES).nodes;
    cr_assert_gt(needed, 50);
    for (uint64_t nodes = 0; nodes < needed / 2; nodes += 1 + nodes / 8) {
        Solution solution = solve_for_mover(THREATS_WIN, SOLVE_VCT, nodes);
        cr_assert_eq(solution.verdict, VERDICT_UNKNOWN);
        cr_assert(solution.nodes >= nodes && solution.nodes < nodes + 50);
    }
}

Test(solver, too_little_memory_gives_unknown)
{
    TestSolver *small = test_solver_create(0);
    test_solver_set(small, GAME_RENJU, "h8h9i6j9g9j7g10g8f10e11");
    Solution solution = test_solve_checked(small, BLACK, SOLVE_VCT, SOLVE_NO_LIMIT);
    cr_expect_eq(solution.verdict, VERDICT_UNKNOWN);
    test_solver_destroy(small);
}

Test(solver, a_stop_flag_gives_unknown)
{
    atomic_bool stop = true;
    solver_set_stop(test->solver, &stop);
    Solution solution = solve_for_mover("h8h9i6j9g9j7g10g8f10e11", SOLVE_VCT, SOLVE_NO_LIMIT);
    cr_assert(solution.verdict == VERDICT_UNKNOWN && solution.nodes < 5000);
}

Test(solver, earlier_calls_change_nothing)
{
    Random random = random_seeded(6);
    for (int position = 0; position < 60; position++) {
        test_crowded_position(&random, &test->board, GAME_RENJU, 10 + position % 20, 8);
        uint64_t nodes = 100U << position % 6;
        Solver *fresh = solver_create(16 << 20);
        Solution expected = solver_prove_win(fresh, &test->board, SOLVE_VCT, nodes);
        solver_destroy(fresh);
        solver_prove_loss(test->solver, &test->board, SOLVE_VCT, nodes);
        for (int repeat = 0; repeat < 2; repeat++) {
            Solution found = solver_prove_win(test->solver, &test->board, SOLVE_VCT, nodes);
            cr_assert(found.verdict == expected.verdict && found.nodes == expected.nodes);
            cr_assert_arr_eq(&found.line, &expected.line, sizeof found.line);
        }
    }
}
