/* The positions of a proof search, merged by symmetry and transposition.
 *
 * A node has the moves that have been taken up as edges, and the rest as one estimate. Each has a cost: the
 * work that its proof is expected to take still. The winner needs the cheapest of its moves, and all of the
 * loser's.
 *
 * Node 0 and edge 0 stand for none. The layout is stored as it is: a change is a new PROOF_GRAPH_VERSION. */
#ifndef TENGEN_BOOK_PROVE_GRAPH_H
#define TENGEN_BOOK_PROVE_GRAPH_H

#include <glib.h>

#include "base/keyed_array.h"
#include "book/prove/certificate.h"
#include "engine/rules/board.h"
#include "engine/rules/symmetry.h"

#define COST_HOPELESS 1e18F

typedef uint32_t NodeId;
enum { NO_NODE = 0, PROOF_GRAPH_VERSION = 1 };

typedef enum {
    REST_UNSEARCHED, /* `rest_score` is a guess, or a bound from the last search */
    REST_LOSES,      /* the search sees every other defence lose */
    REST_UNSOLVED,   /* as it should the winner's, but the solver found no VCT */
    REST_QUIET,      /* the winner threatens no VCT, so every defence needs a node */
    REST_NONE,       /* no move is left, or the solver refuted all */
} RestState;

typedef struct {
    uint64_t key;
    NodeId parent; /* on the first line to it; for a root, where its line is kept */
    uint32_t first_edge, first_edge_in;
    float cost;                /* 0 once proved */
    int16_t score, rest_score; /* the winner's */
    uint16_t ply;
    Cell move;
    uint8_t winner : 1;
    uint8_t rest : 3;
    bool is_root : 1;
    bool stale : 1; /* its cost is out of date, and so is that of every open node above */
} ProofNode;

typedef struct {
    NodeId parent;
    NodeId child; /* NO_NODE if the move ends the game */
    uint32_t next, next_in;
    Cell move; /* in the orientation of the node's first line */
    bool wins; /* of a move that ends the game */
} ProofEdge;

typedef struct {
    GameKind game;
    OpeningRule rule;
    KeyedArray nodes;
    PagedArray edges, root_lines;
    Board *board;
} ProofGraph;

void proof_graph_init(ProofGraph *graph, GameKind game, const OpeningRule *rule);
void proof_graph_free(ProofGraph *graph);
size_t proof_graph_bytes(const ProofGraph *graph);

bool proof_graph_store(ProofGraph *graph, Database *database, Error *err);
bool proof_graph_restore(ProofGraph *graph, Database *database, Error *err);

/* Valid until the next is added. */
static inline ProofNode *proof_node(const ProofGraph *graph, NodeId node)
{
    return paged_array_at(&graph->nodes.items, node);
}

static inline const ProofEdge *proof_edge(const ProofGraph *graph, uint32_t edge)
{
    const ProofEdge *found = paged_array_at(&graph->edges, edge);
    return found->parent == NO_NODE ? NULL : found;
}

/* To be called for a node whose rest changes. */
void proof_graph_mark_stale(ProofGraph *graph, NodeId node);

/* Finds or adds the node of a legal, unfinished game. */
NodeId proof_graph_root(ProofGraph *graph, Colour winner, const MoveList *moves);

MoveList proof_graph_line(const ProofGraph *graph, NodeId node);

/* Takes up a legal move, unless it or a twin of it is an edge already. A new child starts with these two. */
void proof_graph_extend(ProofGraph *graph, NodeId node, Cell move, RestState rest, int score);

bool proof_graph_must_block(ProofGraph *graph, NodeId node);

/* The node that a move would reach, judged by its key alone, or NO_NODE. `keys` are of the node's line. */
NodeId proof_graph_peek(const ProofGraph *graph, NodeId node, SymmetricKey keys, Cell move);

/* The legal moves that the rule allows, and that are no edge nor the twin of one. */
CellSet proof_graph_rest(ProofGraph *graph, NodeId node);

static inline bool winner_is_to_move(const ProofNode *node)
{
    return node->ply % 2 == node->winner;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `edge` names a variable
#define PROOF_FOR_EDGES(edge, graph, node)                                                                   \
    for (const ProofEdge *edge = proof_edge(graph, proof_node(graph, node)->first_edge); edge;               \
         edge = proof_edge(graph, edge->next))
// NOLINTEND(bugprone-macro-parentheses)

#endif
