#include "selfplay/campaign/open_round.h"

#include <string.h>

#include "base/sealed.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

static const char FILE_NAME[] = "run.plan";
static const SealedKind PLAN_FILE = {
    .magic = "TENGENPL", .name = "plan file", .version = 1, .max_size = 2 * PLAN_MAX_BYTES
};

bool open_round_write(const Session *session, const Plan *plan, const JobSet *done, Error *err)
{
    Buffer encoded = { 0 };
    plan_encode(plan, &encoded);
    Buffer out = { 0 };
    buffer_append_u64(&out, session->run.id);
    buffer_append_varint(&out, (uint64_t)session_elapsed_ms(session));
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
    Session session;
    Plan *plan;
    JobSet done;
} Visit;

static bool decode(Visit *visit, const Buffer *bytes, Error *err)
{
    Session *session = &visit->session;
    Reader in = reader_of(bytes->data, bytes->size);
    if (reader_u64(&in) != session->run.id)
        return error_set(err, "it is from another run");
    session_resume_clock(session, (int64_t)reader_varint_max(&in, INT64_MAX / 2));
    session->options.budget_ms = (int64_t)reader_varint_max(&in, INT64_MAX);
    session->expected_jobs = reader_varint(&in);
    size_t size = reader_count(&in, 1);
    visit->plan = plan_decode(reader_bytes(&in, size), size, err);
    if (!visit->plan ||
        !job_set_create(&visit->done, plan_first_job(visit->plan), plan_job_count(visit->plan), err))
        return false;
    const uint8_t *bits = reader_bytes(&in, job_set_bytes(&visit->done));
    if (!reader_finished(&in))
        return error_set(err, "it ends in the wrong place");
    memcpy(visit->done.bits, bits, job_set_bytes(&visit->done));
    return true;
}

static bool read_plan_file(Visit *visit, Error *err)
{
    Path path;
    if (!path_join(&path, visit->session.options.folder, FILE_NAME, err))
        return false;
    Buffer bytes = { 0 };
    Error problem;
    bool ok = sealed_read(&PLAN_FILE, path.text, &bytes, NULL, &problem) &&
              (decode(visit, &bytes, &problem) || error_context(&problem, "%s", path.text));
    buffer_free(&bytes);
    return ok || error_set(err, "%s; repeat the command that made the run, with --step, to write it",
                           problem.message);
}

/* End the visit even if this fails. */
static bool visit_begin(Visit *visit, const RunOptions *options, Error *err)
{
    RunInfo run;
    bool ok = folder_read_run(options->folder, &run, err);
    *visit = (Visit){ 0 };
    return session_open(&visit->session, options, run, ok ? err : NULL) && ok;
}

static void visit_end(Visit *visit)
{
    job_set_free(&visit->done);
    plan_destroy(visit->plan);
    session_close(&visit->session);
}

/* After the index has been scanned. */
static bool catch_up(Visit *visit, Error *err)
{
    Session *session = &visit->session;
    if (session->index.elapsed_ms > session->earlier_ms)
        session_resume_clock(session, session->index.elapsed_ms);
    return session_find_done(session, visit->plan, &visit->done, err);
}

static bool may_hold(const void *shard, const char *name)
{
    return journal_may_hold(name, *(const Shard *)shard);
}

static bool play_shard(Visit *visit, CampaignReport *report, Error *err)
{
    Session *session = &visit->session;
    const RunOptions *options = &session->options;
    if (session->run.engine_revision != ENGINE_REVISION)
        return error_set(
            err, "the run in %s is for another version of Tengen (engine revision %d, and this is %d)",
            options->folder, session->run.engine_revision, ENGINE_REVISION);
    if (!index_scan_journal(&session->index, options->folder, may_hold, &options->shard, err) ||
        !catch_up(visit, err))
        return false;
    uint64_t missing = job_set_missing(&visit->done, options->shard);
    if (missing > 0 && !session_must_stop(session, NULL) &&
        !(folder_prepare(options->folder, &session->run, err) &&
          session_play(session, visit->plan, &visit->done, err) && session_save_clock(session, 1, err) &&
          journal_close(&session->journal, err)))
        return false;
    session_note_played(session);
    *report = (CampaignReport){
        .status = CAMPAIGN_DONE,
        .round = plan_round(visit->plan),
        .round_jobs = job_set_share(&visit->done, options->shard),
        .jobs_missing = missing - session->jobs_played,
        .jobs_played = session->jobs_played,
        .elapsed_ms = session_elapsed_ms(session),
    };
    if (report->jobs_missing > 0)
        session_must_stop(session, &report->status);
    return true;
}

bool campaign_play_shard(const RunOptions *options, CampaignReport *report, Error *err)
{
    Visit visit;
    bool ok =
        visit_begin(&visit, options, err) && read_plan_file(&visit, err) && play_shard(&visit, report, err);
    visit_end(&visit);
    return ok || session_explain_failure(err);
}

/* A command writes run.plan as it ends. While it plays, or after a kill, only its journal has the plan. */
static bool take_plan_from_journal(Visit *visit, Error *err)
{
    Session *session = &visit->session;
    Index *index = &session->index;
    if (index->blocks.count == 0)
        return true;
    uint32_t round = index->blocks.items[index->blocks.count - 1].header.round;
    const IndexedBlock *stored = index_find_plan(index, round);
    if (!stored || index->files.items[stored->file].packed || stored->header.last_job < visit->done.end)
        return true;
    Plan *plan = NULL;
    if (!index_read_plan(index, round, &plan, err))
        return false;
    if (!plan)
        return true;
    plan_destroy(visit->plan);
    job_set_free(&visit->done);
    visit->plan = plan;
    session->options.budget_ms = 0; /* the limits in run.plan were an earlier command's */
    session->expected_jobs = 0;
    return job_set_create(&visit->done, plan_first_job(plan), plan_job_count(plan), err);
}

static bool find_open_round(Visit *visit, Error *err)
{
    Error problem;
    if (!read_plan_file(visit, &problem)) {
        plan_destroy(visit->plan);
        visit->plan = NULL;
        job_set_free(&visit->done);
    }
    return index_scan_folder(&visit->session.index, visit->session.options.folder, err) &&
           take_plan_from_journal(visit, err) && (visit->plan || error_set(err, "%s", problem.message));
}

bool campaign_open_round(const char *folder, OpenRound *round, int shard_count, uint64_t *missing, Error *err)
{
    Visit visit;
    RunOptions options = { .folder = folder, .threads = 1 };
    bool ok = visit_begin(&visit, &options, err) && find_open_round(&visit, err) && catch_up(&visit, err);
    if (ok)
        *round = (OpenRound){
            .round = plan_round(visit.plan),
            .first_job = visit.done.first,
            .jobs = plan_job_count(visit.plan),
            .jobs_done = plan_job_count(visit.plan) - job_set_missing(&visit.done, options.shard),
            .expected_jobs = visit.session.expected_jobs,
            .elapsed_ms = visit.session.earlier_ms,
            .budget_ms = visit.session.options.budget_ms,
        };
    for (int i = 0; ok && i < shard_count; i++)
        missing[i] = job_set_missing(&visit.done, (Shard){ .index = i, .count = shard_count });
    visit_end(&visit);
    return ok;
}
