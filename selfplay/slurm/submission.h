/* The sbatch commands and scripts of a run's two kinds of job. */
#ifndef TENGEN_SELFPLAY_SLURM_SUBMISSION_H
#define TENGEN_SELFPLAY_SLURM_SUBMISSION_H

#include "selfplay/slurm/chain.h"
#include "selfplay/slurm/client.h"
#include "selfplay/slurm/slurm.h"

/* Start from all zeros. */
typedef struct {
    GPtrArray *words;
    Buffer script;
} Submission;

/* `after` is the number of the array to wait for, or NULL. */
bool submission_of_fold(Submission *submission, const SlurmRequest *request, const ChainFolder *folder,
                        int64_t step, const char *after, Error *err);

/* Has a task for each shard with a nonzero `missing`; for all, if that is NULL. Given `after`, each task
 * takes the place of its number in that array. */
bool submission_of_array(Submission *submission, const SlurmRequest *request, const ChainFolder *folder,
                         const TaskArray *array, const char *after, const uint64_t *missing, Error *err);

void submission_free(Submission *submission);

/* Appends it as a shell command with a here-document. */
void submission_print(const Submission *submission, Buffer *out);

#endif
