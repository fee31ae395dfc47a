#include "eval-tuning/loop/loop.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/random.h"
#include "eval-tuning/match/summary.h"

enum { MAX_GAMES_A_ROUND = 50000 };

static size_t generation_number(const Loop *loop)
{
    return loop->finished.count + 1;
}

/* Weak weights learn much from few games, and their games are soon out of date. */
static uint64_t generation_games(const Loop *loop)
{
    uint64_t games = loop->settings.first_games;
    for (size_t i = 0; i < loop->finished.count && games < loop->settings.games; i++)
        games += (games + 2) / 3;
    return games < loop->settings.games ? games : loop->settings.games;
}

static void begin_stage(Loop *loop, LoopStage stage)
{
    uint64_t nodes = loop->settings.nodes;
    loop->stage = stage;
    loop->stage_done = 0;
    opening_maker_restart(&loop->maker, stage == STAGE_GAMES ? opening_recipe_training(nodes)
                                                             : opening_recipe_balanced(nodes));
}

/* The most games or pairs that the stage can take. */
static uint64_t stage_limit(const Loop *loop)
{
    if (loop->stage == STAGE_GAMES)
        return generation_games(loop);
    return loop->stage == STAGE_SPSA ? loop->settings.spsa_pairs : loop->settings.gate_pairs;
}

/* Where its next round of games ends. */
static uint64_t round_end(const Loop *loop)
{
    uint64_t limit = stage_limit(loop);
    if (loop->stage == STAGE_GATE)
        return loop->stage_done + pair_tally_next_batch(&loop->gate, loop->settings.batch, limit);
    uint64_t end = loop->stage_done + (loop->stage == STAGE_GAMES ? MAX_GAMES_A_ROUND : loop->settings.batch);
    return end < limit ? end : limit;
}

static void plan_games(const Loop *loop, const Player *best, Plan *plan)
{
    /* No two starts are alike, so the games differ without the noise of self-play's usual style. */
    GameStyle style = game_style_match();
    style.variety = loop->settings.variety;
    style.variety_plies = loop->settings.variety_plies;
    style.alternatives = loop->settings.alternatives;
    int player = plan_add_player(plan, best);
    Job job = { .kind = JOB_GAME, .seed = loop->maker.seed, .game = { { player, player }, style } };
    for (uint64_t game = loop->stage_done, end = round_end(loop); game < end; game++) {
        job.start = candidate_moves(&loop->maker.ready.items[game]);
        plan_add_job(plan, &job);
    }
}

static void plan_pairs(const Loop *loop, const Player *best, Plan *plan)
{
    Player candidate = player_builtin(loop->candidate, loop->settings.nodes);
    int players[2] = { 0 };
    if (loop->stage == STAGE_GATE) {
        players[FIRST_PLAYER] = plan_add_player(plan, &candidate);
        players[SECOND_PLAYER] = plan_add_player(plan, best);
    }
    uint64_t spsa_number = loop->spsa.now.pairs;
    for (uint64_t pair = loop->stage_done, end = round_end(loop); pair < end; pair++) {
        MoveList opening = candidate_moves(&loop->maker.ready.items[pair]);
        if (loop->stage == STAGE_GATE)
            pair_plan(plan, &opening, players, 0, 0);
        else
            spsa_plan_pair(&loop->spsa, spsa_number++, &candidate, &opening, plan);
    }
}

static bool loop_plan(void *context, Plan *plan, Error *err)
{
    Loop *loop = context;
    loop_enter_round(loop, plan_round(plan));
    /* Here and not on promotion, which a resume goes through again for weights long since beaten.
     * It plans an old generation again only if a stored plan was lost, and then its fit is there. */
    if (!loop_was_fitted(loop) && !loop_publish(loop, err))
        return false;
    if (loop->settings.generations && loop->finished.count >= loop->settings.generations)
        return true;

    Player best = player_builtin(loop->best, loop->settings.nodes);
    uint64_t end = round_end(loop);
    if (loop->maker.ready.count < end) {
        uint64_t wanted = stage_limit(loop);
        if (loop->stage == STAGE_GATE && 2 * end < wanted)
            wanted = 2 * end;
        return opening_maker_plan(&loop->maker, wanted, &best, plan, err);
    }
    if (loop->stage == STAGE_GAMES)
        plan_games(loop, &best, plan);
    else
        plan_pairs(loop, &best, plan);
    return true;
}

