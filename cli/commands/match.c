#include "cli/options/tuning.h"
#include "cli/output/output.h"
#include "eval-tuning/match/summary.h"

enum { DEFAULT_PAIRS = 100, DEFAULT_NODES = 10000 };

typedef struct {
    const char *specs[2];
    const char *openings, *sprt, *out;
    uint64_t pairs, batch;
    double alpha, beta, budget;
    int jitter;
    bool json;
    TuningArguments tuning;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("--first", Arguments, specs[0]), .value = "SPEC", .required = true,
      .help = "the player that results are for" },
    { OPTION_TEXT("--second", Arguments, specs[1]), .value = "SPEC", .required = true,
      .help = "its opponent" },
    { OPTION_PATH("--openings", Arguments, openings), .value = "FILE",
      .help = "start positions, used in order; without it balanced ones are made" },
    { OPTION_U64("--pairs", Arguments, pairs, 1, MATCH_MAX_PAIRS),
      .help = "pairs of games at most; without it one for each opening given, or else 100, or as many as "
              "--sprt or --budget takes" },
    { OPTION_INT("--jitter", Arguments, jitter, 0, 90), .value = "PERCENT",
      .help = "vary each move's nodes by up to this, so that a few openings give many different games" },
    { OPTION_TEXT("--sprt", Arguments, sprt), .value = "ELO0,ELO1",
      .help = "stop when a sequential test accepts one of these differences" },
    { OPTION_REAL("--alpha", Arguments, alpha, 1e-6, 0.4), .preset = "0.05",
      .help = "the test's chance of accepting ELO1 when ELO0 is true" },
    { OPTION_REAL("--beta", Arguments, beta, 1e-6, 0.4), .preset = "0.05",
      .help = "its chance of accepting ELO0 when ELO1 is true" },
    { OPTION_U64("--batch", Arguments, batch, 1, MATCH_MAX_BATCH), .preset = "32",
      .help = "the fewest pairs in a round of the test; raise it for many cores" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FOLDER, .value = "DIR",
      .help = "keep the games here, so that the same command resumes" },
    { OPTION_DURATION("--budget", Arguments, budget), .help = "stop after this long, over all resumes" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { OPTION_GROUP(Arguments, tuning, TUNING_OPTIONS) },
    { 0 },
};

/* The campaign's context points to the first member. */
typedef struct {
    Match match;
    Weights *weights[2];
    const Arguments *arguments;
    const Invocation *call;
} MatchCommand;

static bool finish(void *context, const CampaignReport *report, Error *err)
{
    const MatchCommand *command = context;
    const Match *match = &command->match;
    if (!pair_tally_check(&match->tally, err))
        return false;
    if (report->status == CAMPAIGN_DONE && match->sprt.verdict == SPRT_UNDECIDED &&
        match_pair_limit(match) < match->pairs)
        progress_note(
            command->call->progress,
            "stopped after the %zu openings given, since without --jitter these players would repeat "
            "their games",
            match->openings.given.count);
    if (command->arguments->json)
        return output_json(match_json(match), err);
    Buffer text = { 0 };
    match_write_text(match, &text);
    return output_text(&text, err);
}

static bool prepare(MatchCommand *command, Invocation *call, Error *err)
{
    const Arguments *arguments = command->arguments;
    Match *match = &command->match;
    if (arguments->sprt && !sprt_parse_bounds(arguments->sprt, &match->test, err))
        return usage_error(call, err, "--sprt: %s", err->message);
    if (!arguments->sprt && (invocation_has(call, "--alpha") || invocation_has(call, "--beta")))
        return usage_error(call, err,
                           "--alpha and --beta are the error rates of a test: add --sprt ELO0,ELO1");
    for (int side = FIRST_PLAYER; side <= SECOND_PLAYER; side++)
        if (!player_parse(arguments->specs[side], match->game, DEFAULT_NODES, &match->players[side],
                          &command->weights[side], err))
            return error_context(err, "%s", OPTIONS[side].name);
    if (!opening_supply_open(&match->openings, arguments->openings, match->game, match->seed, err))
        return false;
    if (match->pairs == 0 && arguments->openings)
        match->pairs = match->openings.given.count;
    else if (match->pairs == 0)
        match->pairs = arguments->sprt || arguments->budget > 0 ? MATCH_MAX_PAIRS : DEFAULT_PAIRS;
    return true;
}

static bool run(const void *values, Invocation *call, Error *err)
{
    const Arguments *arguments = values;
    MatchCommand command = {
        .match = {
            .game = (GameKind)arguments->tuning.game,
            .pairs = arguments->pairs,
            .seed = arguments->tuning.seed,
            .jitter = arguments->jitter,
            .sequential = arguments->sprt != NULL,
            .test = { .alpha = arguments->alpha, .beta = arguments->beta },
            .batch = arguments->batch,
        },
        .arguments = arguments,
        .call = call,
    };
    bool ok =
        prepare(&command, call, err) && tuning_command(match_campaign(&command.match), finish, arguments->out,
                                                       arguments->budget, &arguments->tuning, call, err);
    pair_tally_free(&command.match.tally);
    opening_supply_close(&command.match.openings);
    weights_destroy(command.weights[FIRST_PLAYER]);
    weights_destroy(command.weights[SECOND_PLAYER]);
    return ok;
}

const Command match_command = {
    .name = "match",
    .summary = "measure the difference in Elo between two players",
    .description = "Plays each opening with both colours, and gives the first player's score and Elo with a "
                   "95% interval. Identical pairs count once.\n"
                   "A SPEC is a list, separated by commas, of " PLAYER_SPEC_HELP
                   ". With no limit, a player gets 10,000 nodes a move.",
    .example = "tengen match --first nodes=10000 --second nodes=5000 --pairs 200\n"
               "tengen match --first weights=new.weights --second weights=default --sprt 0,10 --out test",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
