#include "selfplay/campaign/open_round.h"

#include <string.h>

#include "base/sealed.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

static const char FILE_NAME[] = "run.plan";
static const SealedKind PLAN_FILE = {
    .magic = "TENGENPL", .name = "plan file", .version = 2, .max_size = 2 * PLAN_MAX_BYTES
};

bool open_round_write(const RunSession *session, const Plan *plan, const JobSet *done, Error *err)
{
    Buffer encoded = { 0 };
    plan_encode(plan, &encoded);
    Buffer out = { 0 };
    buffer_append_u64(&out, session->run.id);
    buffer_append_varint(&out, ENGINE_REVISION);
    buffer_append_u64(&out, plan_id(plan));
    buffer_append_varint(&out, (uint64_t)run_session_elapsed_ms(session));
    buffer_append_varint(&out, (uint64_t)session->options.budget_ms);
    buffer_append_varint(&out, session->expected_jobs);
    buffer_append_varint(&out, encoded.size);
    buffer_append(&out, encoded.data, encoded.size);
    buffer_append(&out, done->bits, job_set_bytes(done));
    Path path;
    bool ok = buffer_check(&encoded, err) && path_join(&path, session->options.folder, FILE_NAME, err) &&
              sealed_write(&PLAN_FILE, path.text, &out, err);
    buffer_free(&encoded);
    buffer_free(&out);
    return ok;
}

/* A session that knows only the open round. */
typedef struct {
    RunSession session;
    Plan *plan;
    JobSet done;
    int engine_revision; /* that wrote run.plan */
} RoundView;

static bool decode(RoundView *view, const Buffer *bytes, uint32_t version, Error *err)
{
    RunSession *session = &view->session;
    Reader in = reader_of(bytes->data, bytes->size);
    if (reader_u64(&in) != session->run.id)
        return error_set(err, "it is from another run");
    view->engine_revision =
        version > 1 ? (int)reader_varint_max(&in, INT32_MAX) : session->run.engine_revision;
    uint64_t id = version > 1 ? reader_u64(&in) : 0;
    run_session_resume_clock(session, (int64_t)reader_varint_max(&in, INT64_MAX / 2));
    session->options.budget_ms = (int64_t)reader_varint_max(&in, INT64_MAX);
    session->expected_jobs = reader_varint(&in);
    size_t size = reader_count(&in, 1);
    view->plan = plan_decode(reader_bytes(&in, size), size, err);
    if (!view->plan ||
        !job_set_create(&view->done, plan_first_job(view->plan), plan_job_count(view->plan), err))
        return false;
    plan_set_id(view->plan, id);
    const uint8_t *bits = reader_bytes(&in, job_set_bytes(&view->done));
    if (!reader_finished(&in))
        return error_set(err, "it ends in the wrong place");
    memcpy(view->done.bits, bits, job_set_bytes(&view->done));
    return true;
}

static bool read_plan_file(RoundView *view, Error *err)
{
    Path path;
    if (!path_join(&path, view->session.options.folder, FILE_NAME, err))
        return false;
    Buffer bytes = { 0 };
    uint32_t version = 0;
    Error problem;
    bool ok = sealed_read(&PLAN_FILE, path.text, &bytes, &version, &problem) &&
              (decode(view, &bytes, version, &problem) || error_context(&problem, "%s", path.text));
    buffer_free(&bytes);
    return ok || error_set(err, "%s; repeat the command that made the run, with --step, to write it",
                           problem.message);
}

/* Close the view even if this fails. */
static bool view_open(RoundView *view, const RunOptions *options, Error *err)
{
    RunInfo run;
    bool ok = folder_read_run(options->folder, &run, err);
    *view = (RoundView){ 0 };
    run_session_open(&view->session, options, run);
    return ok;
}

static void view_close(RoundView *view)
{
    job_set_free(&view->done);
    plan_destroy(view->plan);
    run_session_close(&view->session);
}

/* After the index has been scanned. */
static bool catch_up(RoundView *view, Error *err)
{
    RunSession *session = &view->session;
    if (session->index.elapsed_ms > session->earlier_ms)
        run_session_resume_clock(session, session->index.elapsed_ms);
    return run_session_find_done(session, view->plan, &view->done, err);
}

