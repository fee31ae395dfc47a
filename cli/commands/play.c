#include "cli/options/campaign.h"
#include "selfplay/play/runner.h"

typedef struct {
    const char *folder, *shard;
    int round, threads;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("DIR", Arguments, folder), .output = OUTPUT_FOLDER, .required = true,
      .help = "the run's folder" },
    { OPTION_TEXT("--shard", Arguments, shard), .value = "I/N",
      .help = "play only share I of N, counting from 0" },
    { OPTION_INT("--round", Arguments, round, 0, INT32_MAX), .value = "R",
      .help = "play this round, which a study may have planned ahead (default: the open one)" },
    { OPTION_INT("--threads", Arguments, threads, 1, MAX_THREADS), .value = "T",
      .help = "jobs at a time (default: one for each CPU that may be used)" },
    { 0 },
};

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    CampaignArguments share = { .threads = arguments->threads, .shard = arguments->shard };
    RunOptions options;
    CampaignReport report;
    if (!campaign_run_options(&share, arguments->folder, call, &options, err) ||
        !campaign_play_shard(&options, invocation_has(call, "--round") ? arguments->round : OPEN_ROUND,
                             &report, err))
        return false;
    if (report.jobs_played == 0 && report.jobs_missing == 0)
        progress_note(call->progress, "nothing is left to play in round %u", report.round);
    return report.status != CAMPAIGN_INTERRUPTED || error_set(err, "interrupted; the same command resumes");
}

const Command play_command = {
    .name = "play",
    .summary = "play a share of the round that a run has planned",
    .description =
        "Any command with --step leaves a round planned in its folder. Play its shards anywhere that "
        "sees the folder, then repeat the command with --step to fold them and plan the next round.",
    .example = "tengen play study --shard 3/8",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
