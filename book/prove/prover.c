#include "book/prove/prover.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/hash.h"
#include "book/prove/costs.h"
#include "book/prove/demands.h"
#include "book/prove/lemmas.h"
#include "book/prove/shelf.h"
#include "book/prove/standing.h"
#include "engine/notation/moves.h"
#include "engine/opening_rules/sequence.h"

/* Raised by every change to how results are folded, which no older folder survives. A change to what is
 * planned raises ENGINE_REVISION instead. */
enum { PROVER_REVISION = 1, TOTALS_ROW = 1 };

enum {
    FIRST_DEFENCES =
        2, /* a node's first search takes up so many, and each later one as many again as it has */
    MOST_DEFENCES = 8,
    STEP_DOWN = 60,         /* the rest is taken to be this much worse than the last move found */
    SECOND_WIN_SCORE = 900, /* and after a forced win, to score this */
    KNOWN_ATTACK_MARGIN = 100,
    NODES_A_POSITION_AT_STAKE = 60,
};

static bool check_allowed(const ProverSettings *settings, Error *err)
{
    OpeningSequence sequence = opening_sequence_start(&settings->rule);
    for (int i = 0; i < settings->moves.count; i++)
        if (!opening_sequence_place(&sequence, settings->moves.cells[i], err))
            return false;
    return demands_check(&settings->rule, BLACK, err);
}

bool prover_open(Prover *prover, const ProverSettings *settings, Error *err)
{
    *prover = (Prover){ .settings = *settings };
    proof_graph_init(&prover->graph, settings->game, &settings->rule);
    if (!check_allowed(settings, err))
        return false;
    for (Colour winner = BLACK; winner <= WHITE; winner++)
        prover->roots[winner] = proof_graph_root(&prover->graph, winner, &settings->moves);
    return true;
}

void prover_close(Prover *prover)
{
    proof_graph_free(&prover->graph);
}

static bool adopt_file(Prover *prover, const char *path, Error *err)
{
    Certificate certificate;
    bool ok = certificate_load(path, &certificate, err) &&
              (certificate.game == prover->settings.game ||
               error_set(err, "%s is a proof in %s", path, game_kind_name(certificate.game)));
    if (ok) {
        proof_graph_adopt(&prover->graph, &certificate);
        for (size_t i = 0; i < certificate.replies.count; i++)
            prover->adopted_digest = hash_bytes(
                (Cell[]){ certificate.replies.items[i].defence, certificate.replies.items[i].attack }, 2,
                prover->adopted_digest);
    }
    certificate_free(&certificate);
    return ok;
}

bool prover_adopt(Prover *prover, const char *path, Error *err)
{
    StringArray paths = { 0 };
    bool ok = proof_paths_in(path, &paths, err);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = adopt_file(prover, paths.items[i], err);
    string_array_free(&paths);
    return ok;
}

NodeId prover_leading_root(Prover *prover)
{
    const ProofGraph *graph = &prover->graph;
    for (Colour winner = BLACK; winner <= WHITE; winner++)
        proof_costs_update(&prover->graph, prover->roots[winner]);
    const ProofNode *black = proof_node(graph, prover->roots[BLACK]);
    const ProofNode *white = proof_node(graph, prover->roots[WHITE]);
    bool white_leads = white->cost == 0 || black->cost >= COST_HOPELESS ||
                       (black->cost > 0 && white->cost < COST_HOPELESS && white->score > black->score);
    return prover->roots[white_leads ? WHITE : BLACK];
}

static int edge_count(const ProofGraph *graph, NodeId node)
{
    int count = 0;
    PROOF_FOR_EDGES (edge, graph, node)
        count++;
    return count;
}

/* Gives each of them a node, as the solver left it. */
static void take_up_all(ProofGraph *graph, NodeId node, CellSet defences)
{
    CELL_SET_FOR_EACH (defence, defences)
        proof_graph_extend(graph, node, defence, REST_UNSOLVED, SCORE_ESTIMATE_MAX);
    proof_node(graph, node)->rest = REST_NONE;
}

/* The cheapest of the winner's moves into a known position that looks hardly worse than this one, or
 * CELL_NONE. A search would often choose another, and start a second proof beside the first. */
static Cell known_attack(ProofGraph *graph, NodeId node, const MoveList *line, CellSet attacks)
{
    SymmetricKey keys = symmetric_key_of(line->cells, line->count);
    int least_score = MIN(proof_node(graph, node)->rest_score - KNOWN_ATTACK_MARGIN, SURE_ATTACK_SCORE);
    Cell best = CELL_NONE;
    float best_cost = COST_HOPELESS;
    CELL_SET_FOR_EACH (attack, attacks) {
        NodeId child = proof_graph_peek(graph, node, keys, attack);
        if (child == NO_NODE)
            continue;
        proof_costs_update(graph, child);
        if (proof_node(graph, child)->score >= least_score && proof_node(graph, child)->cost < best_cost) {
            best_cost = proof_node(graph, child)->cost;
            best = attack;
        }
    }
    return best;
}

