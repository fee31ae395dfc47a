#include <stdio.h>

#include "cli/options/tuning.h"
#include "cli/output/output.h"
#include "eval-tuning/loop/loop.h"
#include "eval-tuning/match/summary.h"

enum { MAX_GAMES = 10000000 };

typedef struct {
    LoopSettings loop;
    TextList sources;
    const char *from, *gate;
    double budget, learning_rate, result_share;
    int epochs, size, fit_batch;
    bool linear;
    TuningArguments tuning;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("SOURCE", Arguments, sources), .help = "earlier games, to add to every fit" },
    { OPTION_PATH("--out", Arguments, loop.folder), .output = OUTPUT_FOLDER,
      .writes = (const char *const[]){ TUNING_FILE_NAMES, NULL }, .value = "DIR", .required = true,
      .help = "for the games, best.weights and the report; the same command resumes" },
    { OPTION_PATH("--from", Arguments, from), .value = "WEIGHTS",
      .help = "start from this file, or from 'zero', and not from the built-in weights" },
    { OPTION_DURATION("--budget", Arguments, budget),
      .help = "stop after this long, over all resumes; 10m unless --generations is given" },
    { OPTION_U64("--generations", Arguments, loop.generations, 1, 1e6), .help = "stop after so many" },
    { OPTION_U64("--nodes", Arguments, loop.nodes, 1, PLAYER_NODES_MAX), .preset = "2000",
      .help = "nodes a move, in all games" },
    { OPTION_U64("--first-games", Arguments, loop.first_games, 1, MAX_GAMES), .preset = "500",
      .help = "self-play games in the first generation; each later one has a third more" },
    { OPTION_U64("--games", Arguments, loop.games, 1, MAX_GAMES), .preset = "20000",
      .help = "self-play games in a generation, at most" },
    { OPTION_INT("--variety", Arguments, loop.variety, 0, SCORE_ESTIMATE_MAX), .preset = "0",
      .help = "how far below the best score a self-play move may be" },
    { OPTION_INT("--variety-plies", Arguments, loop.variety_plies, 1, MAX_PLIES), .preset = "10",
      .help = "the moves after the start that may vary so" },
    { OPTION_PATH("--exclude", Arguments, loop.exclude), .value = "FILE",
      .help = "openings never to start from, such as those of a later match" },
    { OPTION_U64("--window", Arguments, loop.window, 1, 1e6), .preset = "6",
      .help = "recent generations whose games a fit sees" },
    { OPTION_INT("--epochs", Arguments, epochs, 1, FIT_EPOCHS_MAX), .preset = FIT_PRESET(EPOCHS),
      .help = "of each fit, as for tune fit" },
    { OPTION_REAL("--learning-rate", Arguments, learning_rate, 1e-9, 100),
      .preset = FIT_PRESET(LEARNING_RATE), .help = "as for tune fit" },
    { OPTION_REAL("--result-share", Arguments, result_share, 0, 1), .preset = FIT_PRESET(RESULT_SHARE),
      .help = "as for tune fit" },
    { OPTION_CHOICE("--size", Arguments, size, NETWORK_SIZE_NAMES), .value = "SIZE",
      .help = "as for tune fit" },
    { OPTION_INT("--fit-batch", Arguments, fit_batch, 1, FIT_BATCH_MAX), .preset = FIT_PRESET(BATCH),
      .help = "as --batch of tune fit" },
    { OPTION_INT("--alternatives", Arguments, loop.alternatives, 0, SCORE_ESTIMATE_MAX), .value = "MARGIN",
      .preset = "0", .help = "also teach the policy the moves this near the best score" },
    { OPTION_FLAG("--linear", Arguments, linear), .help = "fit plain pattern weights alone" },
    { OPTION_TEXT("--gate", Arguments, gate), .value = "ELO0,ELO1", .preset = "0,30",
      .help = "the sequential test that a candidate must pass" },
    { OPTION_REAL("--gate-risk", Arguments, loop.gate.alpha, 1e-6, 0.4), .preset = "0.1",
      .help = "its chance of an error at either bound" },
    { OPTION_U64("--gate-pairs", Arguments, loop.gate_pairs, 1, MATCH_MAX_BATCH), .preset = "500",
      .help = "a candidate still undecided after these pairs is not promoted" },
    { OPTION_U64("--spsa-pairs", Arguments, loop.spsa_pairs, 0, MAX_GAMES), .preset = "0",
      .help = "pairs of SPSA on each candidate's search parameters" },
    { OPTION_TEXT("--spsa-params", Arguments, loop.spsa_params), .value = "LIST", .preset = "all",
      .help = "as --params of tune spsa" },
    { OPTION_REAL("--spsa-rate", Arguments, loop.spsa_rate, 1e-6, 1), .preset = SPSA_DEFAULT_RATE,
      .help = "as --rate of tune spsa" },
    { OPTION_U64("--batch", Arguments, loop.batch, 1, SPSA_MAX_BATCH), .preset = "32",
      .help = "pairs in a round of SPSA or the gate; raise it for many cores" },
    { OPTION_GROUP(Arguments, tuning, TUNING_OPTIONS) },
    { 0 },
};

