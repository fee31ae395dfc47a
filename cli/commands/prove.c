#include <stdio.h>

#include "base/file.h"
#include "base/format.h"
#include "book/prove/lemmas.h"
#include "book/prove/prover.h"
#include "book/prove/standing.h"
#include "book/prove/verify.h"
#include "cli/options/campaign.h"
#include "cli/options/game.h"
#include "cli/options/rule.h"
#include "cli/options/weights.h"
#include "cli/output/output.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"

typedef struct {
    const char *moves, *folder, *rule, *weights;
    TextList reuse;
    ProverSettings settings;
    uint64_t nodes;
    double budget;
    int game;
    bool json;
    CampaignArguments campaign;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("MOVES", Arguments, moves), .required = true,
      .help = "a move list such as h8i9j10, or an opening's code or name" },
    { OPTION_PATH("--out", Arguments, folder), .output = OUTPUT_FOLDER,
      .writes = (const char *const[]){ RESULT_PROOF_NAME, PARTIAL_PROOF_NAME, NULL }, .value = "DIR",
      .required = true, .help = "for the work and the proof; the same command resumes" },
    { OPTION_TEXT("--rule", Arguments, rule), .value = "R", .choices = RULE_NAMES, .preset = "none",
      .help = "the opening rule" },
    { OPTION_DURATION("--budget", Arguments, budget), .help = "stop after this long, over all resumes" },
    { OPTION_U64("--rounds", Arguments, settings.rounds, 1, 1e9),
      .help = "stop after this many rounds in all" },
    { OPTION_PATHS("--reuse", Arguments, reuse), .value = "PROOF",
      .help = "start from this proof, from the proofs in this folder, or from the shipped ones with "
              "'default'; may be repeated" },
    { OPTION_U64("--nodes", Arguments, nodes, 1, 1e9), .preset = "14000", .help = "for each search" },
    { OPTION_U64("--deep-nodes", Arguments, settings.deep_nodes, 1, 1e9),
      .help = "search up to this many nodes where the win is in doubt; try 700k on a hard opening" },
    { OPTION_U64("--leaf-nodes", Arguments, settings.leaf_nodes, 1, LEAF_NODES_MAX), .preset = "50000",
      .help = "for the solver, after each defence; more makes a smaller proof that is slower to check" },
    { OPTION_U64("--width", Arguments, settings.width, 1, 1e5), .preset = "24",
      .help = "jobs in a round; give it ten for each core" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { OPTION_WEIGHTS(Arguments, weights) },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, campaign, CAMPAIGN_OPTIONS) },
    { 0 },
};

/* The prover comes first, as the campaign's context. */
typedef struct {
    Prover prover;
    const Arguments *arguments;
    Invocation *call;
} ProveCommand;

static double cpu_seconds(const Prover *prover)
{
    return prover->totals.search_seconds + prover->totals.solve_seconds;
}

static bool print_win(const ProveCommand *command, const Certificate *certificate, const VerifyReport *check,
                      const char *path, Error *err)
{
    const Prover *prover = &command->prover;
    if (command->arguments->json)
        return output_json(
            json_pack("{ss ss ss sI si sf sf sf s[]}", "verdict",
                      certificate->winner == BLACK ? "black" : "white", "rule", certificate->rule.name,
                      "proof", path, "positions", (json_int_t)certificate->lemmas.count, "longest_line",
                      check->longest_line, "cpu_seconds", cpu_seconds(prover), "search_cpu_seconds",
                      prover->totals.search_seconds, "check_cpu_seconds", check->cpu_seconds, "open"),
            err);
    printf("%s wins under %s: proved and checked.\n%s positions, and lines of up to %d moves. CPU time: %s "
           "to find, %s to check.\nProof: %s\n",
           colour_name(certificate->winner), certificate->rule.name,
           format_count(certificate->lemmas.count).text, check->longest_line,
           format_duration(cpu_seconds(prover)).text, format_duration(check->cpu_seconds).text, path);
    return true;
}

static bool deliver_win(ProveCommand *command, NodeId root, Error *err)
{
    const Arguments *arguments = command->arguments;
    Certificate certificate =
        certificate_of_nodes(&command->prover.graph, &root, 1, arguments->settings.leaf_nodes);
    VerifyOptions options = { arguments->campaign.threads, campaign_stop_flag(), command->call->progress };
    VerifyReport check;
    Path path;
    Path partial;
    bool ok = path_join(&path, arguments->folder, RESULT_PROOF_NAME, err) &&
              path_join(&partial, arguments->folder, PARTIAL_PROOF_NAME, err) &&
              (certificate_verify(&certificate, options, &check, err) ||
               error_context(err, "the proof that was found fails its check")) &&
              certificate_save(&certificate, path.text, err);
    invocation_end_progress(command->call);
    if (ok)
        (void)remove(partial.text);
    ok = ok && print_win(command, &certificate, &check, path.text, err);
    certificate_free(&certificate);
    return ok;
}

