/* run.plan: all that a shard needs of the open round, so that it reads no other part of the run. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_OPEN_ROUND_H
#define TENGEN_SELFPLAY_CAMPAIGN_OPEN_ROUND_H

#include "selfplay/campaign/run_session.h"

/* `open` may have no jobs, when the run is over, and `ahead` no plan. */
bool open_round_write(const RunSession *session, const Round *open, const Round *ahead, Error *err);

#endif
