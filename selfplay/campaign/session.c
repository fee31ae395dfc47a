#include "selfplay/campaign/session.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/format.h"
#include "base/machine.h"
#include "base/text.h"
#include "selfplay/store/cursor.h"
#include "selfplay/store/run_info.h"

enum { FLUSH_MS = 1000, FLUSH_COUNT = 512, IDLE_CLOCK_MS = 10000 };

bool session_open(Session *session, const RunOptions *options, RunInfo run, Error *err)
{
    *session = (Session){ .options = *options, .run = run, .started = clock_wall() };
    session->index.run = &session->run;
    journal_init(&session->journal, options->folder, &session->run, options->shard);
    int threads = options->threads > 0 ? options->threads : machine_cpu_count();
    session->runner = runner_create(options->folder, threads, options->progress);
    return session->runner || error_out_of_memory(err);
}

void session_close(Session *session)
{
    runner_destroy(session->runner);
    journal_free(&session->journal);
    index_free(&session->index);
    run_info_free(&session->run);
}

void session_resume_clock(Session *session, int64_t elapsed_ms)
{
    session->earlier_ms = session->written_ms = elapsed_ms;
}

int64_t session_elapsed_ms(const Session *session)
{
    return session->earlier_ms + (int64_t)((clock_wall() - session->started) * 1000);
}

bool session_save_clock(Session *session, int64_t slack_ms, Error *err)
{
    int64_t now = session_elapsed_ms(session);
    if (now < session->written_ms + slack_ms)
        return true;
    session->written_ms = now;
    return journal_write_clock(&session->journal, now, err);
}

bool session_must_stop(const Session *session, CampaignStatus *why)
{
    const RunOptions *options = &session->options;
    bool interrupted = options->stop && *options->stop;
    bool out_of_time = options->budget_ms > 0 && session_elapsed_ms(session) >= options->budget_ms;
    if (why && (interrupted || out_of_time))
        *why = interrupted ? CAMPAIGN_INTERRUPTED : CAMPAIGN_OUT_OF_TIME;
    return interrupted || out_of_time;
}

bool session_explain_failure(Error *err)
{
    static const int NO_ROOM[] = { ENOSPC, EDQUOT, EFBIG };
    for (size_t i = 0; err && i < COUNT_OF(NO_ROOM); i++)
        if (text_ends_with(err->message, strerror(NO_ROOM[i])))
            return error_set(err, "%s; to recover, make room and repeat the command", err->message);
    return false;
}

/* One call of session_play(). */
typedef struct {
    Session *session;
    uint64_t plan_id;
    uint64_t done, total; /* as the progress line shows them */
    ARRAY(JobResult) unwritten;
} Sitting;

static bool should_stop(void *context)
{
    return session_must_stop(((Sitting *)context)->session, NULL);
}

static bool flush(Sitting *sitting, Error *err)
{
    Session *session = sitting->session;
    size_t count = sitting->unwritten.count;
    if (count == 0)
        return true;
    sitting->unwritten.count = 0;
    session->written_ms = session_elapsed_ms(session);
    return journal_write_results(&session->journal, sitting->plan_id, sitting->unwritten.items, count,
                                 session->written_ms, err);
}

/* Zero leaves it to be estimated from the rate. */
static double seconds_left(const Sitting *sitting)
{
    const Session *session = sitting->session;
    if (session->options.budget_ms == 0)
        return 0;
    double left = (double)(session->options.budget_ms - session_elapsed_ms(session)) / 1000;
    if (sitting->total > sitting->done && session->jobs_played > 0)
        left = fmin(left, (double)(sitting->total - sitting->done) * (clock_wall() - session->started) /
                              (double)session->jobs_played);
    return fmax(left, 0.01);
}

static const char *unit_of(const Session *session)
{
    return session->games_played == session->jobs_played ? "games" : "jobs";
}

void session_note_played(const Session *session)
{
    double seconds = clock_wall() - session->started;
    if (session->showed_progress)
        progress_note(session->options.progress, "played %s %s in %s, %.1f a second",
                      format_count(session->jobs_played).text, unit_of(session),
                      format_duration(seconds).text, (double)session->jobs_played / seconds);
}

static void show_progress(const Sitting *sitting)
{
    const Session *session = sitting->session;
    progress_update(session->options.progress, (ProgressUpdate){
                                                   .task = session->run.kind,
                                                   .unit = unit_of(session),
                                                   .done = sitting->done,
                                                   .total = sitting->total,
                                                   .seconds_left = seconds_left(sitting),
                                                   .detail = session->detail[0] ? session->detail : NULL,
                                               });
}

static bool receive(void *context, const JobResult *results, size_t count, Error *err)
{
    Sitting *sitting = context;
    Session *session = sitting->session;
    for (size_t i = 0; i < count; i++) {
        if (!ARRAY_PUSH(&sitting->unwritten, results[i]))
            return error_out_of_memory(err);
        session->games_played += results[i].kind == JOB_GAME;
    }
    session->jobs_played += count;
    sitting->done += count;
    show_progress(sitting);
    bool due = sitting->unwritten.count >= FLUSH_COUNT ||
               session_elapsed_ms(session) >= session->written_ms + FLUSH_MS;
    return (!due || flush(sitting, err)) && session_save_clock(session, IDLE_CLOCK_MS, err);
}

bool session_play(Session *session, const Plan *plan, const JobSet *done, Error *err)
{
    Shard shard = session->options.shard;
    Sitting sitting = { .session = session, .plan_id = plan_id(plan), .total = job_set_share(done, shard) };
    sitting.done = sitting.total - job_set_missing(done, shard);
    if (shard.count == 0) {
        sitting.done += done->first;
        sitting.total = session->expected_jobs > 0 && session->expected_jobs < done->end
                            ? done->end
                            : session->expected_jobs;
    }
    session->showed_progress = true;
    show_progress(&sitting);
    RunnerClient client = { .context = &sitting, .should_stop = should_stop, .receive = receive };
    bool ok = runner_play(session->runner, plan, done, shard, &client, err);
    ok = flush(&sitting, ok ? err : NULL) && ok;
    ARRAY_FREE(&sitting.unwritten);
    return ok;
}

bool session_find_done(Session *session, const Plan *plan, JobSet *done, Error *err)
{
    Cursor cursor = cursor_over_round(&session->index, plan_round(plan), done->first, done->end);
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    while ((status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT)
        job_set_add(done, result.job);
    cursor_free(&cursor);
    return status == CURSOR_END;
}
