#include "eval-tuning/spsa/run.h"

#include <inttypes.h>
#include <stdio.h>

/* An earlier engine's games are folded with the parameters that it had. */
static bool run_open(void *context, const RunInfo *info, Error *err)
{
    (void)err;
    SpsaRun *run = context;
    run->earlier_engine = info->engine_revision != ENGINE_REVISION;
    if (run->earlier_engine || run->restarted)
        spsa_start_from(&run->spsa, json_object_get(info->settings, "spsa"), false);
    return true;
}

static void run_restart(void *context)
{
    SpsaRun *run = context;
    run->restarted = true;
    opening_supply_reset(&run->openings);
}

static bool run_plan(void *context, Plan *plan, Error *err)
{
    const SpsaRun *run = context;
    if (!pair_tally_worth_going_on(&run->spsa.tally, err))
        return false;
    uint64_t played = run->spsa.now.pairs;
    uint64_t end = played + run->batch < run->pairs ? played + run->batch : run->pairs;
    if (!opening_supply_has(&run->openings, end))
        return opening_supply_plan(&run->openings, end, run->pairs, plan, err);
    for (uint64_t pair = played; pair < end; pair++) {
        MoveList opening = opening_supply_get(&run->openings, pair);
        spsa_plan_pair(&run->spsa, pair, &run->player, &opening, plan);
    }
    return true;
}

static bool run_fold(void *context, const Job *job, const JobResult *result, Error *err)
{
    SpsaRun *run = context;
    return job->kind == JOB_SEARCH ? opening_maker_fold(&run->openings.maker, result, err)
                                   : spsa_fold(&run->spsa, result, err);
}

static void run_describe(void *context, char *text, size_t size)
{
    const SpsaRun *run = context;
    snprintf(text, size, "%" PRIu64 " of %" PRIu64 " pairs", run->spsa.now.pairs, run->pairs);
}

Campaign spsa_run_campaign(SpsaRun *run)
{
    static const char *const ENGINE_SETTINGS[] = { "spsa.params", NULL };
    return (Campaign){
        .kind = "tune spsa",
        .game = run->game,
        .settings = json_pack("{so so so sI sI}", "player", player_settings(&run->player), "spsa",
                              spsa_settings(&run->spsa), "openings", opening_supply_settings(&run->openings),
                              "batch", (json_int_t)run->batch, "seed", (json_int_t)run->spsa.seed),
        .context = run,
        .engine_settings = ENGINE_SETTINGS,
        .open = run_open,
        .restart = run_restart,
        .plan = run_plan,
        .fold = run_fold,
        .describe = run_describe,
        .expected_jobs = run->openings.given.count > 0 ? 2 * run->pairs : 0,
        .replays_faults = player_is_outside(&run->player),
    };
}

bool spsa_run_save_weights(const SpsaRun *run, const char *path, Error *err)
{
    Weights *weights = weights_copy(run->player.weights, err);
    if (!weights)
        return false;
    Player tuned = run->player;
    spsa_apply(&run->spsa, &tuned);
    weights->params = tuned.params;
    weights_add_origin(weights,
                       "tune spsa: %d parameters, %" PRIu64 " pairs at %" PRIu64 " nodes, seed %" PRIu64,
                       run->spsa.count, run->spsa.now.pairs, run->player.nodes, run->spsa.seed);
    bool ok = weights_save(weights, path, err);
    weights_destroy(weights);
    return ok;
}
