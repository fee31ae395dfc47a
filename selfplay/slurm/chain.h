/* What a run's jobs pass on to one another, in its slurm/ folder:
 *
 *     chain.json       this record; only the one running fold writes it
 *     cancelled        exists after `tengen cancel`
 *     local            exists once the run was continued without Slurm, until it is submitted again
 *     fold.log         the folds' messages
 *     result.txt       what the command prints when it finishes
 *     play-S-T.log     task T of the array that step S submitted, kept only if it failed; S is
 *                      followed by "a" for an array that plays the round ahead */
#ifndef TENGEN_SELFPLAY_SLURM_CHAIN_H
#define TENGEN_SELFPLAY_SLURM_CHAIN_H

#include <stdint.h>

#include "base/file.h"

#define CHAIN_CANCELLED "cancelled"
#define CHAIN_FOLD_LOG "fold.log"
#define CHAIN_LOCAL "local"
#define CHAIN_RESULT "result.txt"
#define CHAIN_TASK_LOG_STEM "play-"

typedef struct {
    Path run, slurm; /* absolute */
    char job_name[32];
    char ahead_name[40]; /* of arrays that play ahead: a fold waits for all the jobs of its own name */
    char both_names[80]; /* as squeue takes them */
} ChainFolder;

typedef struct {
    int64_t job;  /* 0 for none */
    int64_t step; /* that submitted it */
    int64_t round;
    int shards;
    bool ahead; /* its round was not open yet then */
} TaskArray;

typedef struct {
    int64_t step;  /* of the fold that is to run */
    int starts;    /* of that step so far */
    int max_tasks; /* as asked for, within MaxArraySize */
    bool finished;
    Error failure; /* empty unless the run has stopped on it */

    TaskArray array; /* the latest for the open round */
    TaskArray ahead;
    int64_t jobs_missing;
    int attempts; /* arrays for this round */
    int stalls;   /* of the latest of them, how many in a row played nothing */
} Chain;

/* The folder need not exist. */
bool chain_folder(ChainFolder *folder, const char *run, Error *err);
Path chain_path(const ChainFolder *folder, const char *name);
bool chain_exists(const ChainFolder *folder);
bool chain_is_cancelled(const ChainFolder *folder);
bool chain_has_ended(const ChainFolder *folder, const Chain *chain);

bool chain_load(const ChainFolder *folder, Chain *chain, Error *err);
bool chain_save(const ChainFolder *folder, const Chain *chain, Error *err);

/* A task's log is this, its number, and ".log". */
Path chain_task_log_prefix(const ChainFolder *folder, const TaskArray *array);

/* The logs of tasks that failed or are running, oldest first, as paths. */
bool chain_task_logs(const ChainFolder *folder, StringArray *logs, Error *err);

/* The line that says why a job ended: Slurm's, or else the last. */
Error chain_log_ending(const char *log);

#endif
