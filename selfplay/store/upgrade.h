/* A run that a later engine continues. It keeps its id, its plans and its results; its run.json gains an
 * entry under "upgrades" that says where the engine changed, and what the settings are from there on. */
#ifndef TENGEN_SELFPLAY_STORE_UPGRADE_H
#define TENGEN_SELFPLAY_STORE_UPGRADE_H

#include "selfplay/store/reader.h"

/* The part of a run that one engine planned. */
typedef struct {
    int engine_revision;
    uint32_t first_round; /* the first that it planned; it may have finished the one before */
    uint64_t first_job;   /* no earlier engine played this job or a later one */
    json_t *settings;     /* borrowed from the run */
} RunEra;

RunEra run_era_of_round(const RunInfo *run, uint32_t round);
RunEra run_latest_era(const RunInfo *run);
void run_add_era(RunInfo *run, RunEra era);

/* Fails, as run_info_expect() does, unless `wanted` continues the run `found` in `folder`. Sets `*upgrade` if
 * it does so with a later engine. Its settings may then differ in the weights' ids, in keys that have come or
 * gone, and in `engine_settings`, a null-terminated list of names such as "spsa.params", or NULL. */
bool upgrade_check(const char *folder, const RunInfo *found, const RunInfo *wanted,
                   const char *const *engine_settings, bool *upgrade, Error *err);

/* Whether an earlier release had these weights built in, and gave them this id. */
bool weights_were_built_in(uint64_t id);

#endif
