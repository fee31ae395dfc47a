#include "selfplay/campaign/open_round.h"

#include <glib.h>
#include <string.h>

#include "base/sealed.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

static const char FILE_NAME[] = "run.plan";
static const SealedKind PLAN_FILE = {
    .magic = "TENGENPL", .name = "plan file", .version = 3, .max_size = 4 * PLAN_MAX_BYTES
};

static void append_round(Buffer *out, const Round *round)
{
    Buffer encoded = { 0 };
    plan_encode(round->plan, &encoded);
    buffer_append_varint(out, encoded.size);
    buffer_append(out, encoded.data, encoded.size);
    buffer_append(out, round->done.bits, job_set_bytes(&round->done));
    out->failed |= encoded.failed;
    buffer_free(&encoded);
}

bool open_round_write(const RunSession *session, const Round *open, const Round *ahead, Error *err)
{
    Buffer out = { 0 };
    buffer_append_u64(&out, session->run.id);
    buffer_append_varint(&out, ENGINE_REVISION);
    buffer_append_u64(&out, plan_id(open->plan));
    buffer_append_varint(&out, (uint64_t)run_session_elapsed_ms(session));
    buffer_append_varint(&out, (uint64_t)session->options.budget_ms);
    buffer_append_varint(&out, session->expected_jobs);
    append_round(&out, open);
    if (ahead->plan) {
        buffer_append_u64(&out, plan_id(ahead->plan));
        append_round(&out, ahead);
    }
    Path path;
    bool ok = path_join(&path, session->options.folder, FILE_NAME, err) &&
              sealed_write(&PLAN_FILE, path.text, &out, err);
    buffer_free(&out);
    return ok;
}

/* A session that knows only the open round. */
typedef struct {
    RunSession session;
    Round open, ahead;
    bool from_journal;   /* the open one is */
    int engine_revision; /* that wrote run.plan */
} RoundView;

static bool read_round(Reader *in, uint64_t id, Round *round, Error *err)
{
    size_t size = reader_count(in, 1);
    Plan *plan = plan_decode(reader_bytes(in, size), size, err);
    if (!plan || !round_set_plan(round, plan, err))
        return false;
    plan_set_id(plan, id);
    const uint8_t *bits = reader_bytes(in, job_set_bytes(&round->done));
    if (!in->failed)
        memcpy(round->done.bits, bits, job_set_bytes(&round->done));
    return true;
}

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
    return read_round(&in, id, &view->open, err) &&
           (version < 3 || reader_left(&in) == 0 || read_round(&in, reader_u64(&in), &view->ahead, err)) &&
           (reader_finished(&in) || error_set(err, "it ends in the wrong place"));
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
    round_free(&view->open);
    round_free(&view->ahead);
    run_session_close(&view->session);
}

/* After the index has been scanned. */
static bool catch_up(RoundView *view, Round *round, Error *err)
{
    RunSession *session = &view->session;
    if (session->index.elapsed_ms > session->earlier_ms)
        run_session_resume_clock(session, session->index.elapsed_ms);
    return run_session_find_done(session, round, err);
}

static bool may_hold(const void *shard, const char *name)
{
    return journal_may_hold(name, *(const Shard *)shard);
}

static bool play_shard(RoundView *view, Round *round, CampaignReport *report, Error *err)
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
        !catch_up(view, round, err))
        return false;
    uint64_t missing = job_set_missing(&round->done, options->shard);
    if (missing > 0 && !run_session_must_stop(session, NULL) &&
        !(folder_prepare(options->folder, &session->run, err) &&
          run_session_play(session, round, NULL, err) && run_session_save_clock(session, 1, err) &&
          journal_close(&session->journal, err)))
        return false;
    run_session_note_played(session);
    *report = (CampaignReport){
        .status = CAMPAIGN_DONE,
        .round = plan_round(round->plan),
        .round_jobs = job_set_share(&round->done, options->shard),
        .jobs_missing = missing - session->jobs_played,
        .jobs_played = session->jobs_played,
        .elapsed_ms = run_session_elapsed_ms(session),
    };
    if (report->jobs_missing > 0)
        run_session_must_stop(session, &report->status);
    return true;
}

