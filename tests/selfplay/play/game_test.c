#include "selfplay/play/game.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/key_set.h"
#include "engine/referee/referee.h"
#include "selfplay/play/worker.h"
#include "tests/support/runs.h"

typedef struct {
    Weights *weights;
    Plan *plan;
    Worker *worker;
} Bench;

/* Player 0 is Tengen; player 1 follows the SPEC. */
static Bench bench_create(GameKind game, const char *spec)
{
    Bench bench = { .plan = plan_create(game, 0, 0), .worker = worker_create() };
    Player player;
    Error err;
    assert_ok(player_parse(spec, game, 200, &player, &bench.weights, &err), err);
    Player tengen = player_builtin(bench.weights, 200);
    plan_add_player(bench.plan, &tengen);
    plan_add_player(bench.plan, &player);
    return bench;
}

static void bench_destroy(Bench *bench)
{
    worker_destroy(bench->worker);
    plan_destroy(bench->plan);
    weights_destroy(bench->weights);
}

static bool try_job(const Bench *bench, uint64_t number, JobResult *result, Error *err)
{
    atomic_bool stop = false;
    const Weights *weights[] = { bench->weights, bench->weights };
    return worker_do(bench->worker, &(LoadedPlan){ bench->plan, weights, &stop, 1 << 24, NULL }, number,
                     result, err);
}

static JobResult do_job(const Bench *bench, uint64_t number)
{
    JobResult result;
    Error err;
    assert_ok(try_job(bench, number, &result, &err), err);
    return result;
}

static JobResult add_and_do(const Bench *bench, Job job)
{
    plan_add_job(bench->plan, &job);
    return do_job(bench, plan_job_count(bench->plan) - 1);
}

static Job game_from(const char *start, int black, int white, GameStyle style)
{
    return (Job){ .kind = JOB_GAME, .start = test_move_list(start), .game = { { black, white }, style } };
}

static RefereeState replay(GameKind kind, const MoveList *moves, const MoveList *more)
{
    Referee referee;
    referee_init(&referee, kind);
    for (int i = 0; i < moves->count + more->count; i++)
        cr_assert(ruling_is_legal(
            referee_play(&referee, i < moves->count ? moves->cells[i] : more->cells[i - moves->count])));
    return referee.state;
}

/* A proved game is played on along the solver's line, which the referee must find a win too. */
static void assert_sound(GameKind kind, const GameRecord *game)
{
    static const RefereeState STATES[] = { [OUTCOME_BLACK_WINS] = REFEREE_BLACK_WON,
                                           [OUTCOME_WHITE_WINS] = REFEREE_WHITE_WON,
                                           [OUTCOME_DRAW] = REFEREE_DRAWN };
    Solution solution = { 0 };
    if (game->end == END_PROOF) {
        Board *board = malloc(sizeof *board);
        Solver *solver = solver_create(1 << 20);
        board_setup(board, kind, game->moves.cells, game->moves.count);
        solution = solver_prove_win(solver, board, SOLVE_VCT, 100000);
        solver_destroy(solver);
        free(board);
    }
    cr_assert_neq(game->outcome, OUTCOME_UNFINISHED);
    cr_assert_eq(replay(kind, &game->moves, &solution.line),
                 game->end == END_DRAW_RULE ? REFEREE_PLAYING : STATES[game->outcome]);
}

Test(game, is_legal_and_ends_as_recorded)
{
    for (GameKind kind = 0; kind < GAME_KINDS; kind++) {
        Bench bench = bench_create(kind, "");
        int proofs = 0;
        for (int i = 0; i < 10; i++) {
            JobResult result =
                add_and_do(&bench, game_from(i > 0 ? "h8h9i9" : "", 0, 0, game_style_selfplay()));
            assert_sound(kind, &result.game);
            cr_assert(result.flags == 0 && result.sides[WHITE].player_id == weights_id(bench.weights));
            proofs += result.game.end == END_PROOF;
        }
        cr_assert_gt(proofs, 0);
        bench_destroy(&bench);
    }
}

Test(game, is_played_out_on_request)
{
    Bench bench = bench_create(GAME_RENJU, "");
    const char *open_three = "h8a1i8a3j8a15";
    JobResult result = add_and_do(&bench, game_from(open_three, 0, 1, game_style_match()));
    cr_assert(result.game.end == END_PROOF && result.game.outcome == OUTCOME_BLACK_WINS &&
              result.game.moves.count == 6);
    result = add_and_do(&bench, game_from(open_three, 0, 1, (GameStyle){ 0 }));
    cr_assert(result.game.end == END_FIVE && result.game.outcome == OUTCOME_BLACK_WINS &&
              result.game.moves.count == 9);
    cr_assert(result.game.scores[5] == SCORE_NONE && score_is_win(result.game.scores[6]));
    bench_destroy(&bench);
}

