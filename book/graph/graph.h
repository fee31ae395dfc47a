/* How a Book is laid out. For book/ alone; others use book.h.
 *
 * Most positions are the tails of single games, so a Node holds only what those need, and the few others
 * add a Detail. An edge's cell is in its parent's canonical orientation. Edge 0 and detail 0 stand for none,
 * so a page that could not be read leads nowhere. A change here is a new BOOK_LAYOUT_VERSION. */
#ifndef TENGEN_BOOK_GRAPH_GRAPH_H
#define TENGEN_BOOK_GRAPH_GRAPH_H

#include "base/keyed_array.h"
#include "book/graph/book.h"

enum { GRAPH_ROOT = 0 };

typedef struct {
    Tally selfplay, imported;
    uint32_t repeats;
} GameTotals;

typedef struct {
    uint64_t key;
    uint32_t first_move, first_parent; /* edges; the moves are in rising order of cell */
    uint32_t detail;
    uint16_t value; /* as book/model/rounding.h packs them */
    uint8_t error, effort;
    uint8_t ply;
    uint8_t few_games[6]; /* its GameTotals, unless it has a detail */
    bool from_engine : 1, from_import : 1, valued_by_parent : 1;
    bool stale : 1; /* its derived fields are out of date, and so are those of every position above */
    unsigned basis : 2, proof : 2;
} Node;

typedef struct __attribute__((packed)) {
    BookNode parent, child;
    uint32_t next_move, next_parent;
    Cell cell;
} Edge;

typedef struct {
    GameTotals games;
    Tally laid_down; /* self-play games that the engine did not play from here on */
    Tally started;
    uint32_t comment, comment_size; /* in the book's text */
    Outcome own_proof;
    BookSearch search, outside;
    uint64_t proof_nodes;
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
    KeyedArray nodes;
    PagedArray edges, details, text;
    size_t comment_bytes;
    KeyedArray games;   /* their signatures */
    Database *database; /* that the arrays read from, or NULL */
    GraphScratch *scratch;
};

/* Loops over the edges from, or into, a node, declaring `edge`. The body must add none. */
// NOLINTBEGIN(bugprone-macro-parentheses): `edge` names a variable
#define GRAPH_FOR_MOVES(edge, book, node)                                                                    \
    for (const Edge *edge = graph_edge(book, graph_node(book, node)->first_move); edge;                      \
         edge = graph_edge(book, edge->next_move))
#define GRAPH_FOR_PARENTS(edge, book, node)                                                                  \
    for (const Edge *edge = graph_edge(book, graph_node(book, node)->first_parent); edge;                    \
         edge = graph_edge(book, edge->next_parent))
// NOLINTEND(bugprone-macro-parentheses)

/* Valid until the next node is added. */
static inline Node *graph_node(const Book *book, BookNode node)
{
    return paged_array_at(&book->nodes.items, node);
}

static inline Edge *graph_edge(const Book *book, uint32_t edge)
{
    Edge *found = paged_array_at(&book->edges, edge);
    return found->child == GRAPH_ROOT ? NULL : found;
}

/* Adds a node with no evidence, whose key is new. BOOK_NO_NODE on failure. */
BookNode graph_add(Book *book, uint64_t key, int ply, Error *err);

/* Whether the move is known to lead to `child`. */
bool graph_has_edge(const Book *book, BookNode parent, Cell cell, BookNode child);

/* Adds an edge that is new. */
bool graph_link(Book *book, BookNode parent, Cell cell, BookNode child, Error *err);

GameTotals graph_games(const Book *book, BookNode node);
bool graph_add_games(Book *book, BookNode node, GameTotals added, Error *err);

/* The node's detail, added if need be, and valid until the next is added. NULL on failure. */
Detail *graph_detail(Book *book, BookNode node, Error *err);

void graph_set_derived(Node *core, const BookPosition *position);

/* Replaces all that a node holds but its ply, edges and comment, to which the new one is added. */
bool graph_set_position(Book *book, BookNode node, const BookPosition *position, Error *err);

/* Adds a paragraph to the node's comment, unless it has that one. */
bool graph_add_comment(Book *book, BookNode node, const char *comment, Error *err);

/* Changes a node's outside move, from which a child may take its value. The node has a detail. */
void graph_set_outside(Book *book, BookNode node, Cell move, BookSearch search);

/* Marks the node and all above it for book_back_up(). */
void graph_mark_stale(Book *book, BookNode node);
void graph_mark_all_stale(Book *book);

/* One step of the backup: sets the node's derived fields from its evidence and its children's. */
void graph_derive(Book *book, BookNode node);

#endif
