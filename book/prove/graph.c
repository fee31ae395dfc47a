#include "book/prove/graph.h"

#include <string.h>

#include "base/random.h"
#include "book/prove/demands.h"
#include "engine/referee/stones.h"

enum { NODE_SHELVES = 1, EDGE_SHELF = 3, LINE_SHELF };

static void *extended(PagedArray *array, size_t count)
{
    void *added = array->count + count < UINT32_MAX ? paged_array_extend(array, count) : NULL;
    if (!added)
        array_abort();
    return added;
}

void proof_graph_init(ProofGraph *graph, GameKind game, const OpeningRule *rule)
{
    *graph = (ProofGraph){ game,
                           *rule,
                           keyed_array_of(sizeof(ProofNode)),
                           paged_array_of(sizeof(ProofEdge)),
                           paged_array_of(sizeof(Cell)),
                           g_new(Board, 1) };
    board_init(graph->board, game);
    extended(&graph->nodes.items, 1);
    extended(&graph->edges, 1);
    extended(&graph->root_lines, 1);
}

void proof_graph_free(ProofGraph *graph)
{
    keyed_array_free(&graph->nodes);
    paged_array_free(&graph->edges);
    paged_array_free(&graph->root_lines);
    g_clear_pointer(&graph->board, g_free);
}

size_t proof_graph_bytes(const ProofGraph *graph)
{
    return graph->nodes.items.count * sizeof(ProofNode) + graph->nodes.slots.count * sizeof(NodeId) +
           graph->edges.count * sizeof(ProofEdge) + graph->root_lines.count;
}

bool proof_graph_store(ProofGraph *graph, Database *database, Error *err)
{
    return keyed_array_save(&graph->nodes, database, NODE_SHELVES, err) &&
           paged_array_save(&graph->edges, database, EDGE_SHELF, err) &&
           paged_array_save(&graph->root_lines, database, LINE_SHELF, err);
}

bool proof_graph_restore(ProofGraph *graph, Database *database, Error *err)
{
    return keyed_array_restore(&graph->nodes, database, NODE_SHELVES, err) &&
           paged_array_restore(&graph->edges, database, EDGE_SHELF, err) &&
           paged_array_restore(&graph->root_lines, database, LINE_SHELF, err);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
void proof_graph_mark_stale(ProofGraph *graph, NodeId node)
{
    ProofNode *at = proof_node(graph, node);
    if (at->stale || at->cost == 0)
        return;
    at->stale = true;
    for (const ProofEdge *in = proof_edge(graph, at->first_edge_in); in; in = proof_edge(graph, in->next_in))
        proof_graph_mark_stale(graph, in->parent);
}

static bool has_position(const ProofGraph *graph, NodeId node, const MoveList *moves, Colour winner)
{
    MoveList line = proof_graph_line(graph, node);
    UprightStones own = stones_upright(&line);
    UprightStones other = stones_upright(moves);
    return proof_node(graph, node)->winner == winner && line.count == moves->count &&
           stones_equal(&own.stones, &other.stones);
}

static uint64_t key_of(const SymmetricKey *keys, int ply, Colour winner)
{
    return symmetric_key_canonical(keys, NULL) ^ random_mix(2 * (uint64_t)ply + winner + 1);
}

static NodeId find_or_add(ProofGraph *graph, const MoveList *moves, ProofNode fresh)
{
    SymmetricKey keys = symmetric_key_of(moves->cells, moves->count);
    fresh.key = key_of(&keys, moves->count, fresh.winner);
    for (NodeId found; (found = keyed_array_find(&graph->nodes, fresh.key, UINT64_MAX)) != NO_ITEM;
         fresh.key++)
        if (has_position(graph, found, moves, fresh.winner))
            return found;
    NodeId node = keyed_array_add(&graph->nodes, fresh.key);
    if (node == NO_ITEM)
        array_abort();
    fresh.ply = (uint16_t)moves->count;
    fresh.cost = COST_HOPELESS;
    fresh.stale = true;
    if (fresh.is_root) {
        fresh.parent = (uint32_t)graph->root_lines.count;
        memcpy(extended(&graph->root_lines, fresh.ply), moves->cells, fresh.ply);
    }
    *proof_node(graph, node) = fresh;
    return node;
}

NodeId proof_graph_root(ProofGraph *graph, Colour winner, const MoveList *moves)
{
    return find_or_add(graph, moves, (ProofNode){ .is_root = true, .winner = winner == WHITE });
}

MoveList proof_graph_line(const ProofGraph *graph, NodeId node)
{
    const ProofNode *at = proof_node(graph, node);
    MoveList line = { .count = at->ply };
    for (; at->ply > 0 && !at->is_root; at = proof_node(graph, at->parent))
        line.cells[at->ply - 1] = at->move;
    if (at->is_root)
        memcpy(line.cells, paged_array_range(&graph->root_lines, at->parent, at->ply), at->ply);
    else
        line.count = 0; /* a page could not be read */
    return line;
}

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
    legal = cell_set_intersection(legal, demands_moves(&graph->rule, proof_node(graph, node)->winner, &line));
    return cell_set_without(legal, taken_moves(graph, node, &line));
}

bool proof_graph_must_block(ProofGraph *graph, NodeId node)
{
    MoveList line = proof_graph_line(graph, node);
    const Board *board = board_at(graph, &line);
    return board_has_threat(board, colour_other(board_turn(board)), THREAT_FIVE);
}

NodeId proof_graph_peek(const ProofGraph *graph, NodeId node, SymmetricKey keys, Cell move)
{
    const ProofNode *at = proof_node(graph, node);
    symmetric_key_toggle(&keys, (Colour)(at->ply % 2), move);
    NodeId found = keyed_array_find(&graph->nodes, key_of(&keys, at->ply + 1, at->winner), UINT64_MAX);
    return found == NO_ITEM ? NO_NODE : found;
}

void proof_graph_extend(ProofGraph *graph, NodeId node, Cell move, RestState rest, int score)
{
    MoveList line = proof_graph_line(graph, node);
    CellSet taken = taken_moves(graph, node, &line);
    if (cell_set_has(&taken, move))
        return;
    Colour winner = proof_node(graph, node)->winner;
    line.cells[line.count++] = move;
    Outcome outcome = board_outcome(board_at(graph, &line));
    ProofEdge edge = { node, .next = proof_node(graph, node)->first_edge, .move = move,
                       .wins = outcome == outcome_won_by(winner) };
    if (outcome == OUTCOME_UNFINISHED)
        edge.child = find_or_add(graph, &line,
                                 (ProofNode){ .parent = node,
                                              .rest_score = (int16_t)score,
                                              .move = move,
                                              .winner = winner == WHITE,
                                              .rest = rest & 7U });
    uint32_t number = (uint32_t)graph->edges.count;
    proof_node(graph, node)->first_edge = number;
    if (edge.child != NO_NODE) {
        edge.next_in = proof_node(graph, edge.child)->first_edge_in;
        proof_node(graph, edge.child)->first_edge_in = number;
    }
    *(ProofEdge *)extended(&graph->edges, 1) = edge;
    proof_graph_mark_stale(graph, node);
}
