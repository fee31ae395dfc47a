#include "selfplay/campaign/campaign.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/support/runs.h"

enum { ROUND_JOBS = 6, ROUNDS = 4 };

typedef struct {
    uint64_t hash, folded;
    uint32_t rounds;
} ToyState;

/* Each round's jobs depend on every result before them. */
typedef struct {
    ToyState state;
    uint32_t round_limit;
    uint64_t interrupt_at, decide_at; /* in jobs folded; 0 for never */
    bool forgetful;                   /* saves no state */
    bool overlaps;
    int seed;
    atomic_bool stop;
    Player player;
    int folds, finishes; /* in this run of it */
} Toy;

static bool toy_plan(void *context, Plan *plan, Error *err)
{
    (void)err;
    const Toy *toy = context;
    if (plan_round(plan) >= toy->round_limit)
        return true;
    int player = plan_add_player(plan, &toy->player);
    for (uint64_t i = 0; i < ROUND_JOBS; i++) {
        Job job = { .kind = (JobKind)(i % JOB_KINDS),
                    .tag = toy->state.hash + i,
                    .seed = toy->state.hash,
                    .start = test_move_list("h8i9j10") };
        if (job.kind == JOB_GAME)
            job.game = (GameJob){ { player, player }, { .variety = 99, .variety_plies = 9, .draw_at = 12 } };
        else if (job.kind == JOB_SEARCH)
            job.search = (SearchJob){ .player = player, .nodes = 100 + toy->state.hash % 100, .lines = 2 };
        else if (job.kind == JOB_DEFENCES)
            job.defences = (DefencesJob){ .nodes = 50 };
        else
            job.proof = (ProofJob){ .method = SOLVE_VCT, .nodes = 50 };
        plan_add_job(plan, &job);
    }
    return true;
}

static bool toy_plan_ahead(void *context, const Plan *pending, Plan *plan, Error *err)
{
    cr_assert_eq(((const Toy *)context)->state.folded, plan_first_job(pending));
    return toy_plan(context, plan, err);
}

static bool toy_fold(void *context, const Job *job, const JobResult *result, Error *err)
{
    (void)err;
    Toy *toy = context;
    cr_assert(result->job == toy->state.folded && result->tag == job->tag &&
              result->round == toy->state.rounds);
    toy->state.hash = test_result_hash(result, toy->state.hash);
    toy->folds++;
    if (++toy->state.folded == toy->interrupt_at)
        toy->stop = true;
    return true;
}

static bool toy_end_round(void *context, const Plan *plan, Error *err)
{
    (void)err;
    Toy *toy = context;
    cr_assert_eq(plan_first_job(plan) + plan_job_count(plan), toy->state.folded);
    toy->state.rounds++;
    return true;
}

static bool toy_decided(void *context)
{
    const Toy *toy = context;
    return toy->decide_at > 0 && toy->state.folded >= toy->decide_at;
}

static bool toy_store(void *context, Database *database, Error *err)
{
    (void)err;
    database_write(database, 1, &((Toy *)context)->state, sizeof(ToyState));
    return true;
}

static bool toy_restore(void *context, Database *database, Error *err)
{
    (void)err;
    database_read_exactly(database, 1, &((Toy *)context)->state, sizeof(ToyState));
    return true;
}

static bool toy_finish(void *context, const CampaignReport *report, Error *err)
{
    (void)err;
    Toy *toy = context;
    cr_assert_eq(report->jobs_folded, toy->state.folded);
    toy->finishes++;
    return true;
}

static bool toy_try(Toy *toy, RunOptions options, CampaignReport *report, Error *err)
{
    Weights *weights = weights_open(NULL, GAME_RENJU, err);
    toy->player = player_builtin(weights, 60);
    toy->round_limit = toy->round_limit ? toy->round_limit : ROUNDS;
    options.stop = &toy->stop;
    Campaign campaign = {
        .kind = "toy",
        .settings = json_pack("{s{si}}", "toy", "seed", toy->seed),
        .context = toy,
        .plan = toy_plan,
        .plan_ahead = toy->overlaps ? toy_plan_ahead : NULL,
        .fold = toy_fold,
        .end_round = toy_end_round,
        .decided = toy_decided,
        .store = toy->forgetful ? NULL : toy_store,
        .restore = toy_restore,
        .finish = toy_finish,
    };
    bool ok = campaign_run(&campaign, &options, report, err);
    json_decref(campaign.settings);
    weights_destroy(weights);
    return ok;
}

static CampaignReport toy_run(Toy *toy, RunOptions options)
{
    CampaignReport report;
    Error err;
    assert_ok(toy_try(toy, options, &report, &err), err);
    return report;
}

