#include "selfplay/plain/selfplay.h"

#include <inttypes.h>

#include "base/hash.h"
#include "engine/notation/moves.h"

enum { MAX_LISTED_STARTS = 52 };

static bool plan_games(void *context, Plan *plan, Error *err)
{
    (void)err;
    const Selfplay *selfplay = context;
    int player = plan_add_player(plan, &selfplay->player);
    Job job = { .kind = JOB_GAME, .seed = selfplay->seed, .game = { { player, player }, selfplay->style } };
    for (size_t i = 0; i < selfplay->starts.count; i++) {
        job.start = selfplay->starts.items[i];
        plan_add_job(plan, &job);
    }
    plan_cycle(plan, selfplay->games * selfplay->starts.count);
    return true;
}

/* Every game file repeats the settings, so a long list is known by its hash. */
static json_t *starts_setting(const Starts *starts)
{
    Buffer text = { 0 };
    uint64_t hash = 0;
    for (size_t i = 0; i < starts->count; i++) {
        const MoveList *start = &starts->items[i];
        hash = hash_bytes(start->cells, (size_t)start->count, hash + 1);
        if (starts->count <= MAX_LISTED_STARTS)
            buffer_printf(&text, "%s%s", i > 0 ? "," : "", moves_text(start->cells, start->count).text);
    }
    if (starts->count > MAX_LISTED_STARTS)
        buffer_printf(&text, "%zu starts with hash %016" PRIx64, starts->count, hash);
    json_t *setting = text.failed ? NULL : json_string(buffer_text(&text));
    buffer_free(&text);
    return setting;
}

Campaign selfplay_campaign(Selfplay *selfplay)
{
    return (Campaign){
        .kind = "selfplay",
        .game = selfplay->game,
        .settings =
            json_pack("{so so so so}", "openings", starts_setting(&selfplay->starts), "seed",
                      json_sprintf("%" PRIu64, selfplay->seed), "player", player_settings(&selfplay->player),
                      "style", game_style_settings(&selfplay->style)),
        .context = selfplay,
        .plan = plan_games,
        .expected_jobs = selfplay->games * selfplay->starts.count,
        .single_round = true,
        .replays_faults = player_is_outside(&selfplay->player),
    };
}
