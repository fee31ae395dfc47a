/* Runs a campaign on a Slurm cluster, as a chain of jobs over a shared folder:
 *
 *     fold -> array of tasks, a shard each -> fold -> array -> ... -> fold, which finishes
 *
 * A fold job repeats the user's command line for one step. It counts what was played from the results
 * alone, never from exit codes, and submits whatever is missing. While it works, a spare of it waits
 * in the queue in case it is killed. All of a run's jobs share one name, so that Slurm's `singleton`
 * lets only one fold run at a time; and each fold carries a step number, so that a duplicate does nothing. */
#ifndef TENGEN_SELFPLAY_SLURM_SLURM_H
#define TENGEN_SELFPLAY_SLURM_SLURM_H

#include <glib.h>

#include "base/buffer.h"
#include "selfplay/campaign/campaign.h"

enum { SLURM_MAX_TASKS = 100000 };

typedef struct {
    const char *folder;
    GPtrArray *command;      /* the user's arguments, after the program's name */
    GPtrArray *options;      /* for sbatch, for every job */
    GPtrArray *fold_options; /* and after them, for folds */
    int tasks;               /* at most so many in an array */
    int cpus_per_task;       /* 0 if not given */
    int threads;             /* 0 follows the allocation */
} SlurmRequest;

/* Appends an sbatch option as a user typed it, to g_free(). Refuses those that the chain itself depends on.
 */
bool slurm_add_option(GPtrArray *options, const char *option, Error *err);

/* Appends the commands and scripts of a first round, and touches nothing. */
bool slurm_describe(const SlurmRequest *request, Buffer *out, Error *err);

/* Submits the first fold, for a new run or to resume one. Refuses while the run has jobs, and
 * a folder that holds another run. */
bool slurm_start(const SlurmRequest *request, const Campaign *campaign, const RunOptions *options,
                 uint64_t *job, Error *err);

/* Call before running a campaign without Slurm, so that the status stops describing an older submission. */
void slurm_note_local_run(const Campaign *campaign, const RunOptions *options);

/* This process's step if it is a fold job, else 0. */
int64_t slurm_step(void);

/* Does a fold job's work. The report says CAMPAIGN_WAITING if the chain goes on. */
bool slurm_fold(const SlurmRequest *request, const Campaign *campaign, RunOptions options,
                CampaignReport *report, Error *err);

/* Ends the run's jobs and waits for them to leave the queue. `*jobs` is how many there were. */
bool slurm_cancel(const char *folder, size_t *jobs, Error *err);

#endif
