#include "eval-tuning/match/match.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/parse.h"

static bool player_repeats_itself(const Match *match, int side)
{
    const Player *player = &match->players[side];
    return !player_is_outside(player) && !player_is_timed(player) && !(match->jitter && player->nodes);
}

uint64_t match_pair_limit(const Match *match)
{
    uint64_t given = match->openings.given.count;
    bool repeats = player_repeats_itself(match, FIRST_PLAYER) && player_repeats_itself(match, SECOND_PLAYER);
    return repeats && given > 0 && given < match->pairs ? given : match->pairs;
}

/* Rounds on made openings double, or else a budget could be spent on openings before the first game. */
static uint64_t least_batch(const Match *match)
{
    enum { FIRST_BATCH = 32 };
    if (match->sequential)
        return match->batch;
    if (match->openings.given.count > 0)
        return MATCH_MAX_BATCH;
    return match->tally.played > FIRST_BATCH ? match->tally.played : FIRST_BATCH;
}

static bool match_plan(void *context, Plan *plan, Error *err)
{
    const Match *match = context;
    uint64_t limit = match_pair_limit(match);
    uint64_t batch = pair_tally_next_batch(&match->tally, least_batch(match), limit);
    if (batch == 0 || match->sprt.verdict != SPRT_UNDECIDED)
        return true;
    if (!pair_tally_worth_going_on(&match->tally, err))
        return false;
    uint64_t end = match->tally.played + (batch < MATCH_MAX_BATCH ? batch : MATCH_MAX_BATCH);
    if (!opening_supply_has(&match->openings, end))
        return opening_supply_plan(&match->openings, end, limit, plan, err);

    int players[2];
    for (int side = FIRST_PLAYER; side <= SECOND_PLAYER; side++)
        players[side] = plan_add_player(plan, &match->players[side]);
    for (uint64_t pair = match->tally.played; pair < end; pair++) {
        MoveList opening = opening_supply_get(&match->openings, pair);
        pair_plan(plan, &opening, players, match->seed, match->jitter);
    }
    return true;
}

static bool match_fold(void *context, const Job *job, const JobResult *result, Error *err)
{
    Match *match = context;
    if (job->kind == JOB_SEARCH)
        return opening_maker_fold(&match->openings.maker, result, err);
    pair_tally_add(&match->tally, result);
    if (match->sequential && pair_ends_with(result))
        match->sprt = pentanomial_sprt(&match->tally.results, &match->test);
    return true;
}

static bool match_decided(void *context)
{
    const Match *match = context;
    return match->sprt.verdict != SPRT_UNDECIDED;
}

static void match_restart(void *context)
{
    Match *match = context;
    pair_tally_free(&match->tally);
    opening_supply_reset(&match->openings);
    if (match->sequential)
        match->sprt = pentanomial_sprt(&match->tally.results, &match->test);
}

static void match_describe(void *context, char *text, size_t size)
{
    const Match *match = context;
    uint64_t pairs = pentanomial_pairs(&match->tally.results);
    double percent = 100 * pentanomial_elo(&match->tally.results).score;
    if (pairs == 0)
        snprintf(text, size, "%s", opening_supply_has(&match->openings, 1) ? "match" : "making openings");
    else if (match->sequential)
        snprintf(text, size, "%" PRIu64 " pairs, %.1f%%, LLR %.2f", pairs, percent, match->sprt.llr);
    else
        snprintf(text, size, "%" PRIu64 " pairs, %.1f%%", pairs, percent);
}

static json_t *match_settings(const Match *match)
{
    const Sprt *test = &match->test;
    json_t *sprt = match->sequential
                       ? json_pack("{sf sf sf sf sI}", "elo0", test->elo0, "elo1", test->elo1, "alpha",
                                   test->alpha, "beta", test->beta, "batch", (json_int_t)match->batch)
                       : json_null();
    return json_pack("{so so so so sI so*}", "first", player_settings(&match->players[FIRST_PLAYER]),
                     "second", player_settings(&match->players[SECOND_PLAYER]), "openings",
                     opening_supply_settings(&match->openings), "sprt", sprt, "seed", (json_int_t)match->seed,
                     "jitter", match->jitter ? json_integer(match->jitter) : NULL);
}

Campaign match_campaign(Match *match)
{
    if (match->sequential)
        match->sprt = pentanomial_sprt(&match->tally.results, &match->test);
    bool length_is_known = !match->sequential && match->openings.given.count > 0;
    return (Campaign){
        .kind = "match",
        .game = match->game,
        .settings = match_settings(match),
        .context = match,
        .restart = match_restart,
        .plan = match_plan,
        .fold = match_fold,
        .decided = match_decided,
        .describe = match_describe,
        .expected_jobs = length_is_known ? 2 * match_pair_limit(match) : 0,
        .replays_faults = player_is_outside(&match->players[FIRST_PLAYER]) ||
                          player_is_outside(&match->players[SECOND_PLAYER]),
    };
}

bool sprt_parse_bounds(const char *text, Sprt *test, Error *err)
{
    enum { MAX_ELO = 1000 };
    char low[32];
    char high[32];
    char rest;
    if (sscanf(text, " %31[^, ] , %31[^, ] %c", low, high, &rest) != 2)
        return error_set(err, "'%s' is not two Elo bounds such as 0,10", text);
    if (!parse_real(low, -MAX_ELO, MAX_ELO, &test->elo0, err) ||
        !parse_real(high, -MAX_ELO, MAX_ELO, &test->elo1, err))
        return false;
    return test->elo0 < test->elo1 || error_set(err, "in '%s' the first bound must be the lower", text);
}
