#include "selfplay/campaign/campaign.h"

#include "base/machine.h"
#include "selfplay/campaign/driver.h"
#include "selfplay/campaign/identity.h"
#include "selfplay/campaign/open_round.h"
#include "selfplay/store/cursor.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/pack.h"

enum {
    MAX_PLAYS = 4, /* of one round; more than one only if results are lost as they are written */
    CLOCK_SLACK_MS = 1000,
};

static bool fold(Driver *driver, const JobResult *result, Error *err)
{
    const Campaign *campaign = driver->campaign;
    if (campaign->fold) {
        Job job;
        plan_job(driver->open.plan, result->job, &job);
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
    JobSet *done = &driver->open.done;
    job_set_reset(done, driver->position.next_job);
    Cursor cursor = cursor_over_round(&driver->session.index, driver->position.round,
                                      driver->position.next_job, done->end);
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    bool ok = true;
    while (ok && (status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT) {
        job_set_add(done, result.job);
        if (result.job == driver->position.next_job && !driver_is_decided(driver))
            ok = fold(driver, &result, err);
    }
    cursor_free(&cursor);
    return ok && status == CURSOR_END;
}

static bool catch_up(Driver *driver, Error *err)
{
    do {
        if (!driver_rescan(driver, err) || !fold_available(driver, err))
            return false;
    } while (driver->session.index.stale);
    return true;
}

static bool play(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    bool overlaps = driver->ahead.plan && session->options.shard.count == 0;
    return (!overlaps || run_session_find_done(session, &driver->ahead, err)) &&
           run_session_play(session, &driver->open, overlaps ? &driver->ahead : NULL, err);
}

/* Plays and folds until the round is complete or the driver has stopped. */
static bool complete_round(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    const Campaign *campaign = driver->campaign;
    for (int plays = 0; plays <= MAX_PLAYS; plays++) {
        if (!catch_up(driver, err))
            return false;
        if (driver->position.next_job >= driver->open.done.end)
            return true;
        if (driver_is_decided(driver))
            return driver_stop(driver, CAMPAIGN_DONE);
        if (run_session_must_stop(session, &driver->status))
            return driver_stop(driver, driver->status);
        if (driver->read_only)
            return driver_stop(driver, CAMPAIGN_WAITING);
        if (!driver_ensure_weights(driver, err))
            return false;
        if (session->options.step || job_set_missing(&driver->open.done, session->options.shard) == 0)
            return driver_stop(driver, CAMPAIGN_WAITING);
        if (campaign->describe)
            campaign->describe(campaign->context, session->detail, sizeof session->detail);
        if (!play(driver, err))
            return false;
    }
    return error_set(err, "results written to %s do not read back; check that disk",
                     session->journal.path.text);
}

/* While other shards are at work, each packs only what it wrote. */
static bool pack(Driver *driver, uint32_t live_round, Error *err)
{
    RunSession *session = &driver->session;
    const RunOptions *options = &session->options;
    bool own_only = options->shard.count > 0 && driver->stopped && driver->status == CAMPAIGN_WAITING;
    bool overlaps = options->step && driver->campaign->plan_ahead &&
                    (!driver->stopped || driver->status == CAMPAIGN_WAITING);
    return journal_close(&session->journal, err) && driver_rescan(driver, err) &&
           pack_folder(&session->index, options->folder, own_only ? session->journal.path.text : NULL,
                       overlaps ? live_round : UINT32_MAX, options->progress, err) &&
           driver_rescan(driver, err);
}

static bool end_round(Driver *driver, Error *err)
{
    const Campaign *campaign = driver->campaign;
    /* Packing comes first because it clears away damage, which the campaign's own reading would refuse. */
    if (pack_is_due(&driver->session.index) && !pack(driver, driver->position.round + 1, err))
        return false;
    if (campaign->end_round && !campaign->end_round(campaign->context, driver->open.plan, err))
        return false;
    if (campaign->single_round)
        return driver_stop(driver, CAMPAIGN_DONE);
    driver->position.round++;
    driver->position.first_job = driver->position.next_job;
    driver->unsaved = true;
    return clock_wall() < driver->save_due || driver_save(driver, err);
}

static bool forget_faults(Driver *driver, Error *err)
{
    RunSession *session = &driver->session;
    const RunOptions *options = &session->options;
    if (!driver->campaign->replays_faults || !options->retry_faults || driver->read_only)
        return true;
    return pack_without_faults(&session->index, options->folder, options->shard, options->progress, err) &&
           driver_rescan(driver, err);
}

static bool resume(Driver *driver, json_t *upgrade, Error *err)
{
    RunSession *session = &driver->session;
    const Campaign *campaign = driver->campaign;
    if (!driver_rescan(driver, err) || !folder_prepare(session->options.folder, &session->run, err))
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
    return run_session_end_play(session, err) &&
           (!driver->ahead.plan ||
            (driver_rescan(driver, err) && run_session_find_done(session, &driver->ahead, err))) &&
           save_clock(driver, err) && journal_close(&session->journal, err) && driver_save(driver, err) &&
           open_round_write(session, &driver->open, &driver->ahead, err) &&
           (driver->status == CAMPAIGN_INTERRUPTED || pack(driver, driver->position.round, err));
}

static CampaignReport report_of(const Driver *driver)
{
    return (CampaignReport){
        .status = driver->status,
        .round = driver->position.round,
        .round_jobs = plan_job_count(driver->open.plan),
        .jobs_missing = job_set_missing(&driver->open.done, (Shard){ 0 }),
        .jobs_missing_ahead = driver->ahead.plan ? job_set_missing(&driver->ahead.done, (Shard){ 0 }) : 0,
        .jobs_folded = driver->position.next_job,
        .jobs_played = driver->session.jobs_played,
        .elapsed_ms = run_session_elapsed_ms(&driver->session),
    };
}

static bool drive(Driver *driver, CampaignReport *report, Error *err)
{
    const Campaign *campaign = driver->campaign;
    while (!driver->stopped)
        if (!driver_open_round(driver, err) ||
            (!driver->stopped && !(driver_plan_ahead(driver, err) && complete_round(driver, err))) ||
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
    round_free(&driver.open);
    round_free(&driver.ahead);
    run_session_close(&driver.session);
    return ok || run_session_explain_failure(err);
}

bool campaign_run(const Campaign *campaign, const RunOptions *options, CampaignReport *report, Error *err)
{
    bool again = false;
    return run_once(campaign, options, report, &again, err) &&
           (!again || run_once(campaign, options, report, &again, err));
}
