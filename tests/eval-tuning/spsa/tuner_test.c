#include "eval-tuning/spsa/tuner.h"

#include <stdlib.h>

#include "base/random.h"
#include "tests/support/support.h"

static const Player OUTSIDE = { .nodes = 1, .outside.path = "engine" };

/* An engine that is best with a = 70 and b = 0.25, and loses 10 Elo at one step from either. */
static double pretended_elo(const Player *player)
{
    double a = (strtod(player->outside.options[0].value, NULL) - 70) / 10;
    double b = (strtod(player->outside.options[1].value, NULL) - 0.25) / 0.1;
    return -10 * (a * a + b * b);
}

static void play_pair(Spsa *spsa, const Player *player, Random *random)
{
    Plan *plan = plan_create(GAME_RENJU, 0, 0);
    spsa_plan_pair(spsa, spsa->now.pairs, player, &(MoveList){ 0 }, plan);
    cr_assert_eq(plan_job_count(plan), 2);
    for (uint64_t number = 0; number < 2; number++) {
        Job job;
        plan_job(plan, number, &job);
        double black_lead = pretended_elo(plan_player(plan, job.game.players[BLACK])) -
                            pretended_elo(plan_player(plan, job.game.players[WHITE]));
        JobResult result = { .tag = job.tag, .game.moves.count = 4 };
        for (int ply = 0; ply < 4; ply++)
            result.game.moves.cells[ply] = cell_at(random_int(random, BOARD_SIZE), ply);
        bool black_wins = random_unit(random) < elo_to_score(black_lead);
        result.game.outcome = black_wins ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS;
        cr_assert(spsa_fold(spsa, &result, NULL));
    }
    plan_destroy(plan);
}

static double elo_after_tuning(Player player, uint64_t seed)
{
    Error err;
    Spsa spsa = { .seed = seed, .rate = strtod(SPSA_DEFAULT_RATE, NULL) };
    assert_ok(spsa_choose(&spsa, "a=40:0:100:10, option.b=0.6:0:1:0.1", &player, &err), err);
    Random random = random_seeded(seed);
    for (int pair = 0; pair < 3000; pair++)
        play_pair(&spsa, &player, &random);
    cr_assert_eq(spsa.path.count, 375);
    cr_assert_eq(spsa.path.items[374].pairs, 2992);
    spsa_apply(&spsa, &player);
    spsa_free(&spsa);
    return pretended_elo(&player);
}

/* It starts 212 Elo short. The noise of the last games should leave it about one short. */
Test(spsa, finds_a_planted_optimum)
{
    enum { RUNS = 8 };
    Weights *weights = weights_create_zero(GAME_RENJU, NULL);
    Player player = player_builtin(weights, 1);
    player.outside = OUTSIDE.outside;
    double mean = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++)
        mean += elo_after_tuning(player, seed) / RUNS;
    cr_log_info("%.2f Elo from the optimum", mean);
    cr_assert_gt(mean, -2);
    weights_destroy(weights);
}

static const char *refusal(const char *list, const Player *player)
{
    Spsa spsa = { 0 };
    Error err;
    cr_assert_not(spsa_choose(&spsa, list, player, &err), "'%s' was accepted", list);
    return test_format("%s", err.message);
}

Test(spsa, refuses_a_bad_list)
{
    const Player builtin = { .nodes = 1, .params = search_params_initial() };
    const char *name = SEARCH_PARAM_SPECS[0].name;
    assert_contains(refusal(test_format("%sx", name), &builtin), test_format("did you mean '%s'", name));
    assert_contains(refusal(test_format("%s,%s", name, name), &builtin), "named twice");
    assert_contains(refusal(" ,", &builtin), "no parameter");
    assert_contains(refusal("all", &OUTSIDE), "NAME=START:MIN:MAX:STEP");
    assert_contains(refusal("a", &OUTSIDE), "NAME=START:MIN:MAX:STEP");
    assert_contains(refusal("a=1:2:3", &OUTSIDE), "START:MIN:MAX:STEP");
    assert_contains(refusal("a=1:5:2:1", &OUTSIDE), "MIN must be below MAX");
    assert_contains(refusal("a=9:0:5:1", &OUTSIDE), "START");
    assert_contains(refusal("a=1:0:5:0", &OUTSIDE), "STEP");
}
