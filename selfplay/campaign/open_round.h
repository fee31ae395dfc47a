/* run.plan: all that a shard needs of the open round, so that it reads no other part of the run. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_OPEN_ROUND_H
#define TENGEN_SELFPLAY_CAMPAIGN_OPEN_ROUND_H

#include "selfplay/campaign/run_session.h"

/* `plan` may have no jobs, when the run is over. */
bool open_round_write(const RunSession *session, const Plan *plan, const JobSet *done, Error *err);

#endif
