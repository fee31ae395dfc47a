#include "book/prove/lemmas.h"

#include "book/prove/costs.h"
#include "book/prove/demands.h"
#include "book/prove/turning.h"
#include "engine/notation/replay.h"

typedef struct {
    const ProofGraph *graph;
    Certificate certificate;
    NodeIds nodes;      /* by lemma */
    uint32_t *lemma_of; /* by node, plus one */
} Writer;

static void add_lemma(Writer *writer, NodeId node, uint32_t parent)
{
    ARRAY_ADD(&writer->certificate.lemmas,
              (Lemma){ .parent = parent, .parent_reply = (uint32_t)writer->certificate.replies.count });
    ARRAY_ADD(&writer->nodes, node);
    writer->lemma_of[node] = (uint32_t)writer->nodes.count;
}

/* `line` reaches `node`, where the winner is to move, by `defence`. */
static void add_replies(Writer *writer, uint32_t lemma, const MoveList *line, Cell defence, NodeId node)
{
    MoveList own_line = proof_graph_line(writer->graph, node);
    Turning turning = turning_between(&own_line, line);
    ProofOptions options;
    proof_options_of(writer->graph, node, &options);
    for (int i = 0; i < options.needed; i++) {
        const ProofEdge *edge = options.items[i].edge;
        if (edge->child != NO_NODE && !writer->lemma_of[edge->child])
            add_lemma(writer, edge->child, lemma);
        ARRAY_ADD(&writer->certificate.replies,
                  (Reply){ defence, turned(turning, edge->move),
                           edge->child == NO_NODE ? NO_LEMMA : writer->lemma_of[edge->child] - 1 });
    }
}

static void write_lemma(Writer *writer, uint32_t lemma)
{
    const ProofGraph *graph = writer->graph;
    NodeId node = writer->nodes.items[lemma];
    MoveList line = certificate_position(&writer->certificate, lemma);
    uint32_t first_reply = (uint32_t)writer->certificate.replies.count;
    if (winner_is_to_move(proof_node(graph, node))) {
        add_replies(writer, lemma, &line, CELL_NONE, node);
    } else {
        MoveList own_line = proof_graph_line(graph, node);
        Turning turning = turning_between(&own_line, &line);
        NodeId after[CELL_SLOTS];
        CellSet defences = { 0 };
        PROOF_FOR_EDGES (edge, graph, node) {
            cell_set_add(&defences, turned(turning, edge->move));
            after[turned(turning, edge->move)] = edge->child;
        }
        line.count++;
        CELL_SET_FOR_EACH (defence, defences) {
            line.cells[line.count - 1] = defence;
            add_replies(writer, lemma, &line, defence, after[defence]);
        }
    }
    writer->certificate.lemmas.items[lemma].first_reply = first_reply;
    writer->certificate.lemmas.items[lemma].reply_count =
        (uint32_t)writer->certificate.replies.count - first_reply;
}

Certificate certificate_of_nodes(const ProofGraph *graph, const NodeId *claims, size_t count,
                                 uint64_t leaf_nodes)
{
    g_autofree uint32_t *lemma_of = g_new0(uint32_t, graph->nodes.items.count);
    Writer writer = { graph,
                      { graph->game, graph->rule, proof_node(graph, claims[0])->winner,
                        .leaf_nodes = leaf_nodes },
                      .lemma_of = lemma_of };
    for (size_t i = 0; i < count; i++) {
        ARRAY_ADD(&writer.certificate.claims, proof_graph_line(graph, claims[i]));
        add_lemma(&writer, claims[i], NO_LEMMA);
    }
    for (uint32_t lemma = 0; lemma < writer.nodes.count; lemma++)
        write_lemma(&writer, lemma);
    ARRAY_FREE(&writer.nodes);
    return writer.certificate;
}

NodeIds proved_nodes_below(ProofGraph *graph, NodeId root)
{
    NodeIds proved = { 0 };
    NodeIds waiting = { 0 };
    g_autofree bool *seen = g_new0(bool, graph->nodes.items.count);
    ARRAY_ADD(&waiting, root);
    while (waiting.count > 0) {
        NodeId id = waiting.items[--waiting.count];
        ProofNode *node = proof_node(graph, id);
        if (seen[id])
            continue;
        seen[id] = true;
        if (node->cost == 0 && !winner_is_to_move(node)) {
            ARRAY_ADD(&proved, id);
            continue;
        }
        PROOF_FOR_EDGES (edge, graph, id)
            if (edge->child != NO_NODE)
                ARRAY_ADD(&waiting, edge->child);
    }
    ARRAY_FREE(&waiting);
    return proved;
}

/* Returns the node that `line` and then `move` reach, or NO_NODE. */
static NodeId adopt_move(ProofGraph *graph, NodeId node, MoveList *line, Cell move)
{
    MoveList own_line = proof_graph_line(graph, node);
    proof_graph_extend(graph, node, turned(turning_between(line, &own_line), move), REST_UNSEARCHED, 0);
    line->cells[line->count++] = move;
    return proof_edge(graph, proof_node(graph, node)->first_edge)->child;
}

static bool is_playable(Board *board, const Certificate *certificate, uint32_t lemma,
                        const MoveList *position)
{
    if (!replay_moves(board, certificate->game, position->cells, position->count, NULL) ||
        replay_ending(board))
        return false;
    const Reply *replies = lemma_replies(certificate, lemma);
    bool legal = true;
    for (uint32_t i = 0; legal && i < certificate->lemmas.items[lemma].reply_count; i++) {
        if (board_legality(board, replies[i].defence) != MOVE_LEGAL)
            return false;
        board_play(board, replies[i].defence);
        legal = board_legality(board, replies[i].attack) == MOVE_LEGAL;
        board_undo(board);
    }
    return legal;
}

/* The nodes count as proved once their costs are updated, and if the certificate lacks nothing. */
void proof_graph_adopt(ProofGraph *graph, const Certificate *certificate)
{
    g_autofree Board *board = g_new(Board, 1);
    for (uint32_t lemma = 0; lemma < certificate->lemmas.count; lemma++) {
        MoveList position = certificate_position(certificate, lemma);
        if (position.count % 2 == (int)certificate->winner ||
            !demands_are_over(&certificate->rule, position.count + 1) ||
            !demands_are_over(&graph->rule, position.count + 1) ||
            !is_playable(board, certificate, lemma, &position))
            continue;
        NodeId node = proof_graph_root(graph, certificate->winner, &position);
        if (proof_node(graph, node)->rest == REST_NONE)
            continue;
        proof_node(graph, node)->rest = REST_NONE;
        const Reply *replies = lemma_replies(certificate, lemma);
        for (uint32_t i = 0; i < certificate->lemmas.items[lemma].reply_count; i++) {
            MoveList line = position;
            NodeId after = adopt_move(graph, node, &line, replies[i].defence);
            if (!proof_node(graph, after)->first_edge)
                adopt_move(graph, after, &line, replies[i].attack);
        }
    }
}
