#include "selfplay/campaign/run_session.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/format.h"
#include "base/machine.h"
#include "base/text.h"
#include "selfplay/store/cursor.h"
#include "selfplay/store/run_info.h"

enum { FLUSH_MS = 1000, FLUSH_COUNT = 512, IDLE_CLOCK_MS = 10000 };

void round_free(Round *round)
{
    plan_destroy(round->plan);
    job_set_free(&round->done);
    *round = (Round){ 0 };
}

bool round_set_plan(Round *round, Plan *plan, Error *err)
{
    round_free(round);
    round->plan = plan;
    return !plan || job_set_create(&round->done, plan_first_job(plan), plan_job_count(plan), err);
}

void run_session_open(RunSession *session, const RunOptions *options, RunInfo run)
{
    *session = (RunSession){ .options = *options, .run = run, .started = clock_wall() };
    session->index.run = &session->run;
    journal_init(&session->journal, options->folder, &session->run, options->shard);
    int threads = options->threads > 0 ? options->threads : machine_cpu_count();
    session->runner = runner_create(options->folder, &session->run, threads, options->aids, options->stop,
                                    options->progress);
}

void run_session_close(RunSession *session)
{
    runner_destroy(session->runner);
    journal_free(&session->journal);
    index_free(&session->index);
    run_info_free(&session->run);
}

void run_session_resume_clock(RunSession *session, int64_t elapsed_ms)
{
    session->earlier_ms = session->written_ms = elapsed_ms;
}

int64_t run_session_elapsed_ms(const RunSession *session)
{
    return session->earlier_ms + (int64_t)((clock_wall() - session->started) * 1000);
}

bool run_session_save_clock(RunSession *session, int64_t slack_ms, Error *err)
{
    int64_t now = run_session_elapsed_ms(session);
    if (now < session->written_ms + slack_ms)
        return true;
    session->written_ms = now;
    return journal_write_clock(&session->journal, now, err);
}

bool run_session_must_stop(const RunSession *session, CampaignStatus *why)
{
    const RunOptions *options = &session->options;
    bool interrupted = options->stop && *options->stop;
    bool out_of_time = options->budget_ms > 0 && run_session_elapsed_ms(session) >= options->budget_ms;
    if (why && (interrupted || out_of_time))
        *why = interrupted ? CAMPAIGN_INTERRUPTED : CAMPAIGN_OUT_OF_TIME;
    return interrupted || out_of_time;
}

bool run_session_explain_failure(Error *err)
{
    static const int NO_ROOM[] = { ENOSPC, EDQUOT, EFBIG };
    for (size_t i = 0; err && i < COUNT_OF(NO_ROOM); i++)
        if (text_ends_with(err->message, strerror(NO_ROOM[i])))
            return error_set(err, "%s; to recover, make room and repeat the command", err->message);
    return false;
}

/* One call of run_session_play(). */
typedef struct {
    RunSession *session;
    uint32_t round;       /* of the unwritten results */
    uint64_t plan_id;     /* of that round, or 0 */
    uint64_t done, total; /* as the progress line shows them */
    bool shows_progress;
    ARRAY(JobResult) unwritten;
} Recorder;

static bool should_stop(void *context)
{
    return run_session_must_stop(((Recorder *)context)->session, NULL);
}

static bool flush(Recorder *recorder, Error *err)
{
    RunSession *session = recorder->session;
    size_t count = recorder->unwritten.count;
    if (count == 0)
        return true;
    recorder->unwritten.count = 0;
    session->written_ms = run_session_elapsed_ms(session);
    return journal_write_results(&session->journal, recorder->plan_id, recorder->unwritten.items, count,
                                 session->written_ms, err);
}

/* Zero leaves it to be estimated from the rate. */
static double seconds_left(const Recorder *recorder)
{
    const RunSession *session = recorder->session;
    if (session->options.budget_ms == 0)
        return 0;
    double left = (double)(session->options.budget_ms - run_session_elapsed_ms(session)) / 1000;
    if (recorder->total > recorder->done && session->jobs_played > 0)
        left = fmin(left, (double)(recorder->total - recorder->done) * (clock_wall() - session->started) /
                              (double)session->jobs_played);
    return fmax(left, 0.01);
}

