/* The options and the one call that every command with a campaign shares. */
#ifndef TENGEN_CLI_CAMPAIGN_COMMAND_H
#define TENGEN_CLI_CAMPAIGN_COMMAND_H

#include "cli/command.h"
#include "selfplay/campaign/campaign.h"

typedef struct {
    int threads;
    const char *shard;
    bool step;
} CampaignArguments;

/* --threads, --shard and --step. Each command declares its own --out and --budget. */
extern const Option CAMPAIGN_OPTIONS[];

/* Runs the campaign with progress and Ctrl-C; its finish() prints the results, with the progress bar
 * already gone. A NULL `folder` means a temporary one, and `budget_seconds` of 0 no limit. Being
 * interrupted is a failure that says how to resume. */
bool campaign_command(const Campaign *campaign, const char *folder, double budget_seconds,
                      const CampaignArguments *arguments, Invocation *call, Error *err);

#endif