static bool may_hold(const void *shard, const char *name)
{
    return journal_may_hold(name, *(const Shard *)shard);
}

static bool play_shard(RoundView *view, CampaignReport *report, Error *err)
{
    RunSession *session = &view->session;
    const RunOptions *options = &session->options;
    if (view->engine_revision != ENGINE_REVISION)
        return error_set(
            err,
            "the round in %s was left by another version of Tengen (engine revision %d, and this is %d); "
            "repeat the command that made the run, with --step",
            options->folder, view->engine_revision, ENGINE_REVISION);
    if (!index_scan_journal(&session->index, options->folder, may_hold, &options->shard, err) ||
        !catch_up(view, err))
        return false;
    uint64_t missing = job_set_missing(&view->done, options->shard);
    if (missing > 0 && !run_session_must_stop(session, NULL) &&
        !(folder_prepare(options->folder, &session->run, err) &&
          run_session_play(session, view->plan, &view->done, err) &&
          run_session_save_clock(session, 1, err) && journal_close(&session->journal, err)))
        return false;
    run_session_note_played(session);
    *report = (CampaignReport){
        .status = CAMPAIGN_DONE,
        .round = plan_round(view->plan),
        .round_jobs = job_set_share(&view->done, options->shard),
        .jobs_missing = missing - session->jobs_played,
        .jobs_played = session->jobs_played,
        .elapsed_ms = run_session_elapsed_ms(session),
    };
    if (report->jobs_missing > 0)
        run_session_must_stop(session, &report->status);
    return true;
}

bool campaign_play_shard(const RunOptions *options, CampaignReport *report, Error *err)
{
    RoundView view;
    bool ok = view_open(&view, options, err) && read_plan_file(&view, err) && play_shard(&view, report, err);
    view_close(&view);
    return ok || run_session_explain_failure(err);
}

/* A command writes run.plan as it ends. While it plays, or after a kill, only its journal has the plan. */
static bool take_plan_from_journal(RoundView *view, Error *err)
{
    RunSession *session = &view->session;
    Index *index = &session->index;
    if (index->blocks.count == 0)
        return true;
    uint32_t round = index->blocks.items[index->blocks.count - 1].header.round;
    const IndexedBlock *stored = index_find_plan(index, round);
    if (!stored || index->files.items[stored->file].packed || stored->header.last_job < view->done.end)
        return true;
    Plan *plan = NULL;
    if (!index_read_plan(index, round, &plan, err))
        return false;
    if (!plan)
        return true;
    plan_destroy(view->plan);
    job_set_free(&view->done);
    view->plan = plan;
    session->options.budget_ms = 0; /* the limits in run.plan were an earlier command's */
    session->expected_jobs = 0;
    return job_set_create(&view->done, plan_first_job(plan), plan_job_count(plan), err);
}

static bool find_open_round(RoundView *view, Error *err)
{
    Error problem;
    if (!read_plan_file(view, &problem)) {
        plan_destroy(view->plan);
        view->plan = NULL;
        job_set_free(&view->done);
    }
    return index_scan_folder(&view->session.index, view->session.options.folder, err) &&
           take_plan_from_journal(view, err) && (view->plan || error_set(err, "%s", problem.message));
}

bool campaign_open_round(const char *folder, OpenRound *round, int shard_count, uint64_t *missing, Error *err)
{
    RoundView view;
    RunOptions options = { .folder = folder, .threads = 1 };
    bool ok = view_open(&view, &options, err) && find_open_round(&view, err) && catch_up(&view, err);
    if (ok)
        *round = (OpenRound){
            .round = plan_round(view.plan),
            .first_job = view.done.first,
            .jobs = plan_job_count(view.plan),
            .jobs_done = plan_job_count(view.plan) - job_set_missing(&view.done, options.shard),
            .expected_jobs = view.session.expected_jobs,
            .elapsed_ms = view.session.earlier_ms,
            .budget_ms = view.session.options.budget_ms,
        };
    for (int i = 0; ok && i < shard_count; i++)
        missing[i] = job_set_missing(&view.done, (Shard){ .index = i, .count = shard_count });
    view_close(&view);
    return ok;
}
