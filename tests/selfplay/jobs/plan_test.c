#include "selfplay/jobs/plan.h"

#include "selfplay/jobs/job_set.h"
#include "tests/support/runs.h"

static Plan *mixed_plan(void)
{
    Plan *plan = plan_create(GAME_FREESTYLE, 7, 1000);
    Player player = { .weights_id = 0xFEDCBA9876543210U, .params = search_params_initial(), .nodes = 123 };
    search_params_set(&player.params, &SEARCH_PARAM_SPECS[0], SEARCH_PARAM_SPECS[0].max);
    plan_add_player(plan, &player);
    player.outside = (OutsideSettings){ .path = "/a b/engine", .scale = 250 };
    cr_assert(outside_settings_set_option(&player.outside, "strength", "80", NULL));
    plan_add_player(plan, &player);

    Job job = { .kind = JOB_GAME,
                .tag = UINT64_MAX,
                .seed = 5,
                .start = test_move_list("h8i9j10"),
                .game = { { 1, 0 }, game_style_selfplay() } };
    plan_add_job(plan, &job);
    job = (Job){ .kind = JOB_SEARCH, .tag = 1, .search = { .nodes = 99, .lines = 3, .restricted = true } };
    cell_set_add(&job.search.permitted, cell_at(14, 14));
    plan_add_job(plan, &job);
    plan_add_job(plan, &(Job){ .kind = JOB_PROOF, .tag = 2, .proof = { SOLVE_VCT, true, 77, true } });
    return plan;
}

Test(plan, reads_back_as_written)
{
    Plan *written = mixed_plan();
    plan_cycle(written, 10);
    Buffer bytes = { 0 };
    plan_encode(written, &bytes);
    Error err;
    Plan *plan = plan_decode(bytes.data, bytes.size, &err);
    assert_ok(plan, err);
    cr_assert(plan_game(plan) == GAME_FREESTYLE && plan_round(plan) == 7 && plan_first_job(plan) == 1000);
    cr_assert(plan_job_count(plan) == 10 && plan_id(plan) == plan_id(written));

    const Player *player = plan_player(plan, 1);
    cr_assert(player->weights_id == 0xFEDCBA9876543210U && player->nodes == 123 &&
              player->outside.scale == 250);
    cr_assert_eq(search_params_get(&player->params, &SEARCH_PARAM_SPECS[0]), SEARCH_PARAM_SPECS[0].max);
    cr_assert_str_eq(player->outside.path, "/a b/engine");
    cr_assert_str_eq(player->outside.options[0].value, "80");

    Job job;
    plan_job(plan, 1009, &job);
    GameStyle style = game_style_selfplay();
    cr_assert(job.tag == UINT64_MAX && job.seed == 5 && job.start.count == 3 && job.game.players[BLACK] == 1);
    cr_assert_arr_eq(&job.game.style, &style, sizeof style);
    plan_job(plan, 1001, &job);
    cr_assert(job.search.nodes == 99 && job.search.lines == 3 &&
              cell_set_first(job.search.permitted) == cell_at(14, 14));
    plan_job(plan, 1005, &job);
    cr_assert(job.proof.method == SOLVE_VCT && job.proof.loss && job.proof.nodes == 77);

    for (size_t size = 0; size < bytes.size; size++)
        cr_assert_null(plan_decode(bytes.data, size, &err), "a plan cut to %zu bytes was read", size);
    buffer_free(&bytes);
    plan_destroy(plan);
    plan_destroy(written);
}

Test(plan, keeps_its_id_when_extended_but_not_when_changed)
{
    Plan *plan = mixed_plan();
    uint64_t id = plan_id(plan);
    plan_cycle(plan, PLAN_MAX_JOBS);
    cr_assert_eq(plan_id(plan), id);
    plan_add_job(plan, &(Job){ .kind = JOB_PROOF });
    cr_assert_neq(plan_id(plan), id);
    plan_destroy(plan);
}

static void assert_refused(Plan *plan, const char *reason)
{
    Error err;
    cr_assert_not(plan_check(plan, &err));
    assert_contains(err.message, reason);
    plan_destroy(plan);
}

Test(plan, refuses_what_could_not_be_played)
{
    Plan *plan = mixed_plan();
    plan_add_job(plan, &(Job){ .kind = JOB_GAME, .game.players = { 0, 2 } });
    assert_refused(plan, "no such player");
    plan = mixed_plan();
    plan_add_player(plan, &(Player){ 0 });
    assert_refused(plan, "no limit");
    plan = mixed_plan();
    plan_cycle(plan, PLAN_MAX_JOBS + UINT64_C(1));
    assert_refused(plan, "jobs in one round");
}

Test(job_set, shards_share_out_every_job_once)
{
    JobSet done;
    cr_assert(job_set_create(&done, 13, 21, NULL));
    job_set_reset(&done, 23);
    job_set_add(&done, 33);
    job_set_add(&done, 34);
    cr_assert(job_set_has(&done, 22) && !job_set_has(&done, 23) && job_set_has(&done, 33) &&
              !job_set_has(&done, 34));
    for (int count = 1; count < 40; count++) {
        uint64_t share = 0;
        uint64_t missing = 0;
        for (int index = 0; index < count; index++) {
            share += job_set_share(&done, (Shard){ index, count });
            missing += job_set_missing(&done, (Shard){ index, count });
        }
        cr_assert(share == 21 && missing == 10, "%d shards", count);
    }
    job_set_free(&done);
}

Test(job_set, reads_shards)
{
    Shard shard;
    Error err;
    cr_assert(shard_parse("3/4", &shard, &err) && shard.index == 3 && shard.count == 4);
    cr_assert_not(shard_parse("4/4", &shard, &err));
    assert_contains(err.message, "0/4 to 3/4");
    static const char *const BAD[] = { "", "3", "/4", "1/", "-1/4", "0/0", "1/2/3", "a/b" };
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        cr_assert_not(shard_parse(BAD[i], &shard, &err), "%s", BAD[i]);
}