static bool fold_gate(Loop *loop, const JobResult *result, Error *err)
{
    Generation *current = &loop->current;
    if (!loop_identify_candidate(loop, result->sides[pair_ends_with(result) ? WHITE : BLACK].player_id, err))
        return false;
    if (current->verdict != SPRT_UNDECIDED)
        return true;
    pair_tally_add(&loop->gate, result);
    current->gate = loop->gate.results;
    current->verdict = pentanomial_sprt(&current->gate, &loop->settings.gate).verdict;
    return true;
}

static bool loop_fold(void *context, const Job *job, const JobResult *result, Error *err)
{
    Loop *loop = context;
    loop_enter_round(loop, result->round);
    if (job->kind == JOB_SEARCH)
        return opening_maker_fold(&loop->maker, result, err);
    loop->current.games++;
    loop->stage_done += loop->stage == STAGE_GAMES || pair_ends_with(result);
    if (loop->stage == STAGE_SPSA)
        return spsa_fold(&loop->spsa, result, err);
    return loop->stage == STAGE_GAMES || fold_gate(loop, result, err);
}

static void begin_gate(Loop *loop)
{
    Player tuned = player_builtin(loop->candidate, loop->settings.nodes);
    spsa_apply(&loop->spsa, &tuned);
    loop->candidate->params = tuned.params;
    loop->current.weights_id = loop->tested_id = weights_id(loop->candidate);
    begin_stage(loop, STAGE_GATE);
}

static void announce(const Loop *loop)
{
    const Generation *generation = &loop->current;
    if (loop->gate.played == 0) {
        progress_note(loop->settings.progress, "generation %zu: %s games, but the fit found nothing better",
                      generation_number(loop), format_count(generation->games).text);
        return;
    }
    EloEstimate estimate = pentanomial_elo(&generation->gate);
    progress_note(loop->settings.progress, "generation %zu: %s games, %s Elo (%s to %s) in %s pairs, %s",
                  generation_number(loop), format_count(generation->games).text,
                  format_elo(estimate.elo).text, format_elo(estimate.low).text,
                  format_elo(estimate.high).text, format_count(pentanomial_pairs(&generation->gate)).text,
                  generation_verdict_name(generation));
}

static bool end_generation(Loop *loop, uint64_t end_job, Error *err)
{
    if (loop->has_fitted)
        announce(loop);
    if (!ARRAY_PUSH(&loop->finished, loop->current))
        return error_out_of_memory(err);
    if (generation_promoted(&loop->current)) {
        weights_destroy(loop->best);
        loop->best = loop->candidate;
        loop->best_generation = loop->finished.count;
        loop->best_values = loop->spsa.now;
    } else {
        weights_destroy(loop->candidate);
    }
    loop->candidate = NULL;
    loop->current = (Generation){ .first_job = end_job, .elo_before = generation_elo_after(&loop->current) };
    pair_tally_free(&loop->gate);
    begin_stage(loop, STAGE_GAMES);
    return true;
}

static bool loop_end_round(void *context, const Plan *plan, Error *err)
{
    Loop *loop = context;
    uint64_t end_job = plan_first_job(plan) + plan_job_count(plan);
    if (loop->stage_done < stage_limit(loop) && loop->current.verdict == SPRT_UNDECIDED)
        return true;
    if (loop->stage == STAGE_GATE)
        return end_generation(loop, end_job, err);
    if (loop->stage == STAGE_GAMES && !loop_make_candidate(loop, end_job, err))
        return error_context(err, "generation %zu", generation_number(loop));
    if (loop->stage == STAGE_GAMES && loop->settings.spsa_pairs > 0) {
        begin_stage(loop, STAGE_SPSA);
        return true;
    }
    begin_gate(loop);
    /* The ids miss a change in an earlier engine's parameter that this one lacks. */
    bool unchanged = loop->current.weights_id == weights_id(loop->best) &&
                     spsa_same_values(&loop->spsa, &loop->spsa.now, &loop->best_values);
    return !unchanged || end_generation(loop, end_job, err);
}

