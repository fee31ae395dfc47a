/* What match, openings, tune spsa and tune loop share. */
#ifndef TENGEN_CLI_OPTIONS_TUNING_H
#define TENGEN_CLI_OPTIONS_TUNING_H

#include "cli/options/campaign.h"

/* What a tuning run writes for its user, besides weights. */
#define TUNING_FILE_NAMES "report.svg", "report.gp", "generations.csv", "loss.csv", "spsa.csv"

typedef struct {
    int game; /* a GameKind */
    uint64_t seed;
    CampaignArguments campaign;
} TuningArguments;

/* --game, --seed and CAMPAIGN_OPTIONS. */
extern const Option TUNING_OPTIONS[];

typedef bool CampaignFinish(void *context, const CampaignReport *report, Error *err);

/* As campaign_command(), and releases the campaign's settings. */
bool tuning_command(Campaign campaign, CampaignFinish *finish, const char *folder, double budget_seconds,
                    const TuningArguments *arguments, Invocation *call, Error *err);

#endif
