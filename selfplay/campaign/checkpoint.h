/* run.db: a campaign's state and how far it has folded. It is only a cache, and may be deleted. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_CHECKPOINT_H
#define TENGEN_SELFPLAY_CAMPAIGN_CHECKPOINT_H

#include "selfplay/campaign/run_session.h"

typedef struct {
    uint32_t round;
    uint64_t first_job; /* of that round */
    uint64_t next_job;  /* to fold */
} FoldPosition;

typedef struct {
    RunSession *session;
    const Campaign *campaign;
    Database *database; /* NULL if the state is in memory only */
    Path path, old_path;
} Checkpoint;

/* Restores the state and sets `position`, unless the state is absent or unusable, or a result that it stands
 * on has been lost. The campaign then begins at job 0, which plays again whatever is missing. */
bool checkpoint_open(Checkpoint *checkpoint, RunSession *session, const Campaign *campaign,
                     FoldPosition *position, Error *err);

/* Removes the file if it has proved damaged. */
void checkpoint_close(Checkpoint *checkpoint);

/* Whether all that the campaign has read of its state is right. Ask before anything is written from it. */
bool checkpoint_check(const Checkpoint *checkpoint, Error *err);

/* Reads it all, for a check that must cover what is yet to be read. */
void checkpoint_scan(const Checkpoint *checkpoint);

bool checkpoint_save(Checkpoint *checkpoint, FoldPosition position, Error *err);

#endif
