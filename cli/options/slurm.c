#include "cli/options/slurm.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "cli/output/output.h"

const Option SLURM_OPTIONS[] = {
    { OPTION_FLAG("--slurm", SlurmArguments, enabled),
      .help = "submit the run to Slurm and return; follow it with 'tengen status'" },
    { OPTION_INT("--tasks", SlurmArguments, tasks, 1, SLURM_MAX_TASKS), .preset = "16",
      .help = "with --slurm: the most tasks in a round's job array" },
    { OPTION_INT("--cpus-per-task", SlurmArguments, cpus_per_task, 1, 4096),
      .help = "with --slurm: CPUs, and so threads, for each job" },
    { OPTION_TEXT("--partition", SlurmArguments, partition), .value = "NAME",
      .help = "with --slurm: the partition" },
    { OPTION_TEXT("--account", SlurmArguments, account), .value = "NAME",
      .help = "with --slurm: the account" },
    { OPTION_TEXT("--time", SlurmArguments, time), .value = "LIMIT",
      .help = "with --slurm: each job's time limit, as sbatch reads it, such as 2:00:00" },
    { OPTION_TEXTS("--sbatch", SlurmArguments, sbatch), .value = "OPTION",
      .help = "with --slurm: any other sbatch option, as in --sbatch=--mem=4G" },
    { OPTION_TEXTS("--sbatch-fold", SlurmArguments, sbatch_fold), .value = "OPTION",
      .help = "with --slurm: an sbatch option for the jobs that fold and fit only" },
    { OPTION_FLAG("--dry-run", SlurmArguments, dry_run),
      .help = "with --slurm: print the scripts and submit nothing" },
    { 0 },
};

bool slurm_arguments_check(const SlurmArguments *arguments, Invocation *call, Error *err)
{
    for (const Option *option = SLURM_OPTIONS; option->name && !arguments->enabled; option++)
        if (invocation_has(call, option->name))
            return usage_error(call, err, "%s needs --slurm", option->name);
    return true;
}

static bool add_named(GPtrArray *options, const char *name, const char *value, Error *err)
{
    g_autofree char *option = g_strconcat("--", name, "=", value, NULL);
    return !value || slurm_add_option(options, option, err);
}

static bool add_all(GPtrArray *options, TextList given, Error *err)
{
    for (size_t i = 0; i < given.count; i++)
        if (!slurm_add_option(options, given.items[i], err))
            return false;
    return true;
}

static bool fill_request(SlurmRequest *request, const SlurmArguments *arguments, Invocation *call, Error *err)
{
    for (int i = 1; i < call->argc; i++)
        if (strcmp(call->argv[i], "--dry-run") != 0)
            g_ptr_array_add(request->command, (void *)call->argv[i]);
    call->misused = !add_named(request->options, "partition", arguments->partition, err) ||
                    !add_named(request->options, "account", arguments->account, err) ||
                    !add_named(request->options, "time", arguments->time, err) ||
                    !add_all(request->options, arguments->sbatch, err) ||
                    !add_all(request->fold_options, arguments->sbatch_fold, err);
    return !call->misused;
}

static bool print_scripts(const SlurmRequest *request, Error *err)
{
    Buffer text = { 0 };
    bool ok = slurm_describe(request, &text, err) && output_text(&text, err);
    buffer_free(&text);
    return ok;
}

static bool submit(const SlurmRequest *request, const Campaign *campaign, const RunOptions *options,
                   Error *err)
{
    uint64_t job = 0;
    if (!slurm_start(request, campaign, options, &job, err))
        return false;
    Buffer folder = { 0 };
    escape_shell(&folder, request->folder);
    (void)fprintf(stderr,
                  "Submitted to Slurm; the first job is %" PRIu64 ". Follow the run with: tengen status %s\n",
                  job, buffer_text(&folder));
    buffer_free(&folder);
    return true;
}

bool slurm_command(const Campaign *campaign, const RunOptions *options, const SlurmArguments *arguments,
                   Invocation *call, CampaignReport *report, Error *err)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_autoptr(GPtrArray) for_all = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) for_folds = g_ptr_array_new_with_free_func(g_free);
    SlurmRequest request = { .folder = options->folder,
                             .command = command,
                             .options = for_all,
                             .fold_options = for_folds,
                             .tasks = arguments->tasks,
                             .cpus_per_task = arguments->cpus_per_task,
                             .threads = options->threads };
    *report = (CampaignReport){ .status = CAMPAIGN_WAITING };
    bool ok = fill_request(&request, arguments, call, err);
    if (ok && arguments->dry_run)
        ok = print_scripts(&request, err);
    else if (ok && slurm_step())
        ok = slurm_fold(&request, campaign, *options, report, err);
    else if (ok)
        ok = submit(&request, campaign, options, err);
    return ok;
}
