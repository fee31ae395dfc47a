#include <stdlib.h>

#include "engine/rules/symmetry.h"
#include "engine/search/bench.h"
#include "engine/search/tactics.h"
#include "engine/solve/solver.h"
#include "tests/support/weights.h"

static Weights *weights;
static Searcher *searcher;
static Board *board;

static void start(void)
{
    weights = test_weights("default", GAME_RENJU);
    searcher = searcher_create(weights, 1 << 16);
    board = test_board(GAME_RENJU, "");
}

static void finish(void)
{
    free(board);
    searcher_destroy(searcher);
    weights_destroy(weights);
}

TestSuite(search, .init = start, .fini = finish);

static SearchResult search_after(MoveList moves, SearchLimits limits)
{
    board_setup(board, GAME_RENJU, moves.cells, moves.count);
    searcher_reset(searcher, weights, NULL);
    uint64_t key = board_key(board);
    SearchResult result = searcher_run(searcher, board, limits);
    cr_assert(board_key(board) == key && board->moves.count == moves.count, "the board was not restored");
    return result;
}

static void assert_legal_line(const SearchLine *line)
{
    for (int i = 0; i < line->length; i++) {
        cr_assert_eq(board_legality(board, line->moves[i]), MOVE_LEGAL);
        board_play(board, line->moves[i]);
    }
    for (int i = 0; i < line->length; i++)
        board_undo(board);
}

Test(search, a_forbidden_block_loses_but_the_answer_is_legal)
{
    SearchResult result = search_after(test_moves("h8 g6 f6 g5 f7 g4 h7 g3 g2 a1"), (SearchLimits){ 0 });
    cr_assert_eq(result.lines[0].score, -SCORE_WIN + 2);
    assert_legal_line(&result.lines[0]);
}

Test(search, a_block_that_is_a_four_starts_a_win)
{
    MoveList moves = test_stones("h8 i6 i7 j8 k8 l7", "h9 i5 j7 k6 l5 l8", BLACK);
    SearchResult result = search_after(moves, (SearchLimits){ .nodes = 1000 });
    cr_assert_eq(result.lines[0].moves[0], test_cell("i8"));
    cr_assert(score_is_win(result.lines[0].score));
}

Test(search, white_wins_by_a_trap)
{
    MoveList moves = test_moves("h8 g6 f6 g5 f7 g4 h7 a1 g8 a3 g2");
    cr_assert(score_is_win(search_after(moves, (SearchLimits){ .nodes = 2000 }).lines[0].score));
}

Test(search, a_five_comes_before_a_block)
{
    MoveList moves = test_stones("h8 i8 j8 k8", "a1 b1 c1 d1", BLACK);
    for (int lines = 1; lines <= 3; lines++)
        cr_assert_eq(search_after(moves, (SearchLimits){ .nodes = 1, .lines = lines }).lines[0].score,
                     SCORE_WIN - 1);
}

Test(search, asking_for_several_lines_hides_no_win_at_once_and_no_forced_block)
{
    SearchLimits limits = { .nodes = 1, .lines = 3, .distinct = true };
    cr_assert_eq(search_after(test_moves("h8 a1 i8 a3 j8 a5"), limits).lines[0].score, SCORE_WIN - 3);
    Random random = random_seeded(3);
    for (int round = 0; round < 500; round++) {
        test_crowded_position(&random, board, GAME_RENJU, 10 + round % 30, 7);
        Tactic tactic = tactics_at_once(board);
        int score = search_after(board->moves, limits).lines[0].score;
        if (tactic.plies > 0)
            cr_assert(score_is_win(score));
        else if (tactic.move != CELL_NONE)
            cr_assert_gt(score, -SCORE_WIN + 2);
    }
}

Test(search, a_forced_move_costs_nothing_in_a_hurry)
{
    MoveList moves = test_moves("h8 g8 i8 a1 j8 a3 k8");
    SearchResult result = search_after(moves, (SearchLimits){ .nodes = 1000, .stop_early = true });
    cr_assert(result.nodes == 0 && result.lines[0].score == SCORE_NONE);
    cr_assert_eq(result.lines[0].moves[0], test_cell("l8"));
}

Test(search, lines_are_legal_different_and_in_order_in_any_position)
{
    Random random = random_seeded(1);
    for (int round = 0; round < 300; round++) {
        test_crowded_position(&random, board, GAME_RENJU, round % 150, 7 + round % 9);
        SearchLimits limits = { .nodes = 1 + random_below(&random, 1500), .lines = round % 5 };
        SearchResult result = search_after(board->moves, limits);
        cr_assert_eq(result.line_count, limits.lines > 1 ? limits.lines : 1);
        cr_assert(result.depth == 1 || result.nodes < limits.nodes + 200);
        CellSet seen = { 0 };
        for (int i = 0; i < result.line_count; i++) {
            assert_legal_line(&result.lines[i]);
            cr_assert_not(cell_set_has(&seen, result.lines[i].moves[0]));
            cell_set_add(&seen, result.lines[i].moves[0]);
            cr_assert(abs(result.lines[i].score) <= SCORE_ESTIMATE_MAX ||
                      (score_is_decisive(result.lines[i].score) && abs(result.lines[i].score) < SCORE_WIN));
            cr_assert(i == 0 || result.lines[i].score <= result.lines[i - 1].score);
        }
    }
}

