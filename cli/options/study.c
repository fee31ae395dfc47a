#include "cli/options/study.h"

#include <glib.h>

#include "cli/options/source.h"

const Option STUDY_OPTIONS[] = {
    { OPTION_DURATION("--budget", StudyArguments, setup.budget),
      .help = "stop after this much time in all; 90s if nothing else ends the study" },
    { OPTION_U64("--games", StudyArguments, setup.goals.games, 1, 1e9),
      .help = "stop at this many games in all" },
    { OPTION_REAL("--precision", StudyArguments, setup.goals.precision, 0.001, 0.5),
      .help = "stop when every interval lies within this of its value" },
    { OPTION_U64("--rounds", StudyArguments, setup.rounds, 1, 1e9),
      .help = "stop after this many rounds in all" },
    { OPTION_U64("--min-games", StudyArguments, setup.goals.subject_games, 0, 1e8), .preset = "4",
      .help = "distinct games from each opening, at least" },
    { OPTION_U64("--min-candidate-games", StudyArguments, setup.goals.offer_games, 0, 1e8), .preset = "2",
      .help = "the same from each fifth move offered on an opening's main line" },
    { OPTION_U64("--min-games-nodes", StudyArguments, setup.goals.minimum_nodes, 1, 1e9),
      .help = "nodes a move in the games that those two ask for, if not --nodes" },
    { OPTION_FLAG("--only-minimums", StudyArguments, setup.goals.only_minimums),
      .help = "end when the minimums are met, even before another limit is reached" },
    { OPTION_FLAG("--wide", StudyArguments, setup.goals.wide),
      .help = "rank the fifth moves after every fourth in the 7x7, try to prove the best two, and also serve "
              "free, yamaguchi, soosyrv-8 and taraguchi-10" },
    { OPTION_U64("--thorough", StudyArguments, setup.goals.thorough, 1, 1e10), .value = "NODES",
      .help =
          "value every fifth move in the 9x9, give each open one so many nodes, and follow each even one to "
          "move 8" },
    { OPTION_FLAG("--proofs", StudyArguments, setup.with_proofs),
      .help = "build on the proofs that come with Tengen" },
    { OPTION_INT("--repertoire", StudyArguments, setup.goals.repertoire, 1, 10000),
      .help = "make the book ready for play: for either colour, search every position that it would meet "
              "once in N games" },
    { OPTION_U64("--repertoire-nodes", StudyArguments, setup.goals.repertoire_nodes, 1, 1e10),
      .help = "nodes for each of those searches, if not --expand-nodes" },
    { OPTION_U64("--seed", StudyArguments, setup.method.seed, 0, 9e15), .preset = "1",
      .help = "varies the plans and games" },
    { OPTION_U64("--nodes", StudyArguments, setup.method.game_nodes, 1, 1e9),
      .help = "nodes a move in games; 5000 unless --player says otherwise" },
    { OPTION_U64("--search-nodes", StudyArguments, setup.method.search_nodes, 1, 1e9),
      .help = "nodes a line when a position is first searched; twice --nodes if not given" },
    { OPTION_U64("--expand-nodes", StudyArguments, setup.method.expand_nodes, 1, 1e10),
      .help = "a line searched this far is extended by a move; 16 times --search-nodes if not given" },
    { OPTION_INT("--game-share", StudyArguments, setup.method.game_percent, 0, 95), .value = "PERCENT",
      .preset = "10", .help = "the part of the effort that goes to games, beyond the minimums" },
    { OPTION_U64("--round-nodes", StudyArguments, setup.goals.round_nodes, 1, 1e14),
      .help = "the least work in a round; raise it to keep many cores busy" },
    { OPTION_PATH("--weights", StudyArguments, setup.weights), .help = "play with these weights" },
    { OPTION_TEXT("--player", StudyArguments, setup.player), .value = "SPEC", .help = PLAYER_SPEC_HELP },
    { OPTION_GROUP(StudyArguments, campaign, CAMPAIGN_OPTIONS) },
    { 0 },
};

bool study_run(Study *study, const CampaignArguments *arguments, Invocation *call, Error *err)
{
    return campaign_command(&study->campaign, study->setup.folder, study->setup.budget, arguments, call, err);
}

bool study_command(StudyArguments arguments, const LineArray *lines, Book *book, Invocation *call, Error *err)
{
    StudySetup *setup = &arguments.setup;
    g_autofree Subject *subjects = lines_as_subjects(lines, &setup->method.rule);
    setup->method.subjects = subjects;
    setup->method.subject_count = (int)lines->count;
    setup->asks_minimum =
        invocation_has(call, "--min-games") || invocation_has(call, "--min-candidate-games");
    setup->context = call;
    call->misused = !study_setup_check(setup, err);
    Study study = { .book = book };
    bool ok = !call->misused && (book || setup->base) && study_init(&study, setup, book, err) &&
              study_run(&study, &arguments.campaign, call, err);
    study_free(&study);
    return ok;
}

bool study_lines_argument(const char *argument, GameKind game, const OpeningRule *rule, LineArray *lines,
                          Invocation *call, Error *err)
{
    SourceOptions options = source_options(&(SourceArguments){ 0 }, game, call);
    return lines_load(lines, argument, game, rule, &options, err);
}
