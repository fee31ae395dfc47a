/* What campaign.c, which plays and folds the rounds, shares with planning.c, which opens them. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_DRIVER_H
#define TENGEN_SELFPLAY_CAMPAIGN_DRIVER_H

#include "selfplay/campaign/checkpoint.h"

enum { SAVE_MIN_SECONDS = 5 };

typedef struct {
    const Campaign *campaign;
    RunSession session;
    Checkpoint checkpoint;
    FoldPosition position;
    Round open, ahead;
    bool holds_save; /* the stored state is of the start of a round, and the next is not planned yet */
    bool stopped;
    CampaignStatus status; /* why */
    bool unsaved;
    double save_due;
    bool claimed;   /* the folder holds this run */
    bool read_only; /* an earlier engine's run that this one may not add to */
} Driver;

static inline bool driver_stop(Driver *driver, CampaignStatus status)
{
    driver->stopped = true;
    driver->status = status;
    return true;
}

static inline bool driver_rescan(Driver *driver, Error *err)
{
    return index_scan_folder(&driver->session.index, driver->session.options.folder, err);
}

static inline bool driver_is_decided(const Driver *driver)
{
    return driver->campaign->decided && driver->campaign->decided(driver->campaign->context);
}

/* Sets the open round's plan, which has no jobs if the campaign stops here. */
bool driver_open_round(Driver *driver, Error *err);

/* Then sets the next round's, if it is stored or the campaign can plan it now. */
bool driver_plan_ahead(Driver *driver, Error *err);

/* Loads the open round's weights. */
bool driver_ensure_weights(Driver *driver, Error *err);

/* Stores the state, if it has changed and is not held back. */
bool driver_save(Driver *driver, Error *err);

#endif
