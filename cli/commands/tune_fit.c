#include <stdio.h>

#include "base/file.h"
#include "base/format.h"
#include "cli/options/campaign.h"
#include "cli/options/game.h"
#include "cli/options/source.h"
#include "cli/output/output.h"
#include "eval-tuning/fit/fit.h"

typedef struct {
    TextList sources;
    const char *out, *start;
    int game, memory;
    FitOptions fit;
    SourceArguments source;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("SOURCE", Arguments, sources), .required = true, .help = "run folders or files of games" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_WEIGHTS, .value = "WEIGHTS", .required = true,
      .help = "the file to write" },
    { OPTION_PATH("--from", Arguments, start), .value = "WEIGHTS", .preset = "zero",
      .help = "weights to continue from: a file, 'default' or 'zero'" },
    { OPTION_PATH("--checkpoint", Arguments, fit.checkpoint), .output = OUTPUT_WEIGHTS, .value = "WEIGHTS",
      .help = "keep the best weights so far here" },
    { OPTION_CHOICE("--size", Arguments, fit.size, NETWORK_SIZE_NAMES), .value = "SIZE",
      .help = "of the network, if not that of --from; from zero it is medium" },
    { OPTION_INT("--batch", Arguments, fit.batch, 1, FIT_BATCH_MAX), .preset = FIT_PRESET(BATCH),
      .help = "positions a step; each thread needs 128" },
    { OPTION_FLAG("--linear", Arguments, fit.linear), .help = "fit plain pattern weights alone" },
    { OPTION_INT("--epochs", Arguments, fit.epochs, 1, FIT_EPOCHS_MAX), .preset = FIT_PRESET(EPOCHS),
      .help = "passes over the games" },
    { OPTION_INT("--patience", Arguments, fit.patience, 0, FIT_EPOCHS_MAX), .preset = FIT_PRESET(PATIENCE),
      .help = "stop after this many epochs without a better validation loss; 0 never stops" },
    { OPTION_REAL("--learning-rate", Arguments, fit.learning_rate, 1e-9, 100),
      .preset = FIT_PRESET(LEARNING_RATE), .help = "Adam's step at its largest" },
    { OPTION_REAL("--decay", Arguments, fit.decay, 0, 10), .preset = FIT_PRESET(DECAY),
      .help = "how hard rare patterns are pulled towards similar ones" },
    { OPTION_REAL("--result-share", Arguments, fit.result_share, 0, 1), .preset = FIT_PRESET(RESULT_SHARE),
      .help = "the game result's share of the target; the rest is search scores" },
    { OPTION_REAL("--lookahead", Arguments, fit.lookahead, 0, 1), .preset = FIT_PRESET(LOOKAHEAD),
      .help = "the share of that rest which comes from later moves" },
    { OPTION_REAL("--policy-weight", Arguments, fit.policy_weight, 0, 100),
      .preset = FIT_PRESET(POLICY_WEIGHT), .help = "of the policy's loss, where the value's is 1" },
    { OPTION_REAL("--policy-temperature", Arguments, fit.policy_temperature, 1, 1000),
      .preset = FIT_PRESET(POLICY_TEMPERATURE),
      .help = "a recorded alternative this far below the best score is taught 0.37 times as much" },
    { OPTION_U64("--seed", Arguments, fit.seed, 0, UINT64_MAX), .preset = "1",
      .help = "for the order of the games" },
    { OPTION_INT("--threads", Arguments, fit.threads, 1, 4096), .help = "use this many; by default all" },
    { OPTION_INT("--memory", Arguments, memory, 1, 1 << 20), .value = "MIB", .preset = "1024",
      .help = "for the games, at 64 bytes a move; beyond it they stream from a temporary file" },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, source, SOURCE_OPTIONS) },
    { 0 },
};

static void print_report(const FitReport *report)
{
    puts("epoch\ttraining\tvalidation\tvalue\tpolicy\tmoves_guessed");
    for (int i = 0; i <= report->epoch_count; i++) {
        const FitEpoch *epoch = &report->epochs[i];
        printf("%d\t", i);
        if (i > 0)
            printf("%.5f", epoch->training.total);
        printf("\t%.5f\t%.5f\t%.4f\t%.3f\n", epoch->validation.total, epoch->validation.value,
               epoch->validation.policy, epoch->validation.moves_guessed);
    }
}

static bool fit_and_save(const Arguments *arguments, const Samples *samples, const Weights *start,
                         Invocation *call, Error *err)
{
    FitOptions options = arguments->fit;
    Path state;
    if (!path_format(&state, err, "%s.fitting", arguments->out))
        return false;
    options.size = invocation_has(call, "--size") ? options.size : FIT_SIZE_OF_START;
    options.state = state.text;
    options.stop = campaign_stop_flag();
    options.progress = call->progress;
    FitReport report;
    Weights *fitted = fit_weights(samples, start, &options, &report, err);
    if (!fitted)
        return false;
    invocation_end_progress(call);
    print_report(&report);
    bool ok = report.best_epoch > 0
                  ? weights_save(fitted, arguments->out, err)
                  : error_set(err,
                              "no epoch beat the starting weights, so %s was not written; give more games or "
                              "lower --learning-rate",
                              arguments->out);
    if (ok)
        progress_note(call->progress, "wrote epoch %d, fitted to %s positions, to %s", report.best_epoch,
                      format_count(report.positions).text, arguments->out);
    weights_destroy(fitted);
    return ok;
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    if (arguments->fit.linear && arguments->fit.size != NETWORK_SMALL)
        return usage_error(call, err, "only a small network can be --linear");
    GameKind game = (GameKind)arguments->game;
    SourceOptions reading = source_options(&arguments->source, game, call);
    Weights *start = weights_open(arguments->start, game, err);
    Samples *samples = start ? samples_create(game, (size_t)arguments->memory << 20, err) : NULL;
    bool ok = samples != NULL;
    if (ok) {
        SourceVisitor visitor = samples_visitor(samples);
        ok = sources_read(&arguments->sources, &reading, &visitor, err) &&
             fit_and_save(arguments, samples, start, call, err);
    }
    samples_destroy(samples);
    weights_destroy(start);
    return ok;
}

const Command tune_fit_command = {
    .name = "tune fit",
    .summary = "fit the evaluation's value and policy to games",
    .description =
        "Holds out one game in 25, prints the losses by epoch, and writes the weights of the epoch that "
        "did best on those games. After an interruption the same command resumes. A lower loss is not yet "
        "strength: confirm it with 'tengen match'.",
    .example = "tengen tune fit games --from default --out new.weights",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
