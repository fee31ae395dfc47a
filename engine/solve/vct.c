#include "engine/solve/vct.h"

#include <string.h>

enum {
    UNTRIED_ATTACK_PROOF = 8,
    UNTRIED_DEFENCE_PROOF = 2,
    COST_OF_DOUBLING = 64, /* an attack of this cost has its proof number counted twice */
    PATIENCE = 4,          /* stay with a move until it is one part in this many worse than the next */
};

typedef struct {
    uint32_t proof, disproof;
} Numbers;

/* A node's best edge, its number, and the next best number. */
typedef struct {
    GraphEdge *edge;
    uint32_t best, second;
} Choice;

static uint32_t number_finite(uint64_t number)
{
    return number < NUMBER_INFINITE ? (uint32_t)number : NUMBER_INFINITE - 1;
}

static uint32_t number_least(uint64_t a, uint32_t b)
{
    return a < b ? (uint32_t)a : b;
}

static void node_settle(GraphNode *node, bool proved)
{
    node->proof = proved ? 0 : NUMBER_INFINITE;
    node->disproof = proved ? NUMBER_INFINITE : 0;
}

static bool node_is_settled(const GraphNode *node)
{
    return node->proof == 0 || node->disproof == 0;
}

static Numbers edge_numbers(const ThreatGraph *graph, const GraphEdge *edge, uint32_t untried_proof)
{
    if (edge->child == REF_UNTRIED)
        return (Numbers){ untried_proof, 1 };
    return (Numbers){ graph->nodes[edge->child].proof, graph->nodes[edge->child].disproof };
}

static void choice_offer(Choice *choice, GraphEdge *edge, uint32_t number)
{
    if (number < choice->best)
        *choice = (Choice){ edge, number, choice->best };
    else if (number < choice->second)
        choice->second = number;
}

/* Works out the numbers of a node with the attacker to move. Drops refuted attacks, and after a proof all but
 * the winning one. */
static Choice weigh_attacks(const ThreatGraph *graph, GraphNode *node)
{
    Choice choice = { NULL, NUMBER_INFINITE, NUMBER_INFINITE };
    GraphEdge *edges = threat_graph_edges(graph, node);
    uint64_t disproof = 0;
    for (int i = node->edge_count - 1; i >= 0; i--) {
        GraphEdge *edge = &edges[i];
        Numbers numbers = edge_numbers(graph, edge, UNTRIED_ATTACK_PROOF);
        if (numbers.proof == 0) {
            node_settle(node, true);
            node->plies = graph->nodes[edge->child].plies + 1;
            node->edges += (GraphRef)i;
            node->edge_count = 1;
            return choice;
        }
        if (numbers.disproof == 0) {
            *edge = edges[--node->edge_count];
            choice.edge = choice.edge == &edges[node->edge_count] ? edge : choice.edge;
            continue;
        }
        disproof += numbers.disproof;
        uint64_t scaled = (uint64_t)numbers.proof * (COST_OF_DOUBLING + edge->cost) / COST_OF_DOUBLING;
        choice_offer(&choice, edge, number_finite(scaled + edge->cost));
    }
    node->proof = choice.best;
    node->disproof = number_finite(disproof);
    return choice;
}

static Choice weigh_defences(const ThreatGraph *graph, GraphNode *node)
{
    Choice choice = { NULL, NUMBER_INFINITE, NUMBER_INFINITE };
    GraphEdge *edges = threat_graph_edges(graph, node);
    uint64_t proof = 0;
    for (GraphEdge *edge = edges; edge < edges + node->edge_count; edge++) {
        Numbers numbers = edge_numbers(graph, edge, UNTRIED_DEFENCE_PROOF);
        if (numbers.disproof == 0) {
            node_settle(node, false);
            return choice;
        }
        proof += numbers.proof;
        if (numbers.proof != 0)
            choice_offer(&choice, edge, number_finite((uint64_t)numbers.disproof + edge->cost));
        else if (graph->nodes[edge->child].plies >= node->plies)
            node->plies = graph->nodes[edge->child].plies + 1;
    }
    node->proof = number_finite(proof);
    node->disproof = choice.best;
    return choice;
}

