/* Gathers the shards of one run, played into separate folders. */
#ifndef TENGEN_SELFPLAY_STORE_MERGE_H
#define TENGEN_SELFPLAY_STORE_MERGE_H

#include "base/progress.h"
#include "selfplay/store/reader.h"

typedef struct {
    uint64_t jobs, planned; /* in the folder afterwards */
} MergeCounts;

/* Adds the sources, which are run folders or game files, to `folder`, which is new or holds the same run.
 * Sources are left as they are. `progress` hears of damage, which is passed over. */
bool merge_runs(const char *const *sources, size_t count, const char *folder, const Progress *progress,
                MergeCounts *counts, Error *err);

#endif