Test(game, draws_moves_only_until_it_is_rare_enough)
{
    Bench bench = bench_create(GAME_RENJU, "");
    GameStyle style = { .variety = SCORE_ESTIMATE_MAX, .variety_plies = 9, .variety_ways = 9, .draw_at = 7 };
    KeySet games = { 0 };
    for (int i = 0; i < 80; i++) {
        JobResult result = add_and_do(&bench, game_from("h8a1", 0, 0, style));
        key_set_add(&games, hash_bytes(result.game.moves.cells, 7, 0));
    }
    cr_assert_eq(games.count, 9);
    key_set_free(&games);
    bench_destroy(&bench);
}

Test(game, does_not_depend_on_what_the_worker_did_before)
{
    Bench bench = bench_create(GAME_RENJU, "nodes=300,hash=1");
    Job jobs[] = {
        game_from("h8i9j10", 0, 0, game_style_selfplay()),
        game_from("h8i9j10", 1, 0, game_style_selfplay()),
        { .kind = JOB_SEARCH, .start = test_move_list("h8i9j10"), .search = { .nodes = 3000, .lines = 3 } },
        { .kind = JOB_PROOF,
          .start = test_move_list("h8a1i8a3h9a15"),
          .proof = { SOLVE_VCT, false, .nodes = 3000 } },
    };
    uint64_t hashes[4];
    for (int i = 0; i < 4; i++) {
        JobResult result = add_and_do(&bench, jobs[i]);
        hashes[i] = test_result_hash(&result, 0);
    }
    for (uint64_t i = 4; i-- > 0;) {
        JobResult result = do_job(&bench, i);
        cr_assert_eq(test_result_hash(&result, 0), hashes[i], "job %d", (int)i);
    }
    bench_destroy(&bench);
}

Test(game, refuses_a_start_that_is_illegal_or_over)
{
    Bench bench = bench_create(GAME_RENJU, "");
    Job job = game_from("h8a1i8a3j8a5k8a7l8", 0, 0, game_style_match());
    plan_add_job(bench.plan, &job);
    job.start.cells[1] = job.start.cells[0];
    plan_add_job(bench.plan, &job);
    for (uint64_t number = 0; number < 2; number++) {
        JobResult result;
        Error err;
        cr_assert_not(try_job(&bench, number, &result, &err));
        assert_contains(err.message, "not a legal, unfinished game");
    }
    bench_destroy(&bench);
}

Test(game, records_an_engine_fault_as_no_result)
{
    Bench bench = bench_create(GAME_RENJU, test_format("engine=%s,option.fault=crash,option.fault_ply=5",
                                                       test_program("test-programs/mock_engine")));
    JobResult result = add_and_do(&bench, game_from("h8i9j10", 0, 1, game_style_match()));
    cr_assert(result.game.end == END_ENGINE_FAULT && result.game.outcome == OUTCOME_UNFINISHED);
    cr_assert(result.fault == OUTSIDE_CRASHED && game_record_turn(&result.game) == WHITE);
    cr_assert(result.flags == RESULT_UNREPEATABLE && result.sides[WHITE].outside &&
              !result.sides[BLACK].outside);

    result = add_and_do(&bench, game_from("h8i9j10", 1, 0, game_style_match()));
    cr_assert(result.fault == OUTSIDE_OK && result.game.outcome != OUTCOME_UNFINISHED);

    result = add_and_do(
        &bench,
        (Job){ .kind = JOB_SEARCH, .start = test_move_list("h8i9"), .search = { .player = 1, .lines = 2 } });
    cr_assert((result.flags & RESULT_SUBSTITUTE) && !result.sides[0].outside &&
              result.search.found.line_count == 2);
    bench_destroy(&bench);
}

Test(game, draw_rule)
{
    GameStyle style = { .draw_from = 10, .draw_plies = 4, .draw_score = 50, .draw_at = 14 };
    GameRecord game = { .start_count = 3,
                        .scores = { [5] = 51,
                                    [6] = -50,
                                    [7] = SCORE_NONE,
                                    [10] = 300,
                                    [13] = SCORE_WIN - 5,
                                    [14] = SCORE_NONE } };
    /* The first three are early or not level, the next two have a win in sight. */
    static const struct {
        int plies;
        bool drawn;
    } CASES[] = { { 9, false }, { 10, false }, { 11, false }, { 14, false }, { 15, false }, { 16, true } };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        game.moves.count = CASES[i].plies;
        cr_assert_eq(game_is_drawn(&game, &style), CASES[i].drawn, "%d moves", CASES[i].plies);
    }
    game.scores[5] = 50;
    game.moves.count = 10;
    cr_assert(game_is_drawn(&game, &style));
    game.moves.count = 9;
    cr_assert_not(game_is_drawn(&game, &style));
}