static void loop_describe(void *context, char *text, size_t size)
{
    static const char *const stages[] = { "self-play", "SPSA", "gate" };
    const Loop *loop = context;
    snprintf(text, size, "generation %zu, %s", generation_number(loop), stages[loop->stage]);
}

/* The keys are the options' names, since a refusal quotes them. */
static json_t *loop_settings(const Loop *loop)
{
    const LoopSettings *settings = &loop->settings;
    json_t *sources = json_array();
    for (size_t i = 0; i < settings->source_count; i++)
        json_array_append_new(sources, json_string(settings->sources[i]));
    // clang-format off
    return json_pack("{so sI sI sI sI si si si sI so so so s[ff] sf sI sI so sI}",
        "from", json_sprintf("%016" PRIx64, weights_id(settings->start)),
        "seed", (json_int_t)settings->seed,
        "nodes", (json_int_t)settings->nodes,
        "first-games", (json_int_t)settings->first_games,
        "games", (json_int_t)settings->games,
        "variety", settings->variety,
        "variety-plies", settings->variety_plies,
        "alternatives", settings->alternatives,
        "window", (json_int_t)settings->window,
        "sources", sources,
        "exclude", json_sprintf("%016" PRIx64, loop->maker.excluded_hash),
        "fit", fit_settings(&settings->fit),
        "gate", settings->gate.elo0, settings->gate.elo1,
        "gate-risk", settings->gate.alpha,
        "gate-pairs", (json_int_t)settings->gate_pairs,
        "spsa-pairs", (json_int_t)settings->spsa_pairs,
        "spsa", settings->spsa_pairs ? spsa_settings(&loop->spsa) : json_null(),
        "batch", (json_int_t)settings->batch);
    // clang-format on
}

Campaign loop_campaign(Loop *loop)
{
    static const char *const ENGINE_SETTINGS[] = { "spsa.params", "fit", NULL };
    return (Campaign){
        .kind = "tune loop",
        .game = loop->settings.start->game,
        .settings = loop_settings(loop),
        .context = loop,
        .engine_settings = ENGINE_SETTINGS,
        .open = loop_open_run,
        .plan = loop_plan,
        .fold = loop_fold,
        .end_round = loop_end_round,
        .describe = loop_describe,
    };
}

/* A run that goes on from another's weights gets other starts, even with the same seed. */
void loop_set_seed(Loop *loop, uint64_t start_id)
{
    loop->maker.seed = random_derive(loop->settings.seed, start_id);
    loop->spsa.seed = random_mix(loop->maker.seed);
}

bool loop_open(Loop *loop, const LoopSettings *settings, Error *err)
{
    *loop = (Loop){ .settings = *settings,
                    .best = weights_copy(settings->start, err),
                    .spsa.rate = settings->spsa_rate };
    loop_set_seed(loop, weights_id(settings->start));
    if (!loop->best)
        return false;
    begin_stage(loop, STAGE_GAMES);
    if (!results_is_run_folder(settings->folder) && !loop_check_sources(settings, err))
        return false;
    Player start = player_builtin(settings->start, settings->nodes);
    if (settings->spsa_pairs > 0 && !spsa_choose(&loop->spsa, settings->spsa_params, &start, err))
        return error_context(err, "parameters for SPSA");
    loop->best_values = loop->spsa.now;
    return opening_maker_exclude(&loop->maker, settings->exclude, settings->start->game, err);
}

void loop_close(Loop *loop)
{
    for (size_t i = 0; i < loop->finished.count; i++)
        ARRAY_FREE(&loop->finished.items[i].losses);
    ARRAY_FREE(&loop->finished);
    ARRAY_FREE(&loop->current.losses);
    weights_destroy(loop->best);
    weights_destroy(loop->candidate);
    weights_destroy(loop->own_start);
    spsa_free(&loop->spsa);
    opening_maker_free(&loop->maker);
    pair_tally_free(&loop->gate);
}