static GraphNode *add_node(Solver *solver, const GraphEdge *edges, int count)
{
    GraphNode *node = &solver->graph.nodes[threat_graph_add(&solver->graph, board_key(solver->search.board))];
    threat_graph_set_edges(&solver->graph, node, edges, count);
    node->proof = node->disproof = 1;
    return node;
}

static GraphNode *add_attack_node(Solver *solver)
{
    Vcf vcf;
    bool wins = vcf_find(&solver->search, solver->effort, &vcf);
    GraphEdge edges[BOARD_POINTS];
    int count = 0;
    if (!wins && solver->method == SOLVE_VCT)
        count = candidate_attacks(&solver->move_order, &solver->search, solver->effort, edges);
    hints_adjust_costs(&solver->hints, edges, count);

    GraphNode *node = add_node(solver, edges, count);
    if (wins) {
        node_settle(node, true);
        node->by_vcf = true;
        node->plies = (uint16_t)(2 * vcf.count + 1);
    }
    return node;
}

static bool find_threat(Solver *solver, Vcf *vcf, VcfZone *zone)
{
    board_play(solver->search.board, CELL_PASS);
    bool found = vcf_find(&solver->search, solver->effort, vcf) && vcf_replay(&solver->search, vcf, zone);
    board_undo(solver->search.board);
    return found;
}

/* NULL if the last move threatens nothing. */
static GraphNode *add_defence_node(Solver *solver)
{
    Vcf vcf;
    VcfZone zone;
    if (!find_threat(solver, &vcf, &zone))
        return NULL;

    GraphEdge edges[BOARD_POINTS];
    int count = candidate_defences(&solver->move_order, solver->search.board, zone.cells, edges);
    GraphNode *node = add_node(solver, edges, count);
    node->plies = (uint16_t)(2 * vcf.count + 2);
    node->by_vcf = true;
    node->unbounded = zone.unbounded;
    return node;
}

static GraphRef find_or_add(Solver *solver)
{
    const Board *board = solver->search.board;
    GraphRef known = threat_graph_find(&solver->graph, board_key(board));
    if (known != REF_UNTRIED)
        return known;
    GraphNode *node =
        board_turn(board) == solver->attacker ? add_attack_node(solver) : add_defence_node(solver);
    return node ? (GraphRef)(node - solver->graph.nodes) : REF_NO_THREAT;
}

/* A side may be lost though no VCF is threatened. The pass is tried first, since it is refuted soonest. */
static GraphRef add_quiet_root(Solver *solver)
{
    GraphNode *node = add_node(solver, &(GraphEdge){ .move = CELL_PASS }, 1);
    node->unbounded = true;
    return (GraphRef)(node - solver->graph.nodes);
}

static CellSet cells_that_break(VcfSearch *search, const Vcf *vcf, CellSet cells)
{
    CELL_SET_FOR_EACH (cell, cells) {
        vcf_search_play(search, cell);
        if (vcf_replay(search, vcf, NULL))
            cell_set_remove(&cells, cell);
        board_undo(search->board);
    }
    return cells;
}

/* Makes an edge of every other move that the threatened VCF does not beat. False if nodes or memory ran out.
 */
static bool add_far_defences(Solver *solver, GraphNode *node)
{
    Vcf vcf;
    if (!threat_graph_has_room(&solver->graph) || (node->by_vcf && !find_threat(solver, &vcf, NULL)))
        return false;

    GraphEdge edges[BOARD_POINTS + 1];
    int count = node->edge_count;
    memcpy(edges, threat_graph_edges(&solver->graph, node), (size_t)count * sizeof *edges);
    CellSet others = board_empty_cells(solver->search.board);
    for (int i = 0; i < count; i++)
        cell_set_remove(&others, edges[i].move);
    if (node->by_vcf)
        others = cells_that_break(&solver->search, &vcf, others);

    count += candidate_defences(&solver->move_order, solver->search.board, others, edges + count);
    threat_graph_set_edges(&solver->graph, node, edges, count);
    node->unbounded = false;
    return true;
}

/* The far defences are costly to find and seldom matter, so they wait until all others are refuted. */
static Choice weigh_all_defences(Solver *solver, GraphNode *node)
{
    Choice choice = weigh_defences(&solver->graph, node);
    if (node->proof != 0 || !node->unbounded)
        return choice;
    if (add_far_defences(solver, node))
        return weigh_defences(&solver->graph, node);
    node->proof = node->disproof = 1;
    return choice;
}

