/* Packing rewrites game files as one, in large blocks and without repeats or damage. It keeps the number of
 * files modest and the games small. A file is removed only when all that it held is safe in the new one. */
#ifndef TENGEN_SELFPLAY_STORE_PACK_H
#define TENGEN_SELFPLAY_STORE_PACK_H

#include "base/progress.h"
#include "selfplay/jobs/job_set.h"
#include "selfplay/store/index.h"

/* Whether the journals have grown enough to be worth packing in mid-run. */
bool pack_is_due(const Index *index);

/* Packs the folder's journals and damaged files, and its small packed files when they are many. Given
 * `only`, the path of a journal, packs just that. Other processes may be playing `live_round` or a later one,
 * so the journals of those stay. `progress` hears of damage. */
bool pack_folder(Index *index, const char *folder, const char *only, uint32_t live_round,
                 const Progress *progress, Error *err);

/* Packs every indexed file into the folder, and removes those that were in it. */
bool pack_everything(Index *index, const char *folder, const Progress *progress, Error *err);

/* If an outside engine failed to finish any of the shard's games, packs the folder without them. */
bool pack_without_faults(Index *index, const char *folder, Shard shard, const Progress *progress, Error *err);

#endif
