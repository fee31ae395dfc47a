#include "book/prove/standing.h"

#include <stdio.h>

#include "book/prove/costs.h"
#include "book/prove/turning.h"
#include "engine/eval/score.h"
#include "engine/notation/moves.h"

/* Adds the edge's move to a line that reaches its node in any orientation. */
static void append_edge(const ProofGraph *graph, NodeId node, const ProofEdge *edge, MoveList *line)
{
    MoveList own = proof_graph_line(graph, node);
    line->cells[line->count] = turned(turning_between(&own, line), edge->move);
    line->count++;
}

/* Follows the dearest of the needed edges, passing over moves that the winner has not taken up yet. NO_NODE
 * where the line ends. */
static NodeId step_on(const ProofGraph *graph, NodeId node, MoveList *line)
{
    ProofOptions options;
    proof_options_of(graph, node, &options);
    int index = winner_is_to_move(proof_node(graph, node)) ? MIN(options.needed, options.count) - 1 : 0;
    index += winner_is_to_move(proof_node(graph, node)) && options.count > 0 && !options.items[index].edge;
    if (options.count == 0 || index == options.count || !options.items[index].edge)
        return NO_NODE;
    append_edge(graph, node, options.items[index].edge, line);
    return options.items[index].edge->child;
}

ProofStanding proof_standing(const ProofGraph *graph, NodeId root)
{
    ProofStanding standing = { .has_untried = true };
    MoveList line = proof_graph_line(graph, root);
    NodeId node = winner_is_to_move(proof_node(graph, root)) ? step_on(graph, root, &line) : root;
    if (node == NO_NODE)
        return standing;
    ProofOptions options;
    proof_options_of(graph, node, &options);
    standing.has_untried = proof_node(graph, node)->rest != REST_NONE;
    for (const ProofOption *option = options.items; option < options.items + options.count; option++) {
        standing.proved += option->cost == 0;
        if (option->cost == 0 || !option->edge)
            continue;
        OpenLine open = { line, .work = option->cost,
                          .value = score_expectation(
                              proof_node(graph, node)->winner == BLACK ? option->score : -option->score) };
        append_edge(graph, node, option->edge, &open.moves);
        MoveList whole = open.moves;
        for (NodeId at = option->edge->child; at != NO_NODE;)
            at = step_on(graph, at, &whole);
        for (int ply = open.moves.count; ply < whole.count; ply++)
            open.main_line.cells[open.main_line.count++] = whole.cells[ply];
        ARRAY_ADD(&standing.open, open);
    }
    return standing;
}

void proof_standing_describe(const ProofGraph *graph, NodeId root, char *text, size_t size)
{
    enum { HARDEST_SHOWN = 3 };
    ProofStanding standing = proof_standing(graph, root);
    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, "%s: %d refuted, %zu%s open", colour_name(proof_node(graph, root)->winner),
                    standing.proved, standing.open.count, standing.has_untried ? "+" : "");
    for (size_t i = 0; i < MIN(standing.open.count, (size_t)HARDEST_SHOWN); i++) {
        const OpenLine *open = &standing.open.items[i];
        g_string_append_printf(words, "%s %s %.2f", i ? "," : ", hardest",
                               cell_text(open->moves.cells[open->moves.count - 1]).text, open->value);
    }
    g_strlcpy(text, words->str, size);
    ARRAY_FREE(&standing.open);
}
