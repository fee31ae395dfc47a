/* The options and the one call that every command with a campaign shares. */
#ifndef TENGEN_CLI_OPTIONS_CAMPAIGN_H
#define TENGEN_CLI_OPTIONS_CAMPAIGN_H

#include "cli/args/command.h"
#include "cli/options/slurm.h"
#include "selfplay/campaign/campaign.h"

typedef struct {
    int threads, memory_mib;
    const char *shard;
    bool step;
    SlurmArguments slurm;
    const char *folder_option; /* for messages, if it is not --out; "" if the command has none */
} CampaignArguments;

/* --threads, --memory, --shard, --step and --slurm. Each command declares its own --out and --budget. */
extern const Option CAMPAIGN_OPTIONS[];

/* Runs the campaign with progress and Ctrl-C; its finish() prints the results, with the progress bar
 * already gone. A NULL `folder` means a temporary one, and `budget_seconds` of 0 no limit. Being
 * interrupted is a failure that says how to resume. */
bool campaign_command(const Campaign *campaign, const char *folder, double budget_seconds,
                      const CampaignArguments *arguments, Invocation *call, Error *err);

/* From now on, Ctrl-C or SIGTERM sets this flag; a second Ctrl-C ends the process at once. A long callback
 * may poll it and fail, which then counts as being interrupted. */
const atomic_bool *campaign_stop_flag(void);

/* Checks the arguments, and starts to catch signals. */
bool campaign_run_options(const CampaignArguments *arguments, const char *folder, Invocation *call,
                          RunOptions *options, Error *err);

#endif
