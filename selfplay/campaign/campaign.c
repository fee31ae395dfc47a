#include "selfplay/campaign/campaign.h"

#include <inttypes.h>

#include "base/machine.h"
#include "selfplay/campaign/checkpoint.h"
#include "selfplay/campaign/identity.h"
#include "selfplay/campaign/open_round.h"
#include "selfplay/store/cursor.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/pack.h"

enum {
    SAVE_MIN_SECONDS = 5,
    SAVE_COST_RATIO = 50, /* saving the state takes at most one part in this many of the time */
    MAX_PLAYS = 4,        /* of one round; more than one only if results are lost as they are written */
    CLOCK_SLACK_MS = 1000,
};

typedef struct {
    const Campaign *campaign;
    RunSession session;
    Checkpoint checkpoint;
    FoldPosition position;
    Plan *plan; /* of the open round */
    JobSet done;
    bool stopped;
    CampaignStatus status; /* why */
    bool unsaved;
    double save_due;
    bool claimed;   /* the folder holds this run */
    bool read_only; /* an earlier engine's run that this one may not add to */
} Driver;

static bool stop(Driver *driver, CampaignStatus status)
{
    driver->stopped = true;
    driver->status = status;
    return true;
}

static bool rescan(Driver *driver, Error *err)
{
    return index_scan_folder(&driver->session.index, driver->session.options.folder, err);
}

static bool is_decided(const Driver *driver)
{
    return driver->campaign->decided && driver->campaign->decided(driver->campaign->context);
}

static Plan *empty_plan(const Driver *driver)
{
    return plan_create(driver->campaign->game, driver->position.round, driver->position.first_job);
}

static bool store_weights(const Driver *driver, const Plan *plan, bool replace, Error *err)
{
    for (int i = 0; i < plan_player_count(plan); i++) {
        const Player *player = plan_player(plan, i);
        if (i > 0 && player->weights_id == plan_player(plan, i - 1)->weights_id)
            continue;
        Path path;
        if (!folder_weights_path(&path, driver->session.options.folder, player->weights_id, err) ||
            (player->weights && (replace || !path_exists(path.text)) &&
             !weights_save(player->weights, path.text, err)))
            return false;
    }
    return true;
}

static bool ask_for_plan(const Driver *driver, Plan *plan, Error *err)
{
    return driver->campaign->plan(driver->campaign->context, plan, err) &&
           checkpoint_check(&driver->checkpoint, err) && plan_check(plan, err);
}

/* The planner has the originals of any weights whose copies are damaged. */
static bool ensure_weights(Driver *driver, Error *err)
{
    Runner *runner = driver->session.runner;
    if (runner_load_weights(runner, driver->plan, NULL))
        return true;
    Plan *scratch = empty_plan(driver);
    bool ok = ask_for_plan(driver, scratch, err) && store_weights(driver, scratch, true, err);
    plan_destroy(scratch);
    return ok && runner_load_weights(runner, driver->plan, err);
}

/* A plan made again, after its stored copy was lost, must be the one that the results came from. */
static bool check_against_results(const Driver *driver, Error *err)
{
    const Index *index = &driver->session.index;
    size_t at = index_find_round(index, driver->position.round);
    if (at == index->blocks.count || plan_job_count(driver->plan) == 0)
        return true;
    const IndexedBlock *block = &index->blocks.items[at];
    if (plan_first_job(driver->plan) == driver->position.first_job &&
        (block->header.round != driver->position.round || block->header.plan_id == plan_id(driver->plan)))
        return true;
    return error_set(err,
                     "%s holds round %" PRIu32
                     " of a plan that this command does not make; to recover, repeat "
                     "the command with the limits that it first had, or delete that file and the later ones",
                     index->files.items[block->file].path, block->header.round);
}

/* A run of one round is extended by this engine's players, under the id that its results already have. */
static void continue_single_round(const Driver *driver)
{
    const RunSession *session = &driver->session;
    if (driver->campaign->single_round && session->run.upgrades && session->index.blocks.count > 0)
        plan_set_id(driver->plan, session->index.blocks.items[0].header.plan_id);
}

static bool store_plan(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    const IndexedBlock *stored = index_find_plan(&session->index, driver->position.round);
    uint64_t count = plan_job_count(driver->plan);
    if (count == 0 || driver->read_only)
        return true;
    return store_weights(driver, driver->plan, false, err) &&
           ((stored && stored->header.last_job >= driver->position.first_job + count - 1) ||
            journal_write_plan(&session->journal, driver->plan, run_session_elapsed_ms(session), err));
}

static bool read_stored_plan(Driver *driver, Error *err)
{
    Index *index = &driver->session.index;
    do {
        if (!rescan(driver, err) || !index_read_plan(index, driver->position.round, &driver->plan, err))
            return false;
    } while (!driver->plan && index->stale);
    return true;
}