static bool save_partial(ProveCommand *command, NodeId root, Error *err)
{
    ProofGraph *graph = &command->prover.graph;
    NodeIds proved = proved_nodes_below(graph, root);
    if (proved.count == 0)
        return true;
    Certificate certificate =
        certificate_of_nodes(graph, proved.items, proved.count, command->arguments->settings.leaf_nodes);
    Path path;
    bool ok = path_join(&path, command->arguments->folder, PARTIAL_PROOF_NAME, err) &&
              certificate_save(&certificate, path.text, err);
    certificate_free(&certificate);
    ARRAY_FREE(&proved);
    return ok;
}

static bool print_open_json(const Prover *prover, Colour winner, const ProofStanding *standing, Error *err)
{
    json_t *lines = json_array();
    for (size_t i = 0; i < standing->open.count; i++) {
        const OpenLine *open = &standing->open.items[i];
        lines = json_array_with(
            lines,
            json_pack("{ss sf ss sf}", "moves", moves_text(open->moves.cells, open->moves.count).text,
                      "value", open->value, "line",
                      moves_text(open->main_line.cells, open->main_line.count).text, "work", open->work));
    }
    return output_json(json_pack("{ss ss ss si sb sf sf so}", "verdict", "unknown", "rule",
                                 prover->settings.rule.name, "tried_for", winner == BLACK ? "black" : "white",
                                 "refuted", standing->proved, "has_untried", standing->has_untried,
                                 "cpu_seconds", cpu_seconds(prover), "search_cpu_seconds",
                                 prover->totals.search_seconds, "open", lines),
                       err);
}

static bool print_open_text(const Prover *prover, Colour winner, const ProofStanding *standing, Error *err)
{
    enum { MOVES_SHOWN = 10 };
    printf("Unknown after %s of CPU time. Trying for %s: %d defences refuted, %zu open%s.\n",
           format_duration(cpu_seconds(prover)).text, colour_name(winner), standing->proved,
           standing->open.count, standing->has_untried ? ", and others not yet tried" : "");
    Buffer out = { 0 };
    buffer_append_text(&out, standing->open.count ? "\nOpen line\tValue\tWork\tExpected play\n" : "");
    for (size_t i = 0; i < standing->open.count; i++) {
        const OpenLine *open = &standing->open.items[i];
        buffer_printf(&out, "%s\t%.3f\t%s\t%s\n", moves_text(open->moves.cells, open->moves.count).text,
                      open->value, format_count((uint64_t)open->work).text,
                      moves_text_spaced(open->main_line.cells, MIN(open->main_line.count, MOVES_SHOWN)).text);
    }
    return output_table(&out, "lrr", err);
}

static bool finish(void *context, const CampaignReport *report, Error *err)
{
    (void)report;
    ProveCommand *command = context;
    Prover *prover = &command->prover;
    NodeId root = prover_leading_root(prover);
    if (proof_node(&prover->graph, root)->cost == 0)
        return deliver_win(command, root, err);
    ProofStanding standing = proof_standing(&prover->graph, root);
    invocation_end_progress(command->call);
    bool ok = save_partial(command, root, err) &&
              (command->arguments->json ? print_open_json : print_open_text)(
                  prover, proof_node(&prover->graph, root)->winner, &standing, err);
    ARRAY_FREE(&standing.open);
    return ok;
}

static bool run_prover(const Arguments *arguments, const ProverSettings *settings, Invocation *call,
                       Error *err)
{
    ProveCommand command = { .arguments = arguments, .call = call };
    bool ok = prover_open(&command.prover, settings, err);
    for (size_t i = 0; ok && i < arguments->reuse.count; i++)
        ok = prover_adopt(&command.prover, arguments->reuse.items[i], err);
    Campaign campaign = prover_campaign(&command.prover);
    campaign.finish = finish;
    ok = ok &&
         campaign_command(&campaign, arguments->folder, arguments->budget, &arguments->campaign, call, err);
    json_decref(campaign.settings);
    prover_close(&command.prover);
    return ok;
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    ProverSettings settings = arguments->settings;
    settings.game = (GameKind)arguments->game;
    Board board;
    if (!rule_argument(arguments->rule, settings.game, &settings.rule, call, err) ||
        !position_parse_unfinished(arguments->moves, settings.game, &board, err))
        return false;
    settings.moves = board.moves;
    Weights *weights = weights_open(arguments->weights, settings.game, err);
    if (!weights)
        return false;
    settings.player = player_builtin(weights, arguments->nodes);
    bool ok = run_prover(arguments, &settings, call, err);
    weights_destroy(weights);
    return ok;
}

const Command prove_command = {
    .name = "prove",
    .summary = "prove a position won, for either side, against every defence",
    .description =
        "Searches over quiet moves too, until it has a proof or the budget ends. A proof is checked, and "
        "saved as "
        "DIR/" RESULT_PROOF_NAME ". Otherwise the open lines are listed, and DIR/" PARTIAL_PROOF_NAME
        " holds what is proved so far.",
    .example =
        "tengen prove h8h9i9h7i7 --out quick\ntengen prove Kagetsu --rule rif --out kagetsu --budget 2h",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
