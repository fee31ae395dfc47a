#include "cli/options/campaign.h"

#include <math.h>
#include <signal.h>

#include "base/format.h"
#include "base/temporary.h"
#include "book/tools/aids.h"
#include "selfplay/play/runner.h"
#include "selfplay/store/run_info.h"

const Option CAMPAIGN_OPTIONS[] = {
    { OPTION_INT("--threads", CampaignArguments, threads, 1, MAX_THREADS), .value = "T",
      .help = "games at a time (default: one for each CPU that may be used)" },
    { OPTION_INT("--memory", CampaignArguments, memory_mib, 1, RUN_MEMORY_MIB_MAX), .value = "MIB",
      .help = "the most for one job's hash table, and for its solver; each takes about 32 bytes a node of "
              "its limit "
              "(default: 1024, or what the run began with)" },
    { OPTION_TEXT("--shard", CampaignArguments, shard), .value = "I/N",
      .help = "play only share I of N, counting from 0" },
    { OPTION_FLAG("--step", CampaignArguments, step),
      .help = "fold what is played and plan the next round, for 'tengen play'" },
    { OPTION_GROUP(CampaignArguments, slurm, SLURM_OPTIONS) },
    { 0 },
};

/* A signal handler can reach nothing but a global. */
static atomic_bool stop_requested; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static void request_stop(int signal_number)
{
    (void)signal_number;
    stop_requested = true;
}

/* A signal that the caller ignores, as under nohup, stays ignored. */
static void catch_signal(int signal_number, unsigned flags)
{
    struct sigaction action;
    if (sigaction(signal_number, NULL, &action) != 0 || action.sa_handler == SIG_IGN)
        return;
    action = (struct sigaction){ .sa_handler = request_stop, .sa_flags = (int)(SA_RESTART | flags) };
    sigaction(signal_number, &action, NULL);
}

const atomic_bool *campaign_stop_flag(void)
{
    catch_signal(SIGINT, SA_RESETHAND);
    catch_signal(SIGTERM, 0);
    catch_signal(SIGHUP, 0);
    return &stop_requested;
}

static const char *folder_option(const CampaignArguments *arguments)
{
    return arguments->folder_option ? arguments->folder_option : "--out";
}

bool campaign_run_options(const CampaignArguments *arguments, const char *folder, Invocation *call,
                          RunOptions *options, Error *err)
{
    *options = (RunOptions){
        .aids = &BOOK_AIDS,
        .folder = folder,
        .temporary = !folder,
        .threads = arguments->threads,
        .step = arguments->step,
        .memory_mib = arguments->memory_mib,
        .retry_faults = !arguments->step,
        .stop = campaign_stop_flag(),
        .progress = call->progress,
    };
    if (arguments->shard && arguments->step)
        return usage_error(call, err, "--step plays nothing, so it takes no --shard");
    if (!folder && (arguments->shard || arguments->step))
        return usage_error(call, err, "--shard and --step need %s DIR", folder_option(arguments));
    if (arguments->slurm.enabled && (arguments->shard || arguments->step))
        return usage_error(call, err, "--slurm shards and steps the run itself");
    if (arguments->slurm.enabled && !folder)
        return usage_error(call, err, "--slurm needs %s DIR, a folder that all nodes share",
                           folder_option(arguments));
    Error problem;
    return !arguments->shard || shard_parse(arguments->shard, &options->shard, &problem) ||
           usage_error(call, err, "--shard: %s", problem.message);
}

static void note_waiting(const RunOptions *options, const CampaignReport *report)
{
    if (options->step)
        progress_note(options->progress, "round %u has %s jobs left for 'tengen play'", report->round,
                      format_count(report->jobs_missing).text);
    else
        progress_note(options->progress, "shard %d/%d is done; %s of %s jobs are left to the other shards",
                      options->shard.index, options->shard.count, format_count(report->jobs_missing).text,
                      format_count(report->round_jobs).text);
    if (options->step && report->jobs_missing_ahead)
        progress_note(options->progress, "round %u is planned too, with %s jobs for 'tengen play --round %u'",
                      report->round + 1, format_count(report->jobs_missing_ahead).text, report->round + 1);
}

static bool explain_interruption(const CampaignArguments *arguments, const char *folder, Error *err)
{
    if (folder)
        return error_set(err, "interrupted; the same command resumes");
    if (!*folder_option(arguments))
        return error_set(err, "interrupted");
    return error_set(err, "interrupted; with %s DIR it could resume", folder_option(arguments));
}

bool campaign_command(const Campaign *campaign, const char *folder, double budget_seconds,
                      const CampaignArguments *arguments, Invocation *call, Error *err)
{
    RunOptions options;
    Path temporary;
    if (!slurm_arguments_check(&arguments->slurm, call, err) ||
        !campaign_run_options(arguments, folder, call, &options, err) ||
        (!folder && !temporary_folder_create(&temporary, err)))
        return false;
    options.folder = folder ? folder : temporary.text;
    options.budget_ms = (int64_t)ceil(fmin(budget_seconds, 1e12) * 1000);
    CampaignReport report = { 0 };
    bool on_slurm = arguments->slurm.enabled;
    if (!on_slurm)
        slurm_note_local_run(campaign, &options);
    bool ok = on_slurm ? slurm_command(campaign, &options, &arguments->slurm, call, &report, err)
                       : campaign_run(campaign, &options, &report, err);
    if (!folder)
        folder_remove(temporary.text, NULL);
    if (ok ? report.status == CAMPAIGN_INTERRUPTED : *options.stop)
        return explain_interruption(arguments, folder, err);
    if (ok && report.status == CAMPAIGN_WAITING && !on_slurm)
        note_waiting(&options, &report);
    return ok;
}
