#include "book/prove/graph.h"

#include "base/random.h"
#include "book/prove/demands.h"
#include "engine/referee/stones.h"
#include "engine/rules/symmetry.h"

void proof_graph_init(ProofGraph *graph, GameKind game, const OpeningRule *rule)
{
    *graph = (ProofGraph){ game, *rule, .by_key = g_hash_table_new(NULL, NULL),
                           .root_lines = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .board = g_new(Board, 1) };
    board_init(graph->board, game);
    ARRAY_ADD(&graph->edges, (ProofEdge){ 0 });
}

void proof_graph_free(ProofGraph *graph)
{
    ARRAY_FREE(&graph->nodes);
    ARRAY_FREE(&graph->edges);
    g_clear_pointer(&graph->by_key, g_hash_table_unref);
    g_clear_pointer(&graph->root_lines, g_hash_table_unref);
    g_clear_pointer(&graph->board, g_free);
}

size_t proof_graph_bytes(const ProofGraph *graph)
{
    enum { HASH_BYTES_A_NODE = 32 };
    return graph->nodes.count * (sizeof(ProofNode) + HASH_BYTES_A_NODE) +
           graph->edges.count * sizeof(ProofEdge);
}

// NOLINTBEGIN(performance-no-int-to-ptr): GLib keeps numbers as pointers
/* Two positions with one key would only make the final check fail. */
static NodeId find_or_add(ProofGraph *graph, const MoveList *moves, ProofNode fresh)
{
    SymmetricKey keys = symmetric_key_of(moves->cells, moves->count);
    void *key = GSIZE_TO_POINTER(symmetric_key_canonical(&keys, NULL) ^
                                 random_mix(2 * (uint64_t)moves->count + fresh.winner));
    void *found = NULL;
    if (g_hash_table_lookup_extended(graph->by_key, key, NULL, &found))
        return GPOINTER_TO_UINT(found);
    NodeId node = (NodeId)graph->nodes.count;
    fresh.ply = (uint16_t)moves->count;
    fresh.cost = COST_HOPELESS;
    ARRAY_ADD(&graph->nodes, fresh);
    g_hash_table_insert(graph->by_key, key, GUINT_TO_POINTER(node));
    if (fresh.parent == NO_NODE)
        g_hash_table_insert(graph->root_lines, GUINT_TO_POINTER(node), g_memdup2(moves, sizeof *moves));
    return node;
}

NodeId proof_graph_root(ProofGraph *graph, Colour winner, const MoveList *moves)
{
    return find_or_add(graph, moves, (ProofNode){ .parent = NO_NODE, .winner = winner == WHITE });
}

MoveList proof_graph_line(const ProofGraph *graph, NodeId node)
{
    const ProofNode *nodes = graph->nodes.items;
    NodeId root = node;
    while (nodes[root].parent != NO_NODE)
        root = nodes[root].parent;
    MoveList line = *(const MoveList *)g_hash_table_lookup(graph->root_lines, GUINT_TO_POINTER(root));
    line.count = nodes[node].ply;
    for (; node != root; node = nodes[node].parent)
        line.cells[nodes[node].ply - 1] = nodes[node].move;
    return line;
}
// NOLINTEND(performance-no-int-to-ptr)

/* Neighbouring calls share most of their line. */
static Board *board_at(const ProofGraph *graph, const MoveList *line)
{
    Board *board = graph->board;
    int shared = 0;
    while (shared < line->count && shared < board->moves.count &&
           board->moves.cells[shared] == line->cells[shared])
        shared++;
    while (board->moves.count > shared)
        board_undo(board);
    while (board->moves.count < line->count)
        board_play(board, line->cells[board->moves.count]);
    return board;
}

static CellSet taken_moves(const ProofGraph *graph, NodeId node, const MoveList *line)
{
    UprightStones upright = stones_upright(line);
    CellSet taken = { 0 };
    PROOF_FOR_EDGES (edge, graph, node) {
        cell_set_add(&taken, edge->move);
        if (upright.own_turns != 1)
            taken = cell_set_union(taken, stones_twins(&upright, edge->move));
    }
    return taken;
}

CellSet proof_graph_rest(ProofGraph *graph, NodeId node)
{
    MoveList line = proof_graph_line(graph, node);
    const Board *board = board_at(graph, &line);
    CellSet legal = board_empty_cells(board);
    if (board_turn(board) == BLACK)
        legal = cell_set_without(legal, board_forbidden_cells(board));
    cell_set_add(&legal, CELL_PASS);
    legal = cell_set_intersection(legal, demands_moves(&graph->rule, graph->nodes.items[node].winner, &line));
    return cell_set_without(legal, taken_moves(graph, node, &line));
}

void proof_graph_extend(ProofGraph *graph, NodeId node, Cell move, RestState rest, int score)
{
    MoveList line = proof_graph_line(graph, node);
    CellSet taken = taken_moves(graph, node, &line);
    if (cell_set_has(&taken, move))
        return;
    Colour winner = graph->nodes.items[node].winner;
    line.cells[line.count++] = move;
    Outcome outcome = board_outcome(board_at(graph, &line));
    ProofEdge edge = { NO_NODE, graph->nodes.items[node].first_edge, move,
                       outcome == outcome_won_by(winner) };
    if (outcome == OUTCOME_UNFINISHED)
        edge.child = find_or_add(graph, &line,
                                 (ProofNode){ .parent = node,
                                              .rest_score = (int16_t)score,
                                              .move = move,
                                              .winner = winner == WHITE,
                                              .rest = rest & 7U });
    graph->nodes.items[node].first_edge = (uint32_t)graph->edges.count;
    ARRAY_ADD(&graph->edges, edge);
}
