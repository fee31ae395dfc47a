/* One process's use of a run's folder: its clock, its journal and its threads. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_RUN_SESSION_H
#define TENGEN_SELFPLAY_CAMPAIGN_RUN_SESSION_H

#include "selfplay/campaign/campaign.h"
#include "selfplay/play/runner.h"
#include "selfplay/store/index.h"
#include "selfplay/store/journal.h"

/* A plan, and which of its jobs have been played. */
typedef struct {
    Plan *plan;
    JobSet done;
} Round;

/* Takes over the plan, which may be NULL, in place of the round's own. No job is done. */
bool round_set_plan(Round *round, Plan *plan, Error *err);
void round_free(Round *round);

static inline bool round_has_jobs(const Round *round)
{
    return round->done.end > round->done.first;
}

typedef struct {
    RunOptions options;
    RunInfo run;
    Index index;
    Journal journal;
    Runner *runner;

    double started;     /* by clock_wall() */
    int64_t earlier_ms; /* the run's clock then */
    int64_t written_ms; /* the run's clock as last written */
    uint64_t jobs_played, games_played;

    /* For the progress line. */
    uint64_t expected_jobs;
    char detail[128];
    bool showed_progress;
} RunSession;

/* Takes over `run`. The session must stay where it is. */
void run_session_open(RunSession *session, const RunOptions *options, RunInfo run);
void run_session_close(RunSession *session);

/* Sets the run's clock, from what earlier sessions used. */
void run_session_resume_clock(RunSession *session, int64_t elapsed_ms);
int64_t run_session_elapsed_ms(const RunSession *session);

/* Writes the clock if it has moved on by `slack_ms` since it was last written. */
bool run_session_save_clock(RunSession *session, int64_t slack_ms, Error *err);

/* Whether play must stop, and if so why. `why` may be NULL. */
bool run_session_must_stop(const RunSession *session, CampaignStatus *why);

/* Plays the shard's jobs that are not done, until it must stop, and writes them to the journal. Threads that
 * run out of them go on to those of `ahead`, which may be NULL, and do so after this returns too. */
bool run_session_play(RunSession *session, const Round *round, const Round *ahead, Error *err);

/* Ends that, and writes what they have finished. */
bool run_session_end_play(RunSession *session, Error *err);

/* Says how much was played, if anything, which also ends the progress bar. */
void run_session_note_played(const RunSession *session);

/* If the failure was a lack of room, whoever was writing, adds how to recover. Returns false. */
bool run_session_explain_failure(Error *err);

/* Marks as done every job that the index holds. */
bool run_session_find_done(RunSession *session, Round *round, Error *err);

#endif