/* Sets the open round's plan, which has no jobs if the campaign stops here. */
static bool open_round(Driver *driver, Error *err)
{
    const Campaign *campaign = driver->campaign;
    plan_destroy(driver->plan);
    driver->plan = NULL;
    job_set_free(&driver->done);
    if (!campaign->single_round && !read_stored_plan(driver, err))
        return false;
    bool is_new = !driver->plan;
    if (is_new)
        driver->plan = empty_plan(driver);
    continue_single_round(driver);
    if (is_decided(driver))
        stop(driver, CAMPAIGN_DONE);
    else if (is_new && !campaign->single_round)
        driver->stopped = run_session_must_stop(&driver->session, &driver->status);
    if (!driver->stopped && ((is_new && !ask_for_plan(driver, driver->plan, err)) ||
                             !check_against_results(driver, err) || (is_new && !store_plan(driver, err))))
        return false;
    if (!driver->stopped && plan_job_count(driver->plan) == 0)
        stop(driver, CAMPAIGN_DONE);
    return job_set_create(&driver->done, driver->position.first_job, plan_job_count(driver->plan), err);
}

static bool fold(Driver *driver, const JobResult *result, Error *err)
{
    const Campaign *campaign = driver->campaign;
    if (campaign->fold) {
        Job job;
        plan_job(driver->plan, result->job, &job);
        if (!campaign->fold(campaign->context, &job, result, err))
            return false;
    }
    driver->position.next_job++;
    driver->unsaved = true;
    return true;
}

