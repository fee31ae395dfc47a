#include "cli/options/study.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "cli/options/source.h"
#include "engine/notation/moves.h"
#include "selfplay/sources/starts.h"

enum {
    DEFAULT_SECONDS = 90,
    DEFAULT_NODES = 5000,
    SEARCH_NODES_FACTOR = 2,  /* over a game's nodes a move */
    EXPAND_NODES_FACTOR = 16, /* over a first search's */
};

// clang-format off
const Option STUDY_OPTIONS[] = {
    { OPTION_DURATION("--budget", StudyArguments, budget),
      .help = "stop after this much time in all; 90s if nothing else ends the study" },
    { OPTION_U64("--games", StudyArguments, games, 1, 1e9), .help = "stop at this many games in all" },
    { OPTION_REAL("--precision", StudyArguments, precision, 0.001, 0.5),
      .help = "stop when every interval lies within this of its value" },
    { OPTION_U64("--rounds", StudyArguments, rounds, 1, 1e9), .help = "stop after this many rounds in all" },
    { OPTION_U64("--min-games", StudyArguments, subject_games, 0, 1e8), .preset = "4",
      .help = "distinct games from each opening, at least" },
    { OPTION_U64("--min-candidate-games", StudyArguments, offer_games, 0, 1e8), .preset = "2",
      .help = "the same from each fifth move offered on an opening's main line" },
    { OPTION_FLAG("--only-minimums", StudyArguments, only_minimums),
      .help = "end when the minimums are met, even before another limit is reached" },
    { OPTION_FLAG("--wide", StudyArguments, wide),
      .help = "rank the fifth moves after every fourth in the 7x7, try to prove the best two, and also serve "
              "free, yamaguchi, soosyrv-8 and taraguchi-10" },
    { OPTION_INT("--repertoire", StudyArguments, repertoire, 1, 10000),
      .help = "make the book ready for play: for either colour, search every position that it would meet "
              "once in N games" },
    { OPTION_U64("--seed", StudyArguments, seed, 0, 9e15), .preset = "1", .help = "varies the plans and games" },
    { OPTION_U64("--nodes", StudyArguments, nodes, 1, 1e9),
      .help = "nodes a move in games; 5000 unless --player says otherwise" },
    { OPTION_U64("--search-nodes", StudyArguments, search_nodes, 1, 1e9),
      .help = "nodes a line when a position is first searched; twice --nodes if not given" },
    { OPTION_U64("--expand-nodes", StudyArguments, expand_nodes, 1, 1e10),
      .help = "a line searched this far is extended by a move; 16 times --search-nodes if not given" },
    { OPTION_INT("--game-share", StudyArguments, game_percent, 0, 95), .value = "PERCENT", .preset = "10",
      .help = "the part of the effort that goes to games, beyond the minimums" },
    { OPTION_U64("--round-nodes", StudyArguments, round_nodes, 1, 1e14),
      .help = "the least work in a round; raise it to keep many cores busy" },
    { OPTION_PATH("--weights", StudyArguments, weights), .help = "play with these weights" },
    { OPTION_TEXT("--player", StudyArguments, player), .value = "SPEC", .help = PLAYER_SPEC_HELP },
    { OPTION_GROUP(StudyArguments, campaign, CAMPAIGN_OPTIONS) },
    { 0 },
};
// clang-format on

static bool open_player(const StudyArguments *arguments, GameKind game, Player *player, Weights **weights,
                        Invocation *call, Error *err)
{
    uint64_t nodes = arguments->nodes ? arguments->nodes : DEFAULT_NODES;
    if (arguments->player && arguments->weights)
        return usage_error(call, err, "with --player, name the weights in its SPEC and not by --weights");
    if (arguments->player)
        return player_parse(arguments->player, game, nodes, player, weights, err);
    *weights = weights_open(arguments->weights, game, err);
    if (*weights)
        *player = player_builtin(*weights, nodes);
    return *weights != NULL;
}

static StudyMethod method_of(const StudyRequest *request, const Player *player)
{
    const StudyArguments *arguments = request->arguments;
    StudyMethod method = { *request->rule,
                           request->subjects,
                           request->subject_count,
                           arguments->seed,
                           .game_nodes = player->nodes ? player->nodes : DEFAULT_NODES,
                           .game_percent = arguments->game_percent };
    method.search_nodes =
        arguments->search_nodes ? arguments->search_nodes : SEARCH_NODES_FACTOR * method.game_nodes;
    method.expand_nodes =
        arguments->expand_nodes ? arguments->expand_nodes : EXPAND_NODES_FACTOR * method.search_nodes;
    return method;
}

static bool has_own_end(const StudyArguments *arguments)
{
    return arguments->budget > 0 || arguments->games || arguments->precision > 0 || arguments->rounds;
}

static StudyGoals goals_of(const StudyArguments *arguments, const Invocation *call)
{
    bool asks_minimum = invocation_has(call, "--min-games") ||
                        invocation_has(call, "--min-candidate-games") || arguments->repertoire;
    return (StudyGoals){ .games = arguments->games,
                         .precision = arguments->precision,
                         .subject_games = arguments->subject_games,
                         .offer_games = arguments->offer_games,
                         .only_minimums =
                             arguments->only_minimums || (asks_minimum && !has_own_end(arguments)),
                         .wide = arguments->wide,
                         .repertoire = arguments->repertoire,
                         .round_nodes = arguments->round_nodes };
}