static const char *unit_of(const RunSession *session)
{
    return session->games_played == session->jobs_played ? "games" : "jobs";
}

void run_session_note_played(const RunSession *session)
{
    double seconds = clock_wall() - session->started;
    if (session->showed_progress)
        progress_note(session->options.progress, "played %s %s in %s, %.1f a second",
                      format_count(session->jobs_played).text, unit_of(session),
                      format_duration(seconds).text, (double)session->jobs_played / seconds);
}

static void show_progress(const Recorder *recorder)
{
    const RunSession *session = recorder->session;
    /* Of the jobs done before a resume, only a run of a set length knows that all were games. */
    bool kinds_known = recorder->done <= session->jobs_played || session->expected_jobs > 0;
    progress_update(session->options.progress, (ProgressUpdate){
                                                   .task = session->run.kind,
                                                   .unit = kinds_known ? unit_of(session) : "jobs",
                                                   .done = recorder->done,
                                                   .total = recorder->total,
                                                   .seconds_left = seconds_left(recorder),
                                                   .detail = session->detail[0] ? session->detail : NULL,
                                               });
}

static bool receive(void *context, const Plan *plan, const JobResult *results, size_t count, Error *err)
{
    Recorder *recorder = context;
    RunSession *session = recorder->session;
    if (count > 0 && (!recorder->plan_id || recorder->round != plan_round(plan))) {
        if (!flush(recorder, err))
            return false;
        recorder->round = plan_round(plan);
        recorder->plan_id = plan_id(plan);
    }
    for (size_t i = 0; i < count; i++) {
        if (!ARRAY_PUSH(&recorder->unwritten, results[i]))
            return error_out_of_memory(err);
        session->games_played += results[i].kind == JOB_GAME;
    }
    session->jobs_played += count;
    recorder->done += count;
    if (recorder->shows_progress)
        show_progress(recorder);
    bool due = recorder->unwritten.count >= FLUSH_COUNT ||
               run_session_elapsed_ms(session) >= session->written_ms + FLUSH_MS;
    return (!due || flush(recorder, err)) && run_session_save_clock(session, IDLE_CLOCK_MS, err);
}

static bool end_recording(Recorder *recorder, bool ok, Error *err)
{
    ok = flush(recorder, ok ? err : NULL) && ok;
    ARRAY_FREE(&recorder->unwritten);
    return ok;
}

bool run_session_end_play(RunSession *session, Error *err)
{
    Recorder recorder = { .session = session };
    return end_recording(
        &recorder, runner_stop(session->runner, &(RunnerClient){ &recorder, .receive = receive }, err), err);
}

bool run_session_play(RunSession *session, const Round *round, const Round *ahead, Error *err)
{
    const JobSet *done = &round->done;
    Shard shard = session->options.shard;
    Recorder recorder = { .session = session, .shows_progress = true, .total = job_set_share(done, shard) };
    recorder.done = recorder.total - job_set_missing(done, shard);
    if (shard.count == 0) {
        recorder.done += done->first;
        recorder.total = session->expected_jobs > 0 && session->expected_jobs < done->end
                             ? done->end
                             : session->expected_jobs;
    }
    session->showed_progress = true;
    show_progress(&recorder);
    RunnerClient client = { .context = &recorder, .should_stop = should_stop, .receive = receive };
    Runner *runner = session->runner;
    return end_recording(&recorder,
                         runner_submit(runner, round->plan, done, shard, err) &&
                             (!ahead || runner_submit(runner, ahead->plan, &ahead->done, shard, err)) &&
                             runner_await(runner, round->plan, &client, err),
                         err);
}

bool run_session_find_done(RunSession *session, Round *round, Error *err)
{
    JobSet *done = &round->done;
    Cursor cursor = cursor_over_round(&session->index, plan_round(round->plan), done->first, done->end);
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    while ((status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT)
        job_set_add(done, result.job);
    cursor_free(&cursor);
    return status == CURSOR_END;
}
