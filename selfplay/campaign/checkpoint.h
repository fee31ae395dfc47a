/* run.state: a campaign's state and how far it has folded. It is only a cache, and may be deleted. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_CHECKPOINT_H
#define TENGEN_SELFPLAY_CAMPAIGN_CHECKPOINT_H

#include "selfplay/campaign/run_session.h"

typedef struct {
    uint32_t round;
    uint64_t first_job; /* of that round */
    uint64_t next_job;  /* to fold */
} FoldPosition;

bool checkpoint_save(const RunSession *session, const Campaign *campaign, FoldPosition position, Error *err);

/* Loads the state and sets `position`, unless the state is absent or unusable, or a result that it stands
 * on has been lost. The campaign then starts from job 0, which plays again whatever is missing. */
bool checkpoint_restore(RunSession *session, const Campaign *campaign, FoldPosition *position, Error *err);

#endif
