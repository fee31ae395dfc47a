#include <inttypes.h>
#include <stdio.h>

#include "base/file.h"
#include "cli/options/tuning.h"
#include "cli/output/output.h"
#include "eval-tuning/report/report.h"
#include "eval-tuning/spsa/run.h"

enum { DEFAULT_NODES = 5000 };

typedef struct {
    const char *out, *params, *player, *openings;
    uint64_t pairs, batch;
    double rate, budget;
    TuningArguments tuning;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FOLDER,
      .writes = (const char *const[]){ "tuned.weights", TUNING_FILE_NAMES, NULL }, .value = "DIR",
      .required = true, .help = "for the games, tuned.weights and the report; the same command resumes" },
    { OPTION_TEXT("--params", Arguments, params), .value = "LIST", .preset = "all",
      .help = "all, or NAME and NAME=START:MIN:MAX:STEP separated by commas" },
    { OPTION_TEXT("--player", Arguments, player), .value = "SPEC", .preset = "weights=default",
      .help = "whose parameters to tune, as for match; 5,000 nodes a move if it sets no limit" },
    { OPTION_U64("--pairs", Arguments, pairs, 1, 1e7), .preset = "5000", .help = "pairs of games in all" },
    { OPTION_DURATION("--budget", Arguments, budget), .help = "stop after this long, over all resumes" },
    { OPTION_PATH("--openings", Arguments, openings), .value = "FILE",
      .help = "start positions; without it balanced ones are made" },
    { OPTION_U64("--batch", Arguments, batch, 1, SPSA_MAX_BATCH), .preset = "32",
      .help = "pairs played between updates; raise it for many cores" },
    { OPTION_REAL("--rate", Arguments, rate, 1e-6, 1), .preset = SPSA_DEFAULT_RATE,
      .help = "the steps that a value moves, at first, for each game won on balance" },
    { OPTION_GROUP(Arguments, tuning, TUNING_OPTIONS) },
    { 0 },
};

/* The campaign's context points to the first member. */
typedef struct {
    SpsaRun run;
    const char *folder;
    const Progress *progress;
} SpsaCommand;

static bool print_values(const Spsa *spsa, Error *err)
{
    Buffer out = { 0 };
    buffer_append_text(&out, "parameter\tstart\ttuned\n");
    for (int i = 0; i < spsa->count; i++) {
        const SpsaParam *param = &spsa->params[i];
        buffer_printf(&out, "%s\t%s\t%s\n", param->name, spsa_value_text(param, param->start).text,
                      spsa_value_text(param, spsa->now.values[i]).text);
    }
    return output_table(&out, "lrr", err);
}

static bool finish(void *context, const CampaignReport *report, Error *err)
{
    (void)report;
    const SpsaCommand *command = context;
    const Spsa *spsa = &command->run.spsa;
    uint64_t counted = pentanomial_pairs(&spsa->tally.results);
    if (!pair_tally_check(&spsa->tally, err) ||
        !tuning_report_write(command->folder, &(Generations){ 0 }, spsa, command->progress, err) ||
        !print_values(spsa, err))
        return false;
    printf("\nAfter %" PRIu64 " pairs", counted);
    if (counted < spsa->tally.played)
        printf(" (and %" PRIu64 " left out as repeats or for faults)", spsa->tally.played - counted);
    printf(". Confirm the values with a match on other openings.\n");
    if (player_is_outside(&command->run.player))
        return true;
    Path path;
    if (!path_join(&path, command->folder, "tuned.weights", err))
        return false;
    bool keep = command->run.earlier_engine && path_exists(path.text);
    if (!keep && !spsa_run_save_weights(&command->run, path.text, err))
        return false;
    printf("Weights: %s\n", path.text);
    return true;
}

static bool prepare(SpsaRun *run, const Arguments *arguments, Weights **weights, Invocation *call, Error *err)
{
    if (!player_parse(arguments->player, run->game, DEFAULT_NODES, &run->player, weights, err))
        return error_context(err, "--player");
    if (!spsa_choose(&run->spsa, arguments->params, &run->player, err))
        return usage_error(call, err, "--params: %s", err->message);
    return opening_supply_open(&run->openings, arguments->openings, run->game, run->spsa.seed, err);
}

static bool run(const void *values, Invocation *call, Error *err)
{
    const Arguments *arguments = values;
    SpsaCommand command = {
        .run = { .game = (GameKind)arguments->tuning.game,
                 .pairs = arguments->pairs,
                 .batch = arguments->batch,
                 .spsa = { .seed = arguments->tuning.seed, .rate = arguments->rate } },
        .folder = arguments->out,
        .progress = call->progress,
    };
    Weights *weights = NULL;
    bool ok = prepare(&command.run, arguments, &weights, call, err) &&
              tuning_command(spsa_run_campaign(&command.run), finish, arguments->out, arguments->budget,
                             &arguments->tuning, call, err);
    spsa_free(&command.run.spsa);
    opening_supply_close(&command.run.openings);
    weights_destroy(weights);
    return ok;
}

const Command tune_spsa_command = {
    .name = "tune spsa",
    .summary = "tune search parameters, or an outside engine's options, by play",
    .description = "Each pair of games is between two random variations of the player, and the values move "
                   "towards the winner's. It takes thousands of pairs, and more for more parameters. "
                   "'tengen tune show' lists the search parameters.",
    .example = "tengen tune spsa --out spsa --player weights=best.weights,nodes=5000 --budget 30m\n"
               "tengen tune spsa --out other --player engine=./pbrain-other --params caution_factor=3:0:5:1",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