static bool print_generations(const Generations *generations, Error *err)
{
    Buffer out = { 0 };
    buffer_append_text(&out, "generation\tgames\tpairs\tElo\tlow\thigh\tverdict\n");
    for (size_t i = 0; i < generations->count; i++) {
        const Generation *generation = &generations->items[i];
        EloEstimate estimate = pentanomial_elo(&generation->gate);
        buffer_printf(&out, "%zu\t%s\t%s\t%s\t%s\t%s\t%s\n", i + 1, format_count(generation->games).text,
                      format_count(pentanomial_pairs(&generation->gate)).text, format_elo(estimate.elo).text,
                      format_elo(estimate.low).text, format_elo(estimate.high).text,
                      generation_verdict_name(generation));
    }
    buffer_append_char(&out, '\n');
    return output_table(&out, "rrrrrr", err);
}

static bool finish(void *context, const CampaignReport *report, Error *err)
{
    (void)report;
    Loop *loop = context;
    Path best;
    if (!loop_publish(loop, err) || !loop_best_path(loop, &best, err) ||
        (loop->finished.count > 0 && !print_generations(&loop->finished, err)))
        return false;
    if (loop->best_generation == 0)
        printf("No candidate has passed yet, so %s holds the starting weights.\n"
               "The same command with a larger limit goes on.\n",
               best.text);
    else
        printf("Best weights: %s, from generation %zu.\n"
               "Stopped tests overstate gains: measure the total with 'tengen match'.\n",
               best.text, loop->best_generation);
    return true;
}

static bool run_loop(const LoopSettings *settings, const Arguments *arguments, Invocation *call, Error *err)
{
    enum { DEFAULT_BUDGET_SECONDS = 600 };
    bool has_limit = arguments->budget > 0 || settings->generations > 0;
    Loop loop;
    bool ok =
        loop_open(&loop, settings, err) &&
        tuning_command(loop_campaign(&loop), finish, settings->folder,
                       has_limit ? arguments->budget : DEFAULT_BUDGET_SECONDS, &arguments->tuning, call, err);
    loop_close(&loop);
    return ok;
}

static FitOptions fit_options(const Arguments *arguments, const Invocation *call)
{
    FitOptions fit = fit_options_default();
    fit.size = invocation_has(call, "--size") ? arguments->size : FIT_SIZE_OF_START;
    fit.batch = arguments->fit_batch;
    fit.epochs = arguments->epochs;
    fit.learning_rate = arguments->learning_rate;
    fit.result_share = arguments->result_share;
    fit.linear = arguments->linear;
    fit.threads = arguments->tuning.campaign.threads;
    fit.stop = campaign_stop_flag();
    fit.progress = call->progress;
    return fit;
}

static bool run(const void *values, Invocation *call, Error *err)
{
    const Arguments *arguments = values;
    LoopSettings settings = arguments->loop;
    if (!sprt_parse_bounds(arguments->gate, &settings.gate, err))
        return usage_error(call, err, "--gate: %s", err->message);
    settings.gate.beta = settings.gate.alpha;
    settings.seed = arguments->tuning.seed;
    settings.sources = arguments->sources.items;
    settings.source_count = arguments->sources.count;
    settings.progress = call->progress;
    settings.fit = fit_options(arguments, call);

    Weights *start = weights_open(arguments->from, (GameKind)arguments->tuning.game, err);
    settings.start = start;
    bool ok = start && run_loop(&settings, arguments, call, err);
    weights_destroy(start);
    return ok;
}

const Command tune_loop_command = {
    .name = "tune loop",
    .summary = "make stronger weights by self-play",
    .description = "Plays games with the best weights so far, fits new weights to the recent games, and "
                   "promotes them only if they pass a test against the best on fresh openings; and repeats. "
                   "DIR/best.weights always holds the best.",
    .example = "tengen tune loop --out first --from zero --budget 10m\n"
               "tengen tune loop first --out second --from first/best.weights --nodes 5000 --budget 2h",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