/* Folds as far as the results run without a gap, and notes those beyond it. */
static bool fold_available(Driver *driver, Error *err)
{
    JobSet *done = &driver->done;
    job_set_reset(done, driver->position.next_job);
    Cursor cursor = cursor_over_round(&driver->session.index, driver->position.round,
                                      driver->position.next_job, done->end);
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    bool ok = true;
    while (ok && (status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT) {
        job_set_add(done, result.job);
        if (result.job == driver->position.next_job && !is_decided(driver))
            ok = fold(driver, &result, err);
    }
    cursor_free(&cursor);
    return ok && status == CURSOR_END;
}

static bool catch_up(Driver *driver, Error *err)
{
    do {
        if (!rescan(driver, err) || !fold_available(driver, err))
            return false;
    } while (driver->session.index.stale);
    return true;
}

/* Plays and folds until the round is complete or the driver has stopped. */
static bool complete_round(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    const Campaign *campaign = driver->campaign;
    for (int plays = 0; plays <= MAX_PLAYS; plays++) {
        if (!catch_up(driver, err))
            return false;
        if (driver->position.next_job >= driver->done.end)
            return true;
        if (is_decided(driver))
            return stop(driver, CAMPAIGN_DONE);
        if (run_session_must_stop(session, &driver->status))
            return stop(driver, driver->status);
        if (driver->read_only)
            return stop(driver, CAMPAIGN_WAITING);
        if (!ensure_weights(driver, err))
            return false;
        if (session->options.step || job_set_missing(&driver->done, session->options.shard) == 0)
            return stop(driver, CAMPAIGN_WAITING);
        if (campaign->describe)
            campaign->describe(campaign->context, session->detail, sizeof session->detail);
        if (!run_session_play(session, driver->plan, &driver->done, err))
            return false;
    }
    return error_set(err, "results written to %s do not read back; check that disk",
                     session->journal.path.text);
}

static bool save(Driver *driver, Error *err)
{
    if (!driver->unsaved)
        return true;
    double before = clock_wall();
    if (!checkpoint_save(&driver->checkpoint, driver->position, err))
        return false;
    double after = clock_wall();
    driver->save_due = after + SAVE_MIN_SECONDS + SAVE_COST_RATIO * (after - before);
    driver->unsaved = false;
    return true;
}

/* While other shards are at work, each packs only what it wrote. */
static bool pack(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    const RunOptions *options = &session->options;
    bool own_only = options->shard.count > 0 && driver->stopped && driver->status == CAMPAIGN_WAITING;
    return journal_close(&session->journal, err) && rescan(driver, err) &&
           pack_folder(&session->index, options->folder, own_only ? session->journal.path.text : NULL,
                       options->progress, err) &&
           rescan(driver, err);
}

static bool end_round(Driver *driver, Error *err)
{
    const Campaign *campaign = driver->campaign;
    /* Packing comes first because it clears away damage, which the campaign's own reading would refuse. */
    if (pack_is_due(&driver->session.index) && !pack(driver, err))
        return false;
    if (campaign->end_round && !campaign->end_round(campaign->context, driver->plan, err))
        return false;
    if (campaign->single_round)
        return stop(driver, CAMPAIGN_DONE);
    driver->position.round++;
    driver->position.first_job = driver->position.next_job;
    driver->unsaved = true;
    return clock_wall() < driver->save_due || save(driver, err);
}

static bool forget_faults(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    const RunOptions *options = &session->options;
    if (!driver->campaign->replays_faults || !options->retry_faults || driver->read_only)
        return true;
    return pack_without_faults(&session->index, options->folder, options->shard, options->progress, err) &&
           rescan(driver, err);
}

static bool resume(Driver *driver, json_t *upgrade, Error *err)
{
    RunSession *session = &driver->session;
    const Campaign *campaign = driver->campaign;
    if (!rescan(driver, err) || !folder_prepare(session->options.folder, &session->run, err))
        return false;
    driver->claimed = true;
    driver->read_only = upgrade && campaign->restart;
    if ((upgrade && !driver->read_only && !run_record_upgrade(session, upgrade, err)) ||
        (campaign->open && !campaign->open(campaign->context, &session->run, err)) ||
        !forget_faults(driver, err))
        return false;
    run_session_resume_clock(session, session->index.elapsed_ms);
    session->expected_jobs = driver->campaign->expected_jobs;
    driver->save_due = clock_wall() + SAVE_MIN_SECONDS;
    return checkpoint_open(&driver->checkpoint, session, driver->campaign, &driver->position, err);
}

/* A command that only confirms a finished run leaves its clock, and so its files, alone. */
static bool save_clock(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    if (driver->status == CAMPAIGN_OUT_OF_TIME && session->written_ms < session->options.budget_ms)
        return run_session_save_clock(session, 0, err);
    return session->jobs_played == 0 || run_session_save_clock(session, CLOCK_SLACK_MS, err);
}

static bool wind_up(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    return save_clock(driver, err) && journal_close(&session->journal, err) && save(driver, err) &&
           open_round_write(session, driver->plan, &driver->done, err) &&
           (driver->status == CAMPAIGN_INTERRUPTED || pack(driver, err));
}

static CampaignReport report_of(const Driver *driver)
{
    return (CampaignReport){
        .status = driver->status,
        .round = driver->position.round,
        .round_jobs = plan_job_count(driver->plan),
        .jobs_missing = job_set_missing(&driver->done, (Shard){ 0 }),
        .jobs_folded = driver->position.next_job,
        .jobs_played = driver->session.jobs_played,
        .elapsed_ms = run_session_elapsed_ms(&driver->session),
    };
}

static bool drive(Driver *driver, CampaignReport *report, Error *err)
{
    const Campaign *campaign = driver->campaign;
    while (!driver->stopped)
        if (!open_round(driver, err) || (!driver->stopped && !complete_round(driver, err)) ||
            (!driver->stopped && !end_round(driver, err)))
            return false;
    if (!driver->read_only && !wind_up(driver, err))
        return false;
    run_session_note_played(&driver->session);
    *report = report_of(driver);
    bool finished = report->status == CAMPAIGN_DONE || report->status == CAMPAIGN_OUT_OF_TIME;
    if (!finished || !campaign->finish)
        return true;
    checkpoint_scan(&driver->checkpoint);
    return checkpoint_check(&driver->checkpoint, err) && campaign->finish(campaign->context, report, err);
}

static bool set_aside(const Driver *driver, Error *err)
{
    const RunSession *session = &driver->session;
    Path aside;
    if (!folder_set_run_aside(session->options.folder, &session->run, &aside, err))
        return false;
    progress_note(
        session->options.progress,
        "%s was begun by an earlier version of Tengen, which plays differently, so the count starts again; "
        "the earlier games are in %s",
        session->options.folder, aside.text);
    driver->campaign->restart(driver->campaign->context);
    return true;
}

static bool run_once(const Campaign *campaign, const RunOptions *options, CampaignReport *report, bool *again,
                     Error *err)
{
    RunIdentity identity;
    if (!run_identify(campaign, options, &identity, err))
        return false;
    Driver driver = { .campaign = campaign };
    run_session_open(&driver.session, options, identity.run);
    bool ok = resume(&driver, identity.upgrade, err) && drive(&driver, report, err);
    ok = checkpoint_check(&driver.checkpoint, err) && ok;
    checkpoint_close(&driver.checkpoint);
    *again = ok && driver.read_only && report->status == CAMPAIGN_WAITING;
    ok = ok && (!*again || set_aside(&driver, err));
    /* A run that never began, as with a mistyped engine, must not refuse the corrected command. */
    if (!ok && identity.is_new && driver.claimed && driver.session.jobs_played == 0)
        folder_forget_run(options->folder, driver.session.journal.path.text);
    json_decref(identity.upgrade);
    job_set_free(&driver.done);
    plan_destroy(driver.plan);
    run_session_close(&driver.session);
    return ok || run_session_explain_failure(err);
}

bool campaign_run(const Campaign *campaign, const RunOptions *options, CampaignReport *report, Error *err)
{
    bool again = false;
    return run_once(campaign, options, report, &again, err) &&
           (!again || run_once(campaign, options, report, &again, err));
}
