/* Plain self-play: one player, and the same number of games from each start. Job j starts from start
 * j modulo their number, so more games extend a run, and a run cut short is still even. */
#ifndef TENGEN_SELFPLAY_PLAIN_SELFPLAY_H
#define TENGEN_SELFPLAY_PLAIN_SELFPLAY_H

#include "selfplay/campaign/campaign.h"
#include "selfplay/sources/starts.h"

typedef struct {
    GameKind game;
    Starts starts;
    uint64_t games; /* from each start; at most PLAN_MAX_JOBS in all */
    uint64_t seed;
    Player player;
    GameStyle style;
} Selfplay;

/* The campaign's context is `selfplay`. The caller releases its settings with json_decref(). */
Campaign selfplay_campaign(Selfplay *selfplay);

#endif
