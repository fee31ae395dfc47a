/* Turns the graph of a won search into a Proof. The graph keeps no VCF, so each is searched for again. */
#include "engine/solve/checker.h"
#include "engine/solve/vct.h"

typedef struct {
    Solver *solver;
    Board *board;
    Proof *proof;
    uint32_t five_steps[CELL_SLOTS]; /* plus one; all fives on a point share a step */
    bool failed;
} Builder;

static uint32_t add_step(Builder *builder, Cell move)
{
    ProofStep step = { .move = move, .otherwise = PROOF_NO_STEP };
    builder->failed |= !ARRAY_PUSH(&builder->proof->steps, step);
    return (uint32_t)builder->proof->steps.count - 1;
}

static void set_replies(Builder *builder, uint32_t step, const ProofDefence *defences, int count,
                        uint32_t otherwise)
{
    Proof *proof = builder->proof;
    if (builder->failed)
        return;
    proof->steps.items[step].first_defence = (uint32_t)proof->defences.count;
    proof->steps.items[step].defence_count = (uint8_t)count;
    proof->steps.items[step].otherwise = otherwise;
    for (int i = 0; i < count; i++)
        builder->failed |= !ARRAY_PUSH(&proof->defences, defences[i]);
}

static uint32_t add_vcf_from(Builder *builder, const Vcf *vcf, int depth)
{
    Board *board = builder->board;
    Colour attacker = builder->solver->attacker;
    Cell five = cell_set_first(board_threat_cells(board, attacker, THREAT_FIVE));
    if (five != CELL_NONE) {
        if (!builder->five_steps[five])
            builder->five_steps[five] = add_step(builder, five) + 1;
        return builder->five_steps[five] - 1;
    }

    uint32_t step = add_step(builder, vcf->fours[depth]);
    board_play(board, vcf->fours[depth]);
    uint32_t otherwise = add_vcf_from(builder, vcf, depth);
    CellSet fives = board_threat_cells(board, attacker, THREAT_FIVE);
    ProofDefence block = { .move = cell_set_first(fives) };
    /* This VCF also answers defences outside its zone, which may lift a foul that it does not rely on. */
    bool can_block = cell_set_count(fives) > 1 || board_allows(board, colour_other(attacker), block.move);
    if (can_block) {
        board_play(board, block.move);
        block.answer = add_vcf_from(builder, vcf, depth + 1);
        board_undo(board);
    }
    board_undo(board);
    set_replies(builder, step, &block, can_block, otherwise);
    return step;
}

static uint32_t add_vcf(Builder *builder)
{
    Vcf vcf;
    vcf_find(&builder->solver->search, builder->solver->effort, &vcf);
    return add_vcf_from(builder, &vcf, 0);
}

static uint32_t add_attack(Builder *builder, GraphNode *node);

static void add_defences(Builder *builder, uint32_t step, const GraphNode *node)
{
    const ThreatGraph *graph = &builder->solver->graph;
    uint32_t otherwise = PROOF_NO_STEP;
    if (node->by_vcf) {
        board_play(builder->board, CELL_PASS);
        otherwise = add_vcf(builder);
        board_undo(builder->board);
    }

    ProofDefence defences[BOARD_POINTS + 1];
    const GraphEdge *edges = threat_graph_edges(graph, node);
    for (int i = 0; i < node->edge_count; i++) {
        board_play(builder->board, edges[i].move);
        defences[i] = (ProofDefence){ edges[i].move, add_attack(builder, &graph->nodes[edges[i].child]) };
        board_undo(builder->board);
    }
    set_replies(builder, step, defences, node->edge_count, otherwise);
}

static uint32_t add_attack(Builder *builder, GraphNode *node)
{
    const ThreatGraph *graph = &builder->solver->graph;
    if (node->step || builder->failed)
        return node->step - 1;
    if (node->by_vcf) {
        node->step = add_vcf(builder) + 1;
        return node->step - 1;
    }

    const GraphEdge *attack = threat_graph_edges(graph, node);
    node->step = add_step(builder, attack->move) + 1;
    board_play(builder->board, attack->move);
    add_defences(builder, node->step - 1, &graph->nodes[attack->child]);
    board_undo(builder->board);
    return node->step - 1;
}

bool solver_build_proof(Solver *solver, Board *board, Proof *proof, Error *err)
{
    *proof = (Proof){ .game = board->game, .position = board->moves, .attacker = solver->attacker };
    ThreatGraph *graph = &solver->graph;
    GraphNode *root = &graph->nodes[solver->root];
    if (solver->root == REF_UNTRIED || root->proof != 0 || root->key != board_key(board))
        return error_set(err, "the solver's last call proved no win in this position");

    for (GraphRef ref = REF_NO_THREAT; ref < graph->node_count; ref++)
        graph->nodes[ref].step = 0;
    solver->search.board = board;
    Builder builder = { .solver = solver, .board = board, .proof = proof };
    if (board_turn(board) == solver->attacker)
        add_attack(&builder, root);
    else
        add_defences(&builder, add_step(&builder, CELL_NONE), root);
    return !builder.failed || error_out_of_memory(err);
}

bool solver_proof_holds(Solver *solver, Board *board)
{
    Proof proof;
    bool holds = solver_build_proof(solver, board, &proof, NULL) && proof_check(&proof, NULL, NULL);
    proof_free(&proof);
    return holds;
}