/* A wrong move costs more the larger the proof below it, so the search grows with that. 0 for the player's.
 */
static uint64_t nodes_for_stake(const ProverSettings *settings, int score)
{
    if (score_is_decisive(score))
        return 0;
    double worth = NODES_A_POSITION_AT_STAKE * (double)proof_cost_of_score(score);
    uint64_t nodes = (uint64_t)MIN(worth, (double)settings->deep_nodes);
    return nodes > settings->player.nodes ? nodes : 0;
}

/* A node that needs no work gets a job with nothing to do, since only a fold may change the graph. At the
 * winner's turn, such a job names the known attack to take up, if there is one. */
static Job job_for(Prover *prover, NodeId node, int player)
{
    ProofGraph *graph = &prover->graph;
    const ProofNode *at = proof_node(graph, node);
    Job job = { .kind = JOB_DEFENCES, .tag = node - 1, .start = proof_graph_line(graph, node) };
    CellSet rest = proof_graph_rest(graph, node);
    CellSet stones = cell_set_intersection(rest, cell_set_whole_board());
    bool attacking = winner_is_to_move(at);
    Cell known = attacking ? known_attack(graph, node, &job.start, stones) : CELL_NONE;
    if (known != CELL_NONE) {
        cell_set_add(&job.defences.defences, known);
        job.defences.nodes = 1;
    }
    if (attacking && (known != CELL_NONE || !cell_set_any(stones)))
        return job;
    bool solvable = at->rest != REST_QUIET && demands_are_over(&graph->rule, at->ply + 1);
    bool looks_lost = at->rest != REST_UNSEARCHED || (solvable && at->rest_score >= SURE_ATTACK_SCORE);
    if (!attacking && (looks_lost || !cell_set_any(stones))) {
        job.defences.nodes = prover->settings.leaf_nodes;
        if (solvable)
            job.defences.defences = rest;
        return job;
    }
    int edges = edge_count(graph, node);
    job.kind = JOB_SEARCH;
    job.search =
        (SearchJob){ .player = player,
                     .nodes = nodes_for_stake(&prover->settings, at->rest_score),
                     .distinct = true,
                     .permitted = stones,
                     .restricted = edges > 0 || !demands_are_over(&graph->rule, at->ply),
                     .lines = attacking ? MAX(demands_offers(&graph->rule, at->winner, at->ply) - edges, 1)
                                        : CLAMP(edges, FIRST_DEFENCES, MOST_DEFENCES) };
    return job;
}

static bool plan_round_jobs(void *context, Plan *plan, Error *err)
{
    (void)err;
    Prover *prover = context;
    const ProverSettings *settings = &prover->settings;
    if ((settings->rounds && prover->totals.rounds >= settings->rounds) ||
        (settings->graph_bytes && proof_graph_bytes(&prover->graph) > settings->graph_bytes))
        return true;
    NodeIds nodes = proof_frontier(&prover->graph, prover_leading_root(prover), settings->width);
    int player = plan_add_player(plan, &settings->player);
    for (size_t i = 0; i < nodes.count; i++) {
        Job job = job_for(prover, nodes.items[i], player);
        plan_add_job(plan, &job);
    }
    ARRAY_FREE(&nodes);
    return true;
}

/* `score` is that of the last attack taken up. */
static void lower_rest_of_attacks(ProofGraph *graph, NodeId node, int score)
{
    bool none_left = score_is_loss(score) || proof_graph_must_block(graph, node);
    ProofNode *at = proof_node(graph, node);
    at->rest = none_left ? REST_NONE : REST_UNSEARCHED;
    at->rest_score =
        (int16_t)(score_is_win(score) ? SECOND_WIN_SCORE : MIN(score, SECOND_WIN_SCORE) - STEP_DOWN);
}

static void fold_attacks(ProofGraph *graph, NodeId node, const SearchResult *found)
{
    int score = -SCORE_WIN;
    for (int i = 0; i < found->line_count; i++) {
        score = found->lines[i].score;
        proof_graph_extend(graph, node, found->lines[i].moves[0],
                           score_is_win(score) ? REST_LOSES : REST_UNSEARCHED, score);
    }
    lower_rest_of_attacks(graph, node, score);
}

