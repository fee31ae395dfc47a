#include "book/prove/costs.h"

#include "base/maths.h"
#include "book/prove/demands.h"
#include "engine/eval/score.h"
#include "engine/opening_rules/offers.h"

/* A cost of 1 is about one position whose defences the solver refutes. */
#define COST_OF_NEAR_WIN 50.0
#define COST_OF_UNSOLVED 6.0F
#define COST_FACTOR_OF_SPARE_ATTACK 1.5F
#define COST_FACTOR_MAX 1e6F

enum {
    NEAR_WIN_SCORE = 1400,
    SCORE_OF_E_TIMES = 220,      /* a score so much lower costs e times as much */
    HIGH_SCORE_OF_E_TIMES = 600, /* the same above NEAR_WIN_SCORE, where scores say less */
    PLIES_OF_E_TIMES = 8,        /* and for a win that is so much longer */
    SHORT_WIN_PLIES = 7,
    QUIET_DEFENCES = 150,
    GOOD_ATTACK_SCORE = 840,
};

float proof_cost_of_score(int score)
{
    if (score_is_loss(score))
        return COST_HOPELESS;
    if (score_is_win(score))
        return (float)MIN(maths_exp((double)(SCORE_WIN - score - SHORT_WIN_PLIES) / PLIES_OF_E_TIMES),
                          COST_OF_NEAR_WIN);
    double shortfall = NEAR_WIN_SCORE - score;
    return (float)(COST_OF_NEAR_WIN *
                   maths_exp(shortfall / (shortfall > 0 ? SCORE_OF_E_TIMES : HIGH_SCORE_OF_E_TIMES)));
}

static ProofOption option_of_edge(const ProofGraph *graph, const ProofEdge *edge)
{
    if (edge->child == NO_NODE)
        return (ProofOption){ edge, edge->wins ? 0 : COST_HOPELESS, edge->wins ? SCORE_WIN : -SCORE_WIN };
    return (ProofOption){ edge, proof_node(graph, edge->child)->cost, proof_node(graph, edge->child)->score };
}

/* Where several good attacks have proved dear, the next will too. Without this, a position with a hundred
 * good moves would have them all begun and none finished. */
static float cost_factor_of_spare_attacks(const ProofGraph *graph, NodeId node)
{
    float factor = 1;
    bool is_latest = true;
    PROOF_FOR_EDGES (edge, graph, node) {
        if (!is_latest && option_of_edge(graph, edge).score >= GOOD_ATTACK_SCORE)
            factor = MIN(factor * COST_FACTOR_OF_SPARE_ATTACK, COST_FACTOR_MAX);
        is_latest = false;
    }
    return factor;
}

static ProofOption option_of_rest(const ProofGraph *graph, NodeId id)
{
    const ProofNode *node = proof_node(graph, id);
    float cost = node->rest == REST_UNSOLVED ? COST_OF_UNSOLVED
                 : node->rest == REST_QUIET  ? QUIET_DEFENCES * COST_OF_UNSOLVED
                                             : proof_cost_of_score(node->rest_score);
    if (winner_is_to_move(node) && cost < COST_HOPELESS)
        cost *= cost_factor_of_spare_attacks(graph, id);
    return (ProofOption){ NULL, cost, node->rest_score };
}

static void insert(ProofOptions *options, ProofOption option, bool cheapest_first)
{
    int place = options->count++;
    for (; place > 0 && (cheapest_first ? option.cost <= options->items[place - 1].cost
                                        : option.cost >= options->items[place - 1].cost);
         place--)
        options->items[place] = options->items[place - 1];
    options->items[place] = option;
}

static void drop_symmetrical_offers(const ProofGraph *graph, NodeId node, ProofOptions *options)
{
    MoveList line = proof_graph_line(graph, node);
    CellSet offered = { 0 };
    int count = 0;
    for (int i = 0; i < options->count; i++) {
        const ProofEdge *edge = options->items[i].edge;
        if (edge && cell_set_has(&offered, edge->move))
            continue;
        options->items[count++] = options->items[i];
        offered = edge ? cell_set_union(offered, offer_twins(line.cells, edge->move)) : offered;
    }
    options->count = count;
}

void proof_options_of(const ProofGraph *graph, NodeId node, ProofOptions *options)
{
    const ProofNode *at = proof_node(graph, node);
    bool attacking = winner_is_to_move(at);
    options->count = 0;
    if (at->rest != REST_NONE)
        insert(options, option_of_rest(graph, node), attacking);
    PROOF_FOR_EDGES (edge, graph, node)
        insert(options, option_of_edge(graph, edge), attacking);
    options->needed = attacking ? demands_offers(&graph->rule, at->winner, at->ply) : options->count;
    if (attacking && options->needed > 1)
        drop_symmetrical_offers(graph, node, options);
}

static void weigh(ProofGraph *graph, NodeId node)
{
    ProofNode *at = proof_node(graph, node);
    ProofOptions options;
    proof_options_of(graph, node, &options);
    /* Where offers are lacking, the rest stands for them all. */
    bool rest_serves = at->rest != REST_NONE;
    float cost = options.count >= options.needed ? 0
                 : rest_serves ? (float)(options.needed - options.count) * option_of_rest(graph, node).cost
                               : COST_HOPELESS;
    int score = options.count >= options.needed || rest_serves ? SCORE_WIN : -SCORE_WIN;
    for (int i = 0; i < MIN(options.needed, options.count); i++) {
        cost += options.items[i].cost;
        score = MIN(score, options.items[i].score);
    }
    at->cost = MIN(cost, COST_HOPELESS);
    at->score = (int16_t)score;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
void proof_costs_update(ProofGraph *graph, NodeId root)
{
    if (!proof_node(graph, root)->stale)
        return;
    PROOF_FOR_EDGES (edge, graph, root)
        proof_costs_update(graph, edge->child);
    weigh(graph, root);
    proof_node(graph, root)->stale = false;
}
