/* How a Book is laid out in memory. For book/store/ alone; others use book.h.
 *
 * Most positions are the tails of single games, so a Node holds only what those need, and the few others
 * add a Detail. An edge's cell is in its parent's canonical orientation. */
#ifndef TENGEN_BOOK_GRAPH_GRAPH_H
#define TENGEN_BOOK_GRAPH_GRAPH_H

#include "base/array.h"
#include "book/graph/book.h"
#include "book/graph/signatures.h"

#define GRAPH_NONE UINT32_MAX

enum { GRAPH_ROOT = 0 };

typedef struct {
    uint64_t key;
    Tally selfplay, imported;
    uint32_t repeats;
    uint32_t first_move, first_parent; /* edges; the moves are in rising order of cell */
    uint32_t detail;
    uint16_t value; /* as book/model/rounding.h packs them */
    uint8_t error;
    uint8_t ply;
    bool from_engine : 1, from_import : 1;
    bool stale : 1; /* its derived fields are out of date, and so are those of every position above */
    unsigned basis : 2, proof : 2;
} Node;

typedef struct {
    BookNode parent, child;
    uint32_t next_move, next_parent;
    Cell cell;
} Edge;

typedef struct {
    Tally laid_down; /* self-play games that the engine did not play from here on */
    Tally started;
    BookSearch search, outside;
    uint64_t proof_nodes;
    char *comment;
    Outcome own_proof;
    Cell outside_move, proof_move;
    bool expanded;
} Detail;

/* Working memory, too large for the stack. */
typedef struct {
    Board board;
    BookPosition children[BOOK_MAX_MOVES];
} GraphScratch;

struct Book {
    BookManifest manifest;
    ARRAY(Node) nodes;
    ARRAY(Edge) edges;
    ARRAY(Detail) details;
    BookNode *slots; /* an open hash table of the nodes, by the upper half of their keys */
    size_t slot_count;
    size_t comment_bytes;
    KeySet games; /* their signatures */
    GraphScratch *scratch;
};

/* Loops over the edges from, or into, a node, declaring `edge`. The body must add none. */
// NOLINTBEGIN(bugprone-macro-parentheses): `edge` names a variable
#define GRAPH_FOR_MOVES(edge, book, node)                                                                    \
    for (const Edge *edge = graph_edge(book, (book)->nodes.items[node].first_move); edge;                    \
         edge = graph_edge(book, edge->next_move))
#define GRAPH_FOR_PARENTS(edge, book, node)                                                                  \
    for (const Edge *edge = graph_edge(book, (book)->nodes.items[node].first_parent); edge;                  \
         edge = graph_edge(book, edge->next_parent))
// NOLINTEND(bugprone-macro-parentheses)

static inline const Edge *graph_edge(const Book *book, uint32_t edge)
{
    return edge == GRAPH_NONE ? NULL : &book->edges.items[edge];
}

/* Makes room for this many nodes in all. */
bool graph_reserve(Book *book, size_t node_count, Error *err);

/* The node whose key has the same bits under `mask`, which covers the upper half; or BOOK_NO_NODE. */
BookNode graph_find(const Book *book, uint64_t key, uint64_t mask);

/* Start fetching what graph_find() will read first, and then next. Nodes lie in no order, so a large book
 * spends its time waiting for memory unless it asks ahead. */
void graph_prefetch(const Book *book, uint64_t key);
void graph_prefetch_node(const Book *book, uint64_t key);

static inline void node_prefetch(const Node *node)
{
    __builtin_prefetch(&node->key);
    __builtin_prefetch(&node->ply);
}

/* Finds the node, or adds it with no evidence. BOOK_NO_NODE on failure. */
BookNode graph_add(Book *book, uint64_t key, int ply, Error *err);

/* graph_add() in two steps, for many nodes that are known to be new and have room reserved. */
BookNode graph_append(Book *book, uint64_t key);
void graph_index_from(Book *book, BookNode first);

/* Adds the edge, unless it exists. */
bool graph_link(Book *book, BookNode parent, Cell cell, BookNode child, Error *err);

/* The node's detail, added if need be, and valid until the next is added. NULL on failure. */
Detail *graph_detail(Book *book, BookNode node, Error *err);

/* Replaces all that a node holds but its ply, edges and comment, to which the new one is added. */
bool graph_set_position(Book *book, BookNode node, const BookPosition *position, Error *err);

/* Adds a paragraph to the node's comment, unless it has that one. */
bool graph_add_comment(Book *book, BookNode node, const char *comment, Error *err);

/* Marks the node and all above it for book_back_up(). */
void graph_mark_stale(Book *book, BookNode node);
void graph_mark_all_stale(Book *book);

/* One step of the backup: sets the node's derived fields from its evidence and its children's. */
void graph_derive(Book *book, BookNode node);

#endif
