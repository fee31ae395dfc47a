/* Which run a command stands for in its folder: a new one, the same one again, or an earlier engine's. */
#ifndef TENGEN_SELFPLAY_CAMPAIGN_IDENTITY_H
#define TENGEN_SELFPLAY_CAMPAIGN_IDENTITY_H

#include "selfplay/campaign/run_session.h"

typedef struct {
    RunInfo run; /* the folder's, if it has one */
    bool is_new;
    json_t *upgrade; /* the command's settings, if the run was last played by an earlier engine */
} RunIdentity;

/* Refuses a folder that holds another run. Changes nothing. On success the caller frees `run` and `upgrade`.
 */
bool run_identify(const Campaign *campaign, const RunOptions *options, RunIdentity *identity, Error *err);

/* Writes down, and tells the user, that this engine continues the run. The session has scanned its folder. */
bool run_record_upgrade(RunSession *session, json_t *settings, Error *err);

#endif
