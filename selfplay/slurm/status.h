/* How far a run has got, from its folder and, if it runs on Slurm, from the queue. */
#ifndef TENGEN_SELFPLAY_SLURM_STATUS_H
#define TENGEN_SELFPLAY_SLURM_STATUS_H

#include "base/file.h"
#include "selfplay/campaign/campaign.h"

typedef enum {
    RUN_LOCAL, /* never submitted to Slurm, or continued without it */
    RUN_QUEUED,
    RUN_PLAYING,
    RUN_FOLDING,
    RUN_FINISHED,
    RUN_FAILED,
    RUN_CANCELLED,
} RunState;

typedef struct {
    RunState state;
    Error reason; /* why it waits, or why it failed; else empty */
    char job_name[32];

    bool has_round;
    OpenRound round;
    int shards, shards_done, shards_running, shards_queued, shards_failed;
    double jobs_per_second, seconds_left; /* negative if unknown; neither counts time in the queue */

    StringArray failed_logs; /* oldest first, of earlier arrays too */
    Path result;             /* empty until it has finished */
} RunStatus;

/* Free the status even on failure. */
bool run_status_read(const char *folder, RunStatus *status, Error *err);
void run_status_free(RunStatus *status);

/* Returns once the run has no jobs left to come. */
bool run_status_await(const char *folder, Error *err);

const char *run_state_name(RunState state);

#endif
