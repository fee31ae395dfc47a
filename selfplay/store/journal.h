/* The game file that one process appends to. It is created at the first write. */
#ifndef TENGEN_SELFPLAY_STORE_JOURNAL_H
#define TENGEN_SELFPLAY_STORE_JOURNAL_H

#include "base/file.h"
#include "selfplay/jobs/job_set.h"
#include "selfplay/store/batch.h"

typedef struct {
    const char *folder;
    const RunInfo *run;
    Shard shard;
    Path path; /* of the file last written; empty at first */
    int descriptor;
    double synced_at;
    BatchWriter batch;
    Buffer unwritten;
} Journal;

/* Borrows the folder's name and the run. */
void journal_init(Journal *journal, const char *folder, const RunInfo *run, Shard shard);
void journal_free(Journal *journal);

/* Each of these reaches the operating system before it returns, and so survives kill -9.
 * `elapsed_ms` is the run's clock. */
bool journal_write_plan(Journal *journal, const Plan *plan, int64_t elapsed_ms, Error *err);
bool journal_write_clock(Journal *journal, int64_t elapsed_ms, Error *err);

/* Sorts the results, which are all from the plan with this id. */
bool journal_write_results(Journal *journal, uint64_t plan_id, JobResult *results, size_t count,
                           int64_t elapsed_ms, Error *err);

/* Waits for the disk. A later write starts a new file. */
bool journal_close(Journal *journal, Error *err);

/* False if a journal of this name can hold no job of the shard. */
bool journal_may_hold(const char *name, Shard shard);

#endif