static bool play_numbered(RoundView *view, int number, CampaignReport *report, Error *err)
{
    int64_t lead = number == OPEN_ROUND ? 0 : (int64_t)number - plan_round(view->open.plan);
    if (lead < 0) {
        *report = (CampaignReport){ .status = CAMPAIGN_DONE, .round = (uint32_t)number };
        return true;
    }
    if (lead > (view->ahead.plan != NULL))
        return error_set(err, "round %d is not planned yet in %s; the open round is %u", number,
                         view->session.options.folder, plan_round(view->open.plan));
    return play_shard(view, lead ? &view->ahead : &view->open, report, err);
}

bool campaign_play_shard(const RunOptions *options, int round, CampaignReport *report, Error *err)
{
    RoundView view;
    bool ok = view_open(&view, options, err) && read_plan_file(&view, err) &&
              play_numbered(&view, round, report, err);
    view_close(&view);
    return ok || run_session_explain_failure(err);
}

/* A command writes run.plan as it ends. While it plays, or after a kill, only its journal has the plan. */
static bool take_plan_from_journal(RoundView *view, uint32_t round, Error *err)
{
    RunSession *session = &view->session;
    Index *index = &session->index;
    const IndexedBlock *stored = index_find_plan(index, round);
    if (!stored || index->files.items[stored->file].packed ||
        stored->header.last_job < MAX(view->open.done.end, view->ahead.done.end))
        return true;
    Plan *plan = NULL;
    if (!index_read_plan(index, round, &plan, err))
        return false;
    if (!plan)
        return true;
    session->options.budget_ms = 0; /* the limits in run.plan were an earlier command's */
    session->expected_jobs = 0;
    view->from_journal = true;
    return round_set_plan(&view->open, plan, err) && catch_up(view, &view->open, err);
}

/* The last round planned may be the one ahead. */
static bool search_journal(RoundView *view, Error *err)
{
    const Index *index = &view->session.index;
    if (index->blocks.count == 0)
        return true;
    uint32_t last = index->blocks.items[index->blocks.count - 1].header.round;
    return (last == 0 || take_plan_from_journal(view, last - 1, err)) &&
           ((view->from_journal && job_set_missing(&view->open.done, (Shard){ 0 }) > 0) ||
            take_plan_from_journal(view, last, err));
}

static bool find_open_round(RoundView *view, Error *err)
{
    Error problem;
    if (!read_plan_file(view, &problem)) {
        round_free(&view->open);
        round_free(&view->ahead);
    }
    return index_scan_folder(&view->session.index, view->session.options.folder, err) &&
           search_journal(view, err) && (view->open.plan || error_set(err, "%s", problem.message)) &&
           (view->from_journal || catch_up(view, &view->open, err));
}

bool campaign_open_round(const char *folder, OpenRound *round, int shard_count, uint64_t *missing, Error *err)
{
    RoundView view;
    RunOptions options = { .folder = folder, .threads = 1 };
    bool ok = view_open(&view, &options, err) && find_open_round(&view, err);
    const Round *open = &view.open;
    if (ok)
        *round = (OpenRound){
            .round = plan_round(open->plan),
            .first_job = open->done.first,
            .jobs = plan_job_count(open->plan),
            .jobs_done = plan_job_count(open->plan) - job_set_missing(&open->done, options.shard),
            .expected_jobs = view.session.expected_jobs,
            .elapsed_ms = view.session.earlier_ms,
            .budget_ms = view.session.options.budget_ms,
        };
    for (int i = 0; ok && i < shard_count; i++)
        missing[i] = job_set_missing(&open->done, (Shard){ .index = i, .count = shard_count });
    view_close(&view);
    return ok;
}
