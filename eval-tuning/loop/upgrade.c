/* Continues a loop that an earlier engine began. */
#include "eval-tuning/loop/loop.h"

#include <stdlib.h>

#include "selfplay/store/folder.h"

bool loop_open_run(void *context, const RunInfo *run, Error *err)
{
    Loop *loop = context;
    loop->run = run;
    loop->era = run_latest_era(run);
    const char *from = json_string_value(json_object_get(run->settings, "from"));
    if (!run->upgrades || !from || run_era_of_round(run, 0).settings != run->settings)
        return true;
    uint64_t start_id = strtoull(from, NULL, 16);
    loop->own_start = folder_load_weights(loop->settings.folder, start_id, true, err);
    if (!loop->own_start)
        return false;
    loop->settings.start = loop->own_start;
    loop_set_seed(loop, start_id);
    loop->era = run_era_of_round(run, 0);
    spsa_start_from(&loop->spsa, json_object_get(run->settings, "spsa"), false);
    loop->best_values = loop->spsa.now;
    weights_destroy(loop->best);
    loop->best = weights_copy(loop->own_start, err);
    return loop->best != NULL;
}

/* A new engine's SPSA counts from nothing. Parameters that it still has keep the values reached. */
void loop_enter_round(Loop *loop, uint32_t round)
{
    RunEra era = loop->run->upgrades ? run_era_of_round(loop->run, round) : loop->era;
    if (era.settings == loop->era.settings)
        return;
    loop->era = era;
    spsa_start_from(&loop->spsa, json_object_get(era.settings, "spsa"), true);
    loop->best_values = loop->spsa.now;
}

/* This engine may hash the same weights differently, or lack parameters that SPSA set. The folder's copy is
 * what was tested. */
bool loop_identify_candidate(Loop *loop, uint64_t id, Error *err)
{
    if (id == loop->tested_id)
        return true;
    if (!loop->run->upgrades)
        return error_set(err, "%s: the weights of generation %zu are not the ones that were tested",
                         loop->settings.folder, loop->finished.count + 1);
    Weights *tested = folder_load_weights(loop->settings.folder, id, true, err);
    if (!tested)
        return false;
    weights_destroy(loop->candidate);
    loop->candidate = tested;
    loop->tested_id = id;
    loop->current.weights_id = weights_id(tested);
    return true;
}
