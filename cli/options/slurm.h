/* --slurm and the options that go with it. */
#ifndef TENGEN_CLI_OPTIONS_SLURM_H
#define TENGEN_CLI_OPTIONS_SLURM_H

#include "cli/args/command.h"
#include "selfplay/slurm/slurm.h"

typedef struct {
    bool enabled, dry_run;
    int tasks, cpus_per_task;
    const char *partition, *account, *time;
    TextList sbatch, sbatch_fold;
} SlurmArguments;

extern const Option SLURM_OPTIONS[];

/* Refuses any of those options without --slurm. */
bool slurm_arguments_check(const SlurmArguments *arguments, Invocation *call, Error *err);

/* Under --slurm, takes the place of campaign_run(). It prints the scripts, or submits the run and
 * reports CAMPAIGN_WAITING, or does the work of the fold job that this process is. */
bool slurm_command(const Campaign *campaign, const RunOptions *options, const SlurmArguments *arguments,
                   Invocation *call, CampaignReport *report, Error *err);

#endif
