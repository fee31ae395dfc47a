#include "book/prove/prover.h"

#include "tests/support/rules.h"

static Error err;

static Job first_job(const Campaign *campaign)
{
    Plan *plan = plan_create(GAME_RENJU, 0, 0);
    Job job;
    assert_ok(campaign->plan(campaign->context, plan, &err), err);
    plan_job(plan, 0, &job);
    plan_destroy(plan);
    return job;
}

static JobKind job_after_attack(int score)
{
    Weights *weights = weights_open("default", GAME_RENJU, &err);
    ProverSettings settings = { .moves = test_moves("h8h9i9h7i7g9"),
                                .player = player_builtin(weights, 1000),
                                .leaf_nodes = 1000,
                                .width = 1 };
    Prover prover;
    assert_ok(opening_rule_parse("none", GAME_RENJU, &settings.rule, &err), err);
    assert_ok(prover_open(&prover, &settings, &err), err);
    prover.roots[WHITE] = prover.roots[BLACK];
    Campaign campaign = prover_campaign(&prover);

    Job attack = first_job(&campaign);
    JobResult result = { .kind = JOB_SEARCH, .search.found.line_count = 1 };
    result.search.found.lines[0] = (SearchLine){ score, 1, { test_cell("i8") } };
    assert_ok(campaign.fold(&prover, &attack, &result, &err), err);
    Job next = first_job(&campaign);
    cr_assert_eq(next.start.count, settings.moves.count + 1);

    json_decref(campaign.settings);
    prover_close(&prover);
    weights_destroy(weights);
    return next.kind;
}

Test(prover, a_sure_attack_goes_straight_to_the_solver_and_a_doubtful_one_is_searched)
{
    cr_assert_eq(job_after_attack(1500), JOB_DEFENCES);
    cr_assert_eq(job_after_attack(600), JOB_SEARCH);
}
