/* Which jobs of a round are done, and which belong to a shard. */
#ifndef TENGEN_SELFPLAY_JOBS_JOB_SET_H
#define TENGEN_SELFPLAY_JOBS_JOB_SET_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { MAX_SHARDS = 1000000 };

/* Job j belongs to shard j % count. A count of 0 means all jobs. */
typedef struct {
    int index, count;
} Shard;

/* Reads "I/N". */
bool shard_parse(const char *text, Shard *shard, Error *err);

/* The shard's first job at or after `job`, and the distance to its next. */
uint64_t shard_first_job(Shard shard, uint64_t job);
uint64_t shard_stride(Shard shard);

/* A bit for each job from `first` up to but not including `end`. */
typedef struct {
    uint64_t first, end;
    uint8_t *bits;
} JobSet;

bool job_set_create(JobSet *set, uint64_t first, uint64_t count, Error *err); /* empty */
void job_set_free(JobSet *set);
size_t job_set_bytes(const JobSet *set);

void job_set_reset(JobSet *set, uint64_t end_job); /* to all the jobs before that one */
void job_set_add(JobSet *set, uint64_t job);       /* ignores a job outside its range */
bool job_set_has(const JobSet *set, uint64_t job);

/* The number of the shard's jobs in the set's range, and how many of those it lacks. */
uint64_t job_set_share(const JobSet *set, Shard shard);
uint64_t job_set_missing(const JobSet *set, Shard shard);

#endif