static RunOptions in_run(void)
{
    return (RunOptions){ .folder = test_path("run"), .threads = 2 };
}

/* Finishes the run, and holds it against one that was played in one go. */
static CampaignReport assert_finishes_alike(Toy *toy)
{
    Toy whole = { .overlaps = toy->overlaps };
    toy_run(&whole, (RunOptions){ .folder = test_path("whole"), .threads = 1 });
    CampaignReport report = toy_run(toy, in_run());
    cr_assert(report.status == CAMPAIGN_DONE && report.round == ROUNDS && toy->finishes == 1);
    cr_assert(toy->state.hash == whole.state.hash && toy->state.folded == (uint64_t)ROUNDS * ROUND_JOBS);
    test_assert_same_run(test_path("run"), test_path("whole"));
    return report;
}

static CampaignReport play_shard(int index, int count)
{
    RunOptions options = in_run();
    options.shard = (Shard){ index, count };
    CampaignReport report;
    Error err;
    assert_ok(campaign_play_shard(&options, OPEN_ROUND, &report, &err), err);
    return report;
}

static CampaignReport step(Toy *toy)
{
    RunOptions options = in_run();
    options.step = true;
    return toy_run(toy, options);
}

Test(campaign, resumes_and_folds_only_what_is_new)
{
    Toy first = { .interrupt_at = 8 };
    cr_assert(toy_run(&first, in_run()).status == CAMPAIGN_INTERRUPTED && first.finishes == 0);
    Toy second = { 0 };
    cr_assert_eq(assert_finishes_alike(&second).jobs_played, 12);
    cr_assert_eq(second.folds, 12);
}

Test(campaign, without_a_saved_state_folds_again_but_plays_nothing_twice)
{
    toy_run(&(Toy){ .forgetful = true, .round_limit = 3 }, in_run());
    cr_assert_eq(assert_finishes_alike(&(Toy){ .forgetful = true }).jobs_played, ROUND_JOBS);
}

Test(campaign, in_steps_and_shards_is_the_same_run)
{
    for (int shards = 1; step(&(Toy){ 0 }).status == CAMPAIGN_WAITING; shards += 2)
        for (int index = shards; index-- > 0;)
            cr_assert_eq(play_shard(index, shards).status, CAMPAIGN_DONE);
    cr_assert_eq(assert_finishes_alike(&(Toy){ 0 }).jobs_played, 0);
    cr_assert_eq(test_game_file_count(test_path("run/journal")), 0);
}

Test(campaign, overlapped_rounds_are_the_same_whatever_limits_came_before)
{
    for (uint32_t rounds = 1; rounds < ROUNDS; rounds++)
        toy_run(&(Toy){ .overlaps = true, .round_limit = rounds }, in_run());
    cr_assert_eq(assert_finishes_alike(&(Toy){ .overlaps = true }).jobs_played, ROUND_JOBS);
}

Test(campaign, overlapped_rounds_are_the_same_after_interruptions)
{
    for (uint64_t jobs = 3; jobs < 2 * (uint64_t)ROUND_JOBS; jobs += 3)
        toy_run(&(Toy){ .overlaps = true, .interrupt_at = jobs }, in_run());
    assert_finishes_alike(&(Toy){ .overlaps = true });
}

Test(campaign, the_round_ahead_can_be_played_before_the_open_one)
{
    CampaignReport report = step(&(Toy){ .overlaps = true });
    cr_assert(report.round == 0 && report.jobs_missing_ahead == ROUND_JOBS);
    RunOptions options = in_run();
    Error err;
    cr_assert_not(campaign_play_shard(&options, 2, &report, &err));
    assert_contains(err.message, "round 2 is not planned yet");
    cr_assert(campaign_play_shard(&options, 1, &report, NULL) && report.jobs_played == ROUND_JOBS);

    /* The journal of a round in play is left to its writer. */
    report = step(&(Toy){ .overlaps = true });
    cr_assert(report.round == 0 && report.jobs_missing_ahead == 0);
    cr_assert_eq(test_game_file_count(test_path("run/games")), 0);
    OpenRound open;
    cr_assert(campaign_open_round(options.folder, &open, 0, NULL, NULL) && open.round == 0 &&
              open.jobs_done == 0);

    play_shard(0, 1);
    cr_assert_eq(step(&(Toy){ .overlaps = true }).round, 2);
    cr_assert(campaign_play_shard(&options, 1, &report, NULL) && report.jobs_played == 0);
    cr_assert_eq(assert_finishes_alike(&(Toy){ .overlaps = true }).jobs_played, 2 * (uint64_t)ROUND_JOBS);
}