/* A book names no path, so capitals stand for files. */
static void write_command(Buffer *out, const StudyRequest *request, const StudySetup *setup)
{
    const StudyMethod *method = &setup->method;
    const StudyGoals *goals = &setup->goals;
    buffer_printf(out, "%s --rule %s --seed %" PRIu64 " --nodes %" PRIu64, request->command,
                  method->rule.name, method->seed, method->game_nodes);
    buffer_printf(out, " --search-nodes %" PRIu64 " --expand-nodes %" PRIu64 " --game-share %d",
                  method->search_nodes, method->expand_nodes, method->game_percent);
    buffer_printf(out, " --min-games %" PRIu64 " --min-candidate-games %" PRIu64, goals->subject_games,
                  goals->offer_games);
    if (goals->games)
        buffer_printf(out, " --games %" PRIu64, goals->games);
    if (goals->precision > 0)
        buffer_printf(out, " --precision %.10g", goals->precision);
    if (goals->round_nodes)
        buffer_printf(out, " --round-nodes %" PRIu64, goals->round_nodes);
    if (goals->repertoire)
        buffer_printf(out, " --repertoire %d", goals->repertoire);
    buffer_append_text(out, goals->only_minimums ? " --only-minimums" : "");
    buffer_append_text(out, goals->wide ? " --wide" : "");
    buffer_append_text(out, request->arguments->weights ? " --weights WEIGHTS" : "");
    buffer_append_text(out, request->arguments->player ? " --player SPEC" : "");
}

static bool run_study(const StudyRequest *request, StudySetup *setup, Book *book, Invocation *call,
                      Error *err)
{
    const StudyArguments *arguments = request->arguments;
    double budget =
        has_own_end(arguments) || setup->goals.only_minimums ? arguments->budget : DEFAULT_SECONDS;
    Buffer command = { 0 };
    write_command(&command, request, setup);
    setup->command = buffer_text(&command);
    Study study;
    bool ok = study_init(&study, setup, book, err) && buffer_check(&command, err) &&
              campaign_command(&study.campaign, request->folder, budget, &arguments->campaign, call, err);
    study_free(&study);
    buffer_free(&command);
    return ok;
}

static bool check_limits(const StudyArguments *arguments, Invocation *call, Error *err)
{
    if (arguments->games && !arguments->game_percent && arguments->budget == 0 && !arguments->rounds)
        return usage_error(call, err, "with --game-share 0 the study would never reach --games");
    return true;
}

static bool check_same_strength(const BookManifest *manifest, const Player *player, Error *err)
{
    bool same = true;
    for (size_t i = 0; i < manifest->weights_count; i++)
        same &= manifest->weights[i] == player->weights_id && !player_is_outside(player);
    for (size_t i = 0; i < manifest->source_count; i++)
        same &= manifest->sources[i].imported || manifest->sources[i].engine_revision == ENGINE_REVISION;
    return same || error_set(err, "the book was made with other weights or another engine; --mix-weights "
                                  "adds to it all the same");
}

bool study_command(const StudyRequest *request, Book *book, Invocation *call, Error *err)
{
    const StudyArguments *arguments = request->arguments;
    StudySetup setup = { .kind = request->kind,
                         .goals = goals_of(arguments, call),
                         .rounds = arguments->rounds,
                         .folder = request->folder,
                         .finish = request->finish,
                         .context = request->context };
    Weights *weights = NULL;
    if (!book || !check_limits(arguments, call, err) ||
        !open_player(arguments, book_manifest(book)->game, &setup.player, &weights, call, err) ||
        (!request->mix_weights && !check_same_strength(book_manifest(book), &setup.player, err))) {
        weights_destroy(weights);
        book_destroy(book);
        return false;
    }
    setup.method = method_of(request, &setup.player);
    bool ok = run_study(request, &setup, book, call, err);
    weights_destroy(weights);
    return ok;
}

bool study_command_for_lines(StudyRequest request, const LineArray *lines, Book *book, Invocation *call,
                             Error *err)
{
    Subject *subjects = calloc(lines->count, sizeof *subjects);
    if (!subjects) {
        book_destroy(book);
        return error_out_of_memory(err);
    }
    for (size_t i = 0; i < lines->count; i++)
        subjects[i] =
            (Subject){ lines->items[i], opening_rule_step_after(request.rule, lines->items[i].count), 0 };
    request.subjects = subjects;
    request.subject_count = (int)lines->count;
    bool ok = study_command(&request, book, call, err);
    free(subjects);
    return ok;
}

static bool add_admitted(const Starts *starts, const OpeningRule *rule, LineArray *lines, Error *err)
{
    for (const MoveList *line = starts->items; line < starts->items + starts->count; line++) {
        if (!rule_admits_line(rule, line, err))
            return error_context(err, "cannot study %s (--rule none allows any line)",
                                 moves_text(line->cells, line->count).text);
        if (!ARRAY_PUSH(lines, *line))
            return error_out_of_memory(err);
    }
    return true;
}

bool study_lines_argument(const char *argument, GameKind game, const OpeningRule *rule, LineArray *lines,
                          Invocation *call, Error *err)
{
    if (strcasecmp(argument, "all") == 0)
        return lines_add_openings(lines, rule, err);
    Starts starts = { 0 };
    SourceOptions options = source_options(&(SourceArguments){ 0 }, game, call);
    bool ok = starts_load(argument, game, &options, &starts, err) &&
              add_admitted(&starts, rule, lines, err) && lines_drop_repeats(lines, err);
    starts_free(&starts);
    if (ok && lines->count > STUDY_MAX_LINES)
        return error_set(err, "%s: a study takes at most %d lines, not %zu", argument, STUDY_MAX_LINES,
                         lines->count);
    return ok;
}
