#include "selfplay/jobs/job_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"

bool shard_parse(const char *text, Shard *shard, Error *err)
{
    char index[32] = "";
    const char *slash = strchr(text, '/');
    if (slash && (size_t)(slash - text) < sizeof index)
        memcpy(index, text, (size_t)(slash - text));
    if (!slash || !parse_int(index, 0, MAX_SHARDS, &shard->index, NULL) ||
        !parse_int(slash + 1, 1, MAX_SHARDS, &shard->count, NULL))
        return error_set(err, "'%s' is not a shard: expected I/N, such as 0/4, with N at most %d", text,
                         MAX_SHARDS);
    if (shard->index >= shard->count)
        return error_set(err, "there is no shard %s: they count from 0/%d to %d/%d", text, shard->count,
                         shard->count - 1, shard->count);
    return true;
}

uint64_t shard_stride(Shard shard)
{
    return shard.count > 0 ? (uint64_t)shard.count : 1;
}

uint64_t shard_first_job(Shard shard, uint64_t job)
{
    uint64_t stride = shard_stride(shard);
    return job + ((uint64_t)shard.index + stride - job % stride) % stride;
}

size_t job_set_bytes(const JobSet *set)
{
    return (size_t)((set->end - set->first) / 8 + 1);
}

bool job_set_create(JobSet *set, uint64_t first, uint64_t count, Error *err)
{
    *set = (JobSet){ .first = first, .end = first + count };
    set->bits = calloc(job_set_bytes(set), 1);
    return set->bits || error_out_of_memory(err);
}

void job_set_free(JobSet *set)
{
    free(set->bits);
    *set = (JobSet){ 0 };
}

void job_set_add(JobSet *set, uint64_t job)
{
    if (job >= set->first && job < set->end)
        set->bits[(job - set->first) / 8] |= (uint8_t)(1U << ((job - set->first) % 8));
}

void job_set_reset(JobSet *set, uint64_t end_job)
{
    uint64_t count = (end_job < set->end ? end_job : set->end) - set->first;
    memset(set->bits, 0, job_set_bytes(set));
    memset(set->bits, 0xFF, (size_t)(count / 8));
    set->bits[count / 8] = (uint8_t)((1U << (count % 8)) - 1);
}

bool job_set_has(const JobSet *set, uint64_t job)
{
    return job >= set->first && job < set->end &&
           (set->bits[(job - set->first) / 8] & (1U << ((job - set->first) % 8)));
}

uint64_t job_set_share(const JobSet *set, Shard shard)
{
    uint64_t first = shard_first_job(shard, set->first);
    return first < set->end ? (set->end - first - 1) / shard_stride(shard) + 1 : 0;
}

static uint64_t member_count(const JobSet *set)
{
    uint64_t jobs = set->end - set->first;
    if (jobs == 0)
        return 0;
    uint64_t count = (uint64_t)__builtin_popcount(set->bits[jobs / 8] & ((1U << (jobs % 8)) - 1));
    for (uint64_t byte = 0; byte < jobs / 8; byte++)
        if (set->bits[byte])
            count += (uint64_t)__builtin_popcount(set->bits[byte]);
    return count;
}

uint64_t job_set_missing(const JobSet *set, Shard shard)
{
    if (shard_stride(shard) == 1)
        return set->end - set->first - member_count(set);
    uint64_t missing = 0;
    for (uint64_t job = shard_first_job(shard, set->first); job < set->end; job += shard_stride(shard))
        missing += !job_set_has(set, job);
    return missing;
}