Test(campaign, folds_in_memory_while_another_process_has_the_state)
{
    toy_run(&(Toy){ .round_limit = 2 }, in_run());
    Database *other = database_open(test_path("run/run.db"), 0);
    Toy toy = { 0 };
    cr_assert(assert_finishes_alike(&toy).jobs_played == 2 * (uint64_t)ROUND_JOBS &&
              toy.folds == ROUNDS * ROUND_JOBS);
    database_release(other);
}

Test(campaign, never_takes_a_missing_shard_for_a_finished_one)
{
    step(&(Toy){ 0 });
    cr_assert_eq(play_shard(0, 3).jobs_played, 2);
    cr_assert_eq(play_shard(0, 3).jobs_played, 0);
    play_shard(1, 3);
    OpenRound round;
    uint64_t missing[3];
    cr_assert(campaign_open_round(test_path("run"), &round, 3, missing, NULL));
    cr_assert(round.jobs == 6 && round.jobs_done == 4 && missing[0] == 0 && missing[1] == 0 &&
              missing[2] == 2);

    CampaignReport report = step(&(Toy){ 0 });
    cr_assert(report.status == CAMPAIGN_WAITING && report.round == 0 && report.jobs_missing == 2 &&
              report.jobs_folded == 2);
    cr_assert_eq(play_shard(0, 2).jobs_played, 1);
    assert_finishes_alike(&(Toy){ 0 });
}

Test(campaign, stops_on_a_complete_prefix)
{
    Toy toy = { .decide_at = 9 };
    cr_assert(toy_run(&toy, in_run()).status == CAMPAIGN_DONE && toy.state.folded == 9);
    Toy again = { .decide_at = 9 };
    cr_assert(toy_run(&again, in_run()).jobs_played == 0 && again.state.hash == toy.state.hash);
}

Test(campaign, a_budget_is_a_total_over_resumes)
{
    RunOptions options = in_run();
    options.budget_ms = 40;
    Toy toy = { .round_limit = INT32_MAX };
    CampaignReport first = toy_run(&toy, options);
    cr_assert(first.status == CAMPAIGN_OUT_OF_TIME && first.elapsed_ms >= 40 && toy.finishes == 1);
    CampaignReport second = toy_run(&(Toy){ .round_limit = INT32_MAX }, options);
    cr_assert(second.status == CAMPAIGN_OUT_OF_TIME && second.jobs_played == 0 &&
              second.jobs_folded == first.jobs_folded);
}

Test(campaign, plays_again_what_was_lost)
{
    toy_run(&(Toy){ 0 }, in_run());
    const char *file = test_game_file(test_path("run/games"));
    cr_assert_eq(truncate(file, (off_t)test_read_bytes(file)->size / 2), 0);
    CampaignReport report = assert_finishes_alike(&(Toy){ 0 });
    cr_assert(report.jobs_played > 0 && report.jobs_played < (uint64_t)ROUNDS * ROUND_JOBS);
    cr_assert(path_exists(test_format("%s.damaged", file)));
}

Test(campaign, rebuilds_a_damaged_state_and_weights)
{
    Toy first = { .interrupt_at = 8 };
    toy_run(&first, in_run());
    test_flip_byte(test_path("run/run.db"), test_read_bytes(test_path("run/run.db"))->size - 3);
    test_flip_byte(test_format("%s/%016llx.weights", test_path("run/weights"),
                               (unsigned long long)first.player.weights_id),
                   30);
    cr_assert_eq(assert_finishes_alike(&(Toy){ 0 }).jobs_played, 12);
}

Test(campaign, refuses_changed_settings_by_name)
{
    step(&(Toy){ 0 });
    CampaignReport report;
    Error err;
    cr_assert_not(toy_try(&(Toy){ .seed = 5 }, in_run(), &report, &err));
    assert_contains(err.message, "toy.seed 0, not 5");

    cr_assert_eq(unlink(test_path("run/run.json")), 0);
    cr_assert_not(toy_try(&(Toy){ .seed = 5 }, in_run(), &report, &err));
    assert_contains(err.message, "toy.seed 0, not 5");
    assert_finishes_alike(&(Toy){ 0 });
}

Test(campaign, keeps_few_files_however_often_it_is_resumed)
{
    for (uint32_t rounds = 1; rounds <= 12; rounds++)
        toy_run(&(Toy){ .round_limit = rounds }, in_run());
    cr_assert_leq(test_game_file_count(test_path("run/games")), 8);
    cr_assert_eq(test_run_digest(test_path("run")).count, (uint64_t)12 * ROUND_JOBS);
}