/* The chosen child's numbers at which the node would reach its own limits, or prefer another child. */
static Numbers child_limits(const ThreatGraph *graph, const GraphNode *node, bool attacking, Choice choice,
                            Numbers limits)
{
    Numbers now = edge_numbers(graph, choice.edge, attacking ? UNTRIED_ATTACK_PROOF : UNTRIED_DEFENCE_PROOF);
    uint64_t switch_at = (uint64_t)choice.second + choice.second / PATIENCE + 1;
    uint32_t cost = choice.edge->cost;
    if (!attacking)
        return (Numbers){ number_least((uint64_t)limits.proof - node->proof + now.proof, NUMBER_INFINITE),
                          number_least(switch_at, limits.disproof) - cost };

    uint64_t scaled = number_least(switch_at, limits.proof) - cost;
    uint32_t proof = (uint32_t)(scaled * COST_OF_DOUBLING / (COST_OF_DOUBLING + cost));
    return (
        Numbers){ (proof > now.proof ? proof : now.proof) + 1,
                  number_least((uint64_t)limits.disproof - node->disproof + now.disproof, NUMBER_INFINITE) };
}

static void search_node(Solver *solver, GraphNode *node, Numbers limits);

/* `chosen` marks an attack that is not the block of a four. */
static void search_edge(Solver *solver, GraphEdge *edge, bool chosen, Numbers limits)
{
    if (chosen)
        hints_toggle_attack(&solver->hints, edge->move);
    vcf_search_play(&solver->search, edge->move);
    if (edge->child == REF_UNTRIED)
        edge->child = find_or_add(solver);
    GraphNode *child = &solver->graph.nodes[edge->child];
    search_node(solver, child, limits);
    board_undo(solver->search.board);
    if (chosen)
        hints_toggle_attack(&solver->hints, edge->move);
    if (chosen && child->proof == 0)
        hints_store(&solver->hints, edge->move);
}

/* Searches until one of the node's numbers reaches its limit. */
static void search_node(Solver *solver, GraphNode *node, Numbers limits)
{
    const ThreatGraph *graph = &solver->graph;
    const Board *board = solver->search.board;
    bool attacking = board_turn(board) == solver->attacker;
    while (!node_is_settled(node)) {
        Choice choice = attacking ? weigh_attacks(graph, node) : weigh_all_defences(solver, node);
        if (node_is_settled(node) || node->proof >= limits.proof || node->disproof >= limits.disproof)
            return;
        if (!choice.edge || vcf_search_exhausted(&solver->search) || !threat_graph_has_room(graph))
            return;
        bool chosen = attacking && !board_has_threat(board, colour_other(solver->attacker), THREAT_FIVE);
        search_edge(solver, choice.edge, chosen, child_limits(graph, node, attacking, choice, limits));
    }
}

static Verdict search_with(Solver *solver, VcfEffort effort)
{
    solver->effort = effort;
    solver->hints.salt = solver->search.salt;
    threat_graph_start(&solver->graph, solver->search.max_nodes);
    solver->root = find_or_add(solver);
    if (solver->root == REF_NO_THREAT && solver->method == SOLVE_VCT)
        solver->root = add_quiet_root(solver);

    GraphNode *root = &solver->graph.nodes[solver->root];
    search_node(solver, root, (Numbers){ NUMBER_INFINITE, NUMBER_INFINITE });
    if (root->proof == 0)
        return VERDICT_WIN;
    /* A VCF search that was cut short looks like a failure, so a disproof counts only within the limit. */
    return root->disproof == 0 && !vcf_search_exhausted(&solver->search) ? VERDICT_NONE : VERDICT_UNKNOWN;
}

Verdict vct_search(Solver *solver)
{
    /* The quick search leaves moves out, so only the complete one can say that there is no win. */
    Verdict verdict = solver->method == SOLVE_VCT ? search_with(solver, VCF_QUICK) : VERDICT_NONE;
    return verdict == VERDICT_NONE ? search_with(solver, VCF_COMPLETE) : verdict;
}
