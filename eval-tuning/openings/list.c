#include "eval-tuning/openings/list.h"

#include <inttypes.h>
#include <stdio.h>

#include "formats/formats.h"

static bool list_is_complete(void *context)
{
    const OpeningList *list = context;
    return list->maker.ready.count >= list->count;
}

static bool list_plan(void *context, Plan *plan, Error *err)
{
    const OpeningList *list = context;
    return list_is_complete(context) ||
           opening_maker_plan(&list->maker, list->count, &list->judge, plan, err);
}

static bool list_fold(void *context, const Job *job, const JobResult *result, Error *err)
{
    (void)job;
    OpeningList *list = context;
    return opening_maker_fold(&list->maker, result, err);
}

static void list_describe(void *context, char *text, size_t size)
{
    const OpeningList *list = context;
    snprintf(text, size, "%zu of %" PRIu64 " openings", list->maker.ready.count, list->count);
}

Campaign opening_list_campaign(OpeningList *list)
{
    const OpeningRecipe *recipe = &list->maker.recipe;
    return (Campaign){
        .kind = "openings",
        .game = list->game,
        .settings = json_pack("{so si si si so sI sI}", "player", player_settings(&list->judge), "min-stones",
                              recipe->min_stones, "max-stones", recipe->max_stones, "margin", recipe->margin,
                              "exclude", json_sprintf("%016" PRIx64, list->maker.excluded_hash), "seed",
                              (json_int_t)list->maker.seed, "confirm", (json_int_t)recipe->confirm_nodes),
        .context = list,
        .plan = list_plan,
        .fold = list_fold,
        .decided = list_is_complete,
        .describe = list_describe,
    };
}

bool opening_list_write(const OpeningList *list, SourceFormat format, Buffer *out, Error *err)
{
    for (size_t i = 0; i < list->maker.ready.count; i++) {
        MoveList moves = candidate_moves(&list->maker.ready.items[i]);
        if (!line_write(out, format, &(SourceLine){ .game = list->game, .moves = &moves }, err))
            return false;
    }
    return true;
}
