#include "selfplay/campaign/identity.h"

#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"
#include "selfplay/store/upgrade.h"

static RunInfo wanted_run(const Campaign *campaign, int memory_mib)
{
    json_t *settings = json_copy(campaign->settings);
    json_object_set_new(settings, RUN_MEMORY_KEY, json_integer(memory_mib));
    RunInfo run = run_info_create(campaign->kind, campaign->game, settings);
    json_decref(settings);
    return run;
}

bool run_identify(const Campaign *campaign, const RunOptions *options, RunIdentity *identity, Error *err)
{
    *identity = (RunIdentity){ .is_new = !results_is_run_folder(options->folder) };
    if (!json_is_object(campaign->settings))
        return error_set(err, "cannot record the settings: out of memory, or a name is not UTF-8");
    if (identity->is_new) {
        identity->run = wanted_run(campaign, options->memory_mib ? options->memory_mib : DEFAULT_MEMORY_MIB);
        return true;
    }
    if (!folder_read_run(options->folder, &identity->run, err))
        return false;
    RunInfo wanted =
        wanted_run(campaign, options->memory_mib ? options->memory_mib : run_info_memory_mib(&identity->run));
    bool upgrade = false;
    Error difference;
    bool ok = upgrade_check(options->folder, &identity->run, &wanted, campaign->engine_settings, &upgrade,
                            &difference);
    if (!ok)
        run_info_free(&identity->run);
    else if (upgrade)
        identity->upgrade = json_incref(wanted.settings);
    run_info_free(&wanted);
    return ok || folder_refuse_run(options->folder, &difference, err);
}

bool campaign_claim(const Campaign *campaign, const RunOptions *options, Error *err)
{
    RunIdentity identity;
    bool ok = run_identify(campaign, options, &identity, err) &&
              folder_prepare(options->folder, &identity.run, err);
    run_info_free(&identity.run);
    json_decref(identity.upgrade);
    return ok;
}

bool run_record_upgrade(RunSession *session, json_t *settings, Error *err)
{
    RunEra era = { .engine_revision = ENGINE_REVISION, .settings = settings };
    for (size_t i = 0; i < session->index.blocks.count; i++) {
        const BlockHeader *block = &session->index.blocks.items[i].header;
        era.first_round = block->round + 1;
        if (block->kind == BLOCK_RESULTS && block->last_job >= era.first_job)
            era.first_job = block->last_job + 1;
    }
    run_add_era(&session->run, era);
    if (!folder_update_run(session->options.folder, &session->run, err))
        return false;
    progress_note(
        session->options.progress,
        "%s was begun by an earlier version of Tengen; it keeps what it has and goes on with this one, "
        "so it will not repeat exactly",
        session->options.folder);
    return true;
}
