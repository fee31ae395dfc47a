#include <stdio.h>

#include "base/format.h"
#include "cli/args/command.h"
#include "selfplay/store/merge.h"

typedef struct {
    TextList sources;
    const char *out;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("SOURCE", Arguments, sources), .required = true,
      .help = "a shard's folder, or a game file" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FOLDER, .value = "DIR", .required = true,
      .help = "a new folder, or one that holds the same run" },
    { 0 },
};

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    MergeCounts counts;
    if (!merge_runs(arguments->sources.items, arguments->sources.count, arguments->out, call->progress,
                    &counts, err))
        return false;
    printf("%s holds %s of %s jobs%s\n", arguments->out, format_count(counts.jobs).text,
           format_count(counts.planned).text,
           counts.jobs < counts.planned ? "; the run's own command plays the rest" : "");
    return true;
}

const Command merge_command = {
    .name = "merge",
    .summary = "gather the shards of one run into one folder",
    .description =
        "A job that was played twice counts once, damage is passed over, and the sources stay as they "
        "are. Runs with other settings, weights or engine versions are refused.",
    .example = "tengen merge shard0 shard1 shard2 --out games",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
