/* A campaign is a planner and a fold; campaign_run() does the rest, in a folder it can resume from:
 *
 *     load (or replay old rounds) -> plan -> play -> fold each result -> end_round -> plan -> ... -> finish
 *
 * Plans and results are the truth, and the saved state is a cache of them. On resuming, the driver loads
 * the last saved state and folds what came after it from the stored plans, without calling plan(). Hence:
 *  - Only fold() and end_round() change the state, and from nothing but results and settings.
 *  - plan() depends on the state, the settings and the limits (such as a number of games), never on time,
 *    threads or shards. A round once planned is finished, whatever the limits of a later command.
 *  - Files that a campaign writes go through a temporary file, and may be written twice.
 * The names run.*, games/, journal/, weights/, slurm/ and earlier-* in the folder are taken.
 *
 * A later engine continues an earlier one's run (store/upgrade.h). Rounds already planned keep their players,
 * so fold() must take results of other weights than plan() would now choose. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_CAMPAIGN_H
#define TENGEN_SELFPLAY_CAMPAIGN_CAMPAIGN_H

#include "base/database.h"
#include "base/progress.h"
#include "selfplay/jobs/job_set.h"
#include "selfplay/play/worker.h"
#include "selfplay/store/reader.h"

typedef enum {
    CAMPAIGN_DONE,        /* plan() gave no job, or decided() said so */
    CAMPAIGN_OUT_OF_TIME, /* the budget is spent */
    CAMPAIGN_INTERRUPTED,
    CAMPAIGN_WAITING, /* the open round has jobs that this process was not to play */
} CampaignStatus;

typedef struct {
    CampaignStatus status;
    uint32_t round;                    /* the open one, which is also the number finished */
    uint64_t round_jobs, jobs_missing; /* of the open round */
    uint64_t jobs_missing_ahead;       /* of the round after it, if that is planned */
    uint64_t jobs_folded;              /* in the whole run */
    uint64_t jobs_played;              /* by this call */
    int64_t elapsed_ms;                /* of the budget, over all resumes */
} CampaignReport;

/* Only `plan` is required. Callbacks run on the calling thread. */
typedef struct {
    const char *kind; /* the command's name, such as "selfplay" or "tune loop" */
    GameKind game;
    /* Borrowed. An object with all that decides the results, and no limit that a user may raise.
     * A folder made with other settings is refused, naming the key. */
    json_t *settings;
    void *context;

    /* The settings whose values come from the engine, as upgrade_check() takes them; or NULL. */
    const char *const *engine_settings;

    /* Called first, with the run that the folder holds: after an upgrade its id and settings are an earlier
     * engine's. `run` lasts until campaign_run() returns. */
    bool (*open)(void *context, const RunInfo *run, Error *err);

    /* For a campaign whose verdict would mean nothing if two engines had a part in it. An earlier engine's
     * run is only read; if it needs more play, it is set aside, this forgets all that was folded, and a new
     * run opens. */
    void (*restart)(void *context);

    /* Adds the next round's players and jobs to an empty plan; none when there is nothing left to do.
     * The players' weights must last until the next callback; the driver copies them to the folder. */
    bool (*plan)(void *context, Plan *plan, Error *err);

    /* Plans the round after `pending`, none of whose results is folded yet, so that its jobs can be played
     * during that fold. If it adds no job, plan() is asked after the fold. */
    bool (*plan_ahead)(void *context, const Plan *pending, Plan *plan, Error *err);

    /* Takes each result once, in job order. Time may run out, and the state be saved, in mid-round. */
    bool (*fold)(void *context, const Job *job, const JobResult *result, Error *err);

    /* After a round's last result: the place for heavy steps. results_read_range() sees every job so far. */
    bool (*end_round)(void *context, const Plan *plan, Error *err);

    /* Asked before each fold: true ends the campaign there, as a sequential test's verdict does. */
    bool (*decided)(void *context);

    /* store() writes what has changed of the state, in rows from 1, as often as is cheap and at the end. It
     * may hold the database, and read from it later. After open(), just one of restore(), load() and begin()
     * is called. Without the first two, every start folds from job 0. */
    bool (*store)(void *context, Database *database, Error *err);
    bool (*restore)(void *context, Database *database, Error *err);
    uint32_t state_version; /* a state stored under another is not restored, but rebuilt by folding */
    bool (*load)(void *context, const void *bytes, size_t size,
                 Error *err); /* an earlier release's run.state */
    bool (*begin)(void *context, Error *err);

    /* Writes and prints what the user came for. Called for CAMPAIGN_DONE and CAMPAIGN_OUT_OF_TIME, after
     * the last store(), so it may change the state. A round that was cut short has been folded up to its
     * first missing job; results_read_range() from `jobs_folded` gives the few results beyond. */
    bool (*finish)(void *context, const CampaignReport *report, Error *err);

    /* Words for the progress line, such as "round 3, LLR 1.2". Asked between rounds. */
    void (*describe)(void *context, char *text, size_t size);
    uint64_t expected_jobs; /* in the whole run, for the time left; 0 if unknown */

    /* The run is one round, and plan() is asked at every start. It must give the same players and jobs
     * each time; only plan_cycle()'s count may change, which extends the run. */
    bool single_round;

    /* Games that an outside engine failed to finish are played again when RunOptions.retry_faults asks. */
    bool replays_faults;
} Campaign;

enum { DEFAULT_MEMORY_MIB = 1024 };

typedef struct {
    const char *folder; /* created if need be */
    int threads;        /* 0: machine_cpu_count() */
    Shard shard;        /* play only this share of the open round */
    bool step;          /* play nothing: fold what is complete, plan the next round, and stop */
    int64_t budget_ms;  /* wall time over all resumes; 0 for no limit */
    /* The most for a job's hash table, for its solver, and for the stored state's cache. It joins the
     * settings. 0: what the folder has, or else DEFAULT_MEMORY_MIB. */
    int memory_mib;
    bool temporary;      /* the folder is, so the state need not be stored */
    bool retry_faults;   /* set at a user's start, and not at each step that follows from it */
    const JobAids *aids; /* for a study, and for players with books */
    const atomic_bool *stop;
    const Progress *progress; /* also hears of damage repaired and of outside engines' faults */
} RunOptions;

/* Makes the folder this campaign's, or checks that it is, as campaign_run() would. */
bool campaign_claim(const Campaign *campaign, const RunOptions *options, Error *err);

/* On failure every flushed result is kept, and the same call resumes. */
bool campaign_run(const Campaign *campaign, const RunOptions *options, CampaignReport *report, Error *err);

enum { OPEN_ROUND = -1 };

/* Plays a shard of the round that campaign_run() left open in the folder, within the budget that it was
 * given, and folds nothing. `round` is that one's number, or the next if it is planned; or OPEN_ROUND.
 * CAMPAIGN_DONE means that the shard is complete; the counts are the shard's. */
bool campaign_play_shard(const RunOptions *options, int round, CampaignReport *report, Error *err);

typedef struct {
    uint32_t round;
    uint64_t first_job, jobs, jobs_done;
    uint64_t expected_jobs;
    int64_t elapsed_ms, budget_ms;
} OpenRound;

/* Describes the round that campaign_run() is playing or last left open, from the folder alone. If
 * `shard_count` is not 0, `missing[i]` receives the number of jobs that shard i has yet to play. */
bool campaign_open_round(const char *folder, OpenRound *round, int shard_count, uint64_t *missing,
                         Error *err);

#endif
