/* Slurm's commands. Each is tried again, unless its error is known to be final. */
#ifndef TENGEN_SELFPLAY_SLURM_CLIENT_H
#define TENGEN_SELFPLAY_SLURM_CLIENT_H

#include <glib.h>
#include <stdint.h>

#include "base/array.h"
#include "base/buffer.h"

typedef enum {
    SLURM_ACCEPTED,
    SLURM_OVER_LIMIT, /* on the size of an array or the number of jobs: fewer may do, or the same later */
    SLURM_FAILED,
} SlurmAnswer;

typedef struct {
    uint64_t job; /* the array's, for a task */
    int task;     /* -1 for a job that is no array */
    bool running;
    char reason[64]; /* why it waits */
} QueuedJob;

typedef ARRAY(QueuedJob) JobQueue;

/* `words` is the whole sbatch command, null-terminated. */
SlurmAnswer slurm_client_submit(const GPtrArray *words, const char *script, uint64_t *job, Error *err);

/* This user's unfinished jobs of that name, an array's tasks one by one. */
bool slurm_client_queue(const char *name, JobQueue *queue, Error *err);
bool slurm_client_count(const char *name, size_t *jobs, Error *err);

bool slurm_client_cancel_job(uint64_t job, Error *err);
bool slurm_client_cancel_named(const char *name, Error *err);

/* The most tasks that the cluster's configuration lets an array have, or `most` if that is fewer. */
int slurm_client_array_limit(int most);

/* Sleeps before another attempt, longer each time. False once about ten minutes have gone so. */
bool slurm_client_back_off(int attempt);

#endif
