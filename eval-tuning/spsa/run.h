/* SPSA as a campaign of its own. */
#ifndef TENGEN_EVAL_TUNING_SPSA_RUN_H
#define TENGEN_EVAL_TUNING_SPSA_RUN_H

#include "eval-tuning/openings/supply.h"
#include "eval-tuning/spsa/tuner.h"
#include "selfplay/campaign/campaign.h"

typedef struct {
    GameKind game;
    Player player;
    OpeningSupply openings;
    uint64_t pairs;
    uint64_t batch; /* pairs played at the same values */
    Spsa spsa;
    bool earlier_engine; /* played the run, so the values are not for this one's weights */
    bool restarted;
} SpsaRun;

/* The caller adds finish(), and releases the settings. */
Campaign spsa_run_campaign(SpsaRun *run);

/* Saves the player's weights with the tuned parameters. The player is not an outside engine. */
bool spsa_run_save_weights(const SpsaRun *run, const char *path, Error *err);

#endif