static void fold_known_attack(ProofGraph *graph, NodeId node, CellSet named)
{
    Cell attack = cell_set_pop(&named);
    if (attack == CELL_NONE) {
        proof_node(graph, node)->rest = REST_NONE;
        return;
    }
    int score = proof_node(graph, node)->rest_score;
    proof_graph_extend(graph, node, attack, REST_UNSEARCHED, score);
    lower_rest_of_attacks(graph, node, score_as_estimate(score));
}

static void fold_defences(ProofGraph *graph, NodeId node, const SearchResult *found)
{
    int score = SCORE_WIN;
    for (int i = 0; i < found->line_count && !score_is_win(score = -found->lines[i].score); i++)
        proof_graph_extend(graph, node, found->lines[i].moves[0], REST_UNSEARCHED, score);
    ProofNode *at = proof_node(graph, node);
    at->rest = score_is_win(score) ? REST_LOSES : REST_UNSEARCHED;
    at->rest_score = (int16_t)(score_is_decisive(score) ? score : score + STEP_DOWN);
}

static void fold_refutations(ProofGraph *graph, NodeId node, const Job *job, CellSet unrefuted)
{
    ProofNode *at = proof_node(graph, node);
    if (winner_is_to_move(at))
        fold_known_attack(graph, node, job->defences.defences);
    else if (!cell_set_any(job->defences.defences))
        take_up_all(graph, node, proof_graph_rest(graph, node));
    else if (cell_set_has(&unrefuted, CELL_PASS))
        at->rest = REST_QUIET;
    else
        take_up_all(graph, node, unrefuted);
}

static bool fold(void *context, const Job *job, const JobResult *result, Error *err)
{
    Prover *prover = context;
    ProofGraph *graph = &prover->graph;
    NodeId node = (NodeId)job->tag + 1;
    if (job->tag >= graph->nodes.items.count - 1 || proof_node(graph, node)->ply != job->start.count)
        return error_set(err, "job %" PRIu64 " is not of this proof", result->job);
    proof_graph_mark_stale(graph, node);
    double seconds = (double)result->sides[0].cpu_microseconds / 1e6;
    if (job->kind == JOB_SEARCH) {
        prover->totals.searches++;
        prover->totals.search_seconds += seconds;
        (winner_is_to_move(proof_node(graph, node)) ? fold_attacks : fold_defences)(graph, node,
                                                                                    &result->search.found);
    } else {
        prover->totals.solves++;
        prover->totals.solve_seconds += seconds;
        fold_refutations(graph, node, job, result->defences.unrefuted);
    }
    return true;
}

static bool end_round(void *context, const Plan *plan, Error *err)
{
    (void)plan, (void)err;
    ((Prover *)context)->totals.rounds++;
    return true;
}

static bool store(void *context, Database *database, Error *err)
{
    Prover *prover = context;
    database_write(database, TOTALS_ROW, &prover->totals, sizeof prover->totals);
    return proof_graph_store(&prover->graph, database, err);
}

static bool restore(void *context, Database *database, Error *err)
{
    Prover *prover = context;
    database_read_exactly(database, TOTALS_ROW, &prover->totals, sizeof prover->totals);
    return proof_graph_restore(&prover->graph, database, err);
}

static void describe(void *context, char *text, size_t size)
{
    Prover *prover = context;
    proof_standing_describe(&prover->graph, prover_leading_root(prover), text, size);
}

Campaign prover_campaign(Prover *prover)
{
    static const char *const NEW_DEFAULTS[] = { "player.nodes", "leaf-nodes", NULL };
    const ProverSettings *settings = &prover->settings;
    // clang-format off
    json_t *recorded = json_pack("{si ss ss so sI sI so}",
        "prover", PROVER_REVISION,
        "moves", moves_text(settings->moves.cells, settings->moves.count).text,
        "rule", settings->rule.name,
        "player", player_settings(&settings->player),
        "leaf-nodes", (json_int_t)settings->leaf_nodes,
        "width", (json_int_t)settings->width,
        "reuse", json_sprintf("%016" PRIx64, prover->adopted_digest));
    // clang-format on
    if (settings->deep_nodes)
        json_object_set_new(recorded, "deep-nodes", json_integer((json_int_t)settings->deep_nodes));
    return (Campaign){ .kind = "prove",
                       .game = settings->game,
                       .settings = recorded,
                       .engine_settings = NEW_DEFAULTS,
                       .context = prover,
                       .plan = plan_round_jobs,
                       .fold = fold,
                       .end_round = end_round,
                       .store = store,
                       .restore = restore,
                       .state_version = PROOF_GRAPH_VERSION,
                       .describe = describe };
}