Test(search, a_margin_adds_near_moves_and_leaves_the_best_as_it_was)
{
    Random random = random_seeded(4);
    int added = 0;
    for (int round = 0; round < 100; round++) {
        test_crowded_position(&random, board, GAME_RENJU, 1 + round % 14, 9);
        SearchLimits limits = { .nodes = 1000, .lines = 1 + round % 2 };
        SearchResult plain = search_after(board->moves, limits);
        limits.margin = 1 + 5 * round;
        SearchResult result = search_after(board->moves, limits);
        cr_assert(result.lines[0].score == plain.lines[0].score &&
                  result.lines[0].moves[0] == plain.lines[0].moves[0]);
        cr_assert(result.line_count <= ALTERNATIVES_MAX + 1 && result.nodes < plain.nodes + 1200);
        for (int i = plain.line_count; i < result.line_count; i++, added++) {
            assert_legal_line(&result.lines[i]);
            cr_assert_leq(result.lines[i].score, result.lines[i - 1].score);
            cr_assert_geq(result.lines[i].score, result.lines[0].score - limits.margin);
        }
    }
    cr_assert_gt(added, 50);
}

Test(search, it_sees_nearly_every_vcf_and_calls_none_of_them_lost)
{
    Solver *solver = solver_create(1 << 20);
    Random random = random_seeded(2);
    int wins = 0;
    int seen = 0;
    while (wins < 100) {
        test_crowded_position(&random, board, GAME_RENJU, 20 + wins % 20, 9);
        if (solver_prove_win(solver, board, SOLVE_VCF, 10000).verdict != VERDICT_WIN)
            continue;
        int score = search_after(board->moves, (SearchLimits){ .nodes = 5000 }).lines[0].score;
        cr_assert_not(score_is_loss(score));
        wins++;
        seen += score_is_win(score);
    }
    cr_assert_geq(seen, 95);
    solver_destroy(solver);
}

Test(search, earlier_searches_leave_no_trace_after_a_reset)
{
    SearchLimits limits = { .nodes = 20000, .lines = 2 };
    SearchResult fresh = search_after(test_moves("h8 i9 j10"), limits);
    search_after(test_moves("h8 i9 j10 i8"), limits);
    SearchResult used = search_after(test_moves("h8 i9 j10"), limits);
    cr_assert(fresh.nodes == used.nodes && fresh.depth == used.depth);
    for (int i = 0; i < 2; i++) {
        cr_assert(fresh.lines[i].score == used.lines[i].score &&
                  fresh.lines[i].length == used.lines[i].length);
        cr_assert_arr_eq(fresh.lines[i].moves, used.lines[i].moves, (size_t)fresh.lines[i].length);
    }
}

Test(search, symmetric_moves_count_once_and_only_permitted_ones_are_searched)
{
    CellSet permitted = { 0 };
    MoveList cells = test_moves("h9 g8 i9 g7 a1 h8");
    for (int i = 0; i < cells.count; i++)
        cell_set_add(&permitted, cells.cells[i]);
    SearchLimits limits = { .nodes = 2000, .lines = 9, .permitted = &permitted };
    cr_assert_eq(search_after(test_moves("h8"), limits).line_count, 5);
    limits.distinct = true;
    SearchResult result = search_after(test_moves("h8"), limits);
    cr_assert_eq(result.line_count, 3);
    for (int i = 0; i < 3; i++)
        cr_assert(cell_set_has(&permitted, result.lines[i].moves[0]));
    permitted = (CellSet){ 0 };
    cr_assert_eq(search_after(test_moves("h8"), limits).line_count, 0);
}

Test(search, a_raised_stop_flag_ends_it_after_the_first_depth)
{
    atomic_bool stop = true;
    SearchResult result = search_after(test_moves("h8 i9"), (SearchLimits){ .stop = &stop });
    cr_assert(result.depth == 1 && result.line_count == 1);
}

Test(search, the_signature_is_the_same_with_any_kernels)
{
    test_skip_if_sanitized();
    Error err;
    BenchResult portable;
    BenchResult fastest;
    assert_ok(search_bench(weights, KERNELS_PORTABLE, 3, &portable, &err), err);
    assert_ok(search_bench(weights, KERNELS_FASTEST, 3, &fastest, &err), err);
    cr_assert(portable.nodes > 0 && portable.nodes == fastest.nodes);
}

/* What `tengen bench` prints. A change that alters it alters play, and raises ENGINE_REVISION. */
Test(search, the_bench_signature_is_pinned)
{
    test_skip_if_sanitized();
    Error err;
    BenchResult result;
    assert_ok(search_bench(weights, KERNELS_FASTEST, 9, &result, &err), err);
    cr_assert_eq(result.nodes, 6174086);
    cr_assert_eq(ENGINE_REVISION, 7);
}
