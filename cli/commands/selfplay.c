#include "cli/options/campaign.h"
#include "cli/options/game.h"
#include "cli/options/source.h"
#include "cli/output/output.h"
#include "selfplay/plain/summary.h"

typedef struct {
    const char *out, *openings, *weights, *player;
    uint64_t games, nodes, seed;
    int game, variety, early_nodes, alternatives, draw_at;
    double budget;
    bool play_out, json;
    CampaignArguments campaign;
    SourceArguments source;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FOLDER, .value = "DIR", .required = true,
      .help = "the run's folder" },
    { OPTION_PATH("--openings", Arguments, openings), .value = "STARTS", .preset = "all",
      .help = "all, a list such as D4,I7, or a file with one move list a line" },
    { OPTION_U64("--games", Arguments, games, 1, PLAN_MAX_JOBS), .required = true,
      .help = "games from each start, over all shards and resumes" },
    { OPTION_U64("--nodes", Arguments, nodes, 1, PLAYER_NODES_MAX), .preset = "10000",
      .help = "the mean limit for a move; a search stops sooner when its move is clear" },
    { OPTION_U64("--seed", Arguments, seed, 0, UINT64_MAX), .value = "S", .preset = "1",
      .help = "the same seed gives the same games" },
    { OPTION_PATH("--weights", Arguments, weights), .value = "FILE",
      .help = "weights other than the built-in ones" },
    { OPTION_TEXT("--player", Arguments, player), .value = "SPEC", .help = PLAYER_SPEC_HELP },
    { OPTION_INT("--variety", Arguments, variety, 0, SCORE_ESTIMATE_MAX),
      .help = "how far below the best score the first move may be; 10 is about 1% of a win (default 60)" },
    { OPTION_INT("--early-nodes", Arguments, early_nodes, 1, STYLE_EARLY_FACTOR_MAX), .preset = "1",
      .help = "give the first move this many times the nodes, falling to once over 12 moves" },
    { OPTION_INT("--alternatives", Arguments, alternatives, 1, SCORE_ESTIMATE_MAX), .value = "MARGIN",
      .help = "for training: record with each move up to four others this near the best score" },
    { OPTION_INT("--draw-at", Arguments, draw_at, 1, MAX_PLIES),
      .help = "call a game a draw at this many moves, unless a win is in sight (default 200)" },
    { OPTION_FLAG("--play-out", Arguments, play_out),
      .help = "end no game early by a proof or the draw rule" },
    { OPTION_DURATION("--budget", Arguments, budget), .help = "stop after this long, over all resumes" },
    { OPTION_GAME(Arguments, game) },
    { OPTION_FLAG("--json", Arguments, json), .help = "print the summary as JSON" },
    { OPTION_GROUP(Arguments, campaign, CAMPAIGN_OPTIONS) },
    { OPTION_GROUP(Arguments, source, SOURCE_OPTIONS) },
    { 0 },
};

typedef struct {
    Selfplay selfplay; /* first, since it is also the campaign's context */
    const Arguments *arguments;
} Context;

static bool print_summary(void *untyped, const CampaignReport *report, Error *err)
{
    (void)report;
    const Context *context = untyped;
    Summary summary;
    if (!summary_read(&context->selfplay, context->arguments->out, &summary, err))
        return false;
    Buffer text = { 0 };
    (context->arguments->json ? summary_write_json : summary_write_table)(&summary, &context->selfplay.starts,
                                                                          &text);
    uint64_t faults = summary.endings[END_ENGINE_FAULT];
    return output_text(&text, err) && (faults == 0 || faults < summary.total.games ||
                                       error_set(err, "the outside engine failed in every game; once it is "
                                                      "repaired, the same command plays them again"));
}

static GameStyle style_of(const Arguments *arguments, const Invocation *call)
{
    GameStyle style = game_style_selfplay();
    if (invocation_has(call, "--variety"))
        style.variety = arguments->variety;
    if (arguments->early_nodes > 1) {
        style.early_factor = arguments->early_nodes;
        style.early_plies = 12;
    }
    if (arguments->play_out)
        style.proof_nodes = style.draw_plies = style.draw_at = 0;
    if (arguments->draw_at > 0)
        style.draw_at = arguments->draw_at;
    style.alternatives = arguments->alternatives;
    return style;
}

/* --weights and --nodes are short for items of the SPEC. */
static bool read_player(const Arguments *arguments, const Invocation *call, Player *player, Weights **weights,
                        Error *err)
{
    Buffer spec = { 0 };
    buffer_append_text(&spec, arguments->player ? arguments->player : "");
    if (invocation_has(call, "--nodes"))
        buffer_printf(&spec, "%snodes=%llu", spec.size > 0 ? "," : "", (unsigned long long)arguments->nodes);
    if (arguments->weights)
        buffer_append_text(&spec, spec.size > 0 ? ",weights=" : "weights=");
    for (const char *at = arguments->weights; at && *at; at++)
        buffer_printf(&spec, "%s%c", *at == ',' ? "\\" : "", *at);
    bool ok = buffer_check(&spec, err) && player_parse(buffer_text(&spec), (GameKind)arguments->game,
                                                       arguments->nodes, player, weights, err);
    buffer_free(&spec);
    return ok;
}

static bool play(Context *context, Invocation *call, Error *err)
{
    const Arguments *arguments = context->arguments;
    if (arguments->games * context->selfplay.starts.count > PLAN_MAX_JOBS)
        return usage_error(call, err, "a run has at most %d games in all", PLAN_MAX_JOBS);
    if (arguments->alternatives > 0 && player_is_outside(&context->selfplay.player))
        return usage_error(call, err, "--alternatives needs Tengen as the player, not an outside engine");
    Campaign campaign = selfplay_campaign(&context->selfplay);
    campaign.finish = print_summary;
    bool ok = campaign_command(&campaign, arguments->out, arguments->budget, &arguments->campaign, call, err);
    json_decref(campaign.settings);
    return ok;
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    GameKind game = (GameKind)arguments->game;
    Context context = {
        .selfplay = { .game = game,
                      .games = arguments->games,
                      .seed = arguments->seed,
                      .style = style_of(arguments, call) },
        .arguments = arguments,
    };
    SourceOptions source = source_options(&arguments->source, game, call);
    Weights *weights = NULL;
    bool ok = read_player(arguments, call, &context.selfplay.player, &weights, err) &&
              starts_load(arguments->openings, game, &source, &context.selfplay.starts, err) &&
              play(&context, call, err);
    starts_free(&context.selfplay.starts);
    weights_destroy(weights);
    return ok;
}

const Command selfplay_command = {
    .name = "selfplay",
    .summary = "play games from each start, on all cores",
    .description =
        "The same command again resumes, and a larger --games extends the run. The games depend on "
        "the settings and the seed, not on threads or shards.\n"
        "The summary's score is Black's raw mean, which is a poor guide to an opening: 'tengen run' "
        "measures that.",
    .example = "tengen selfplay --out games --openings all --games 100 --nodes 5000\n"
               "tengen selfplay --out shard0 --openings D4,I7 --games 1000 --shard 0/4",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
