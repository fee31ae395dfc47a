/* A book: a graph of positions, with symmetries and transpositions merged.
 *
 * A position's moves are those that a game, search or imported line made from it. A line is kept up to
 * its second pass, so the graph has no cycles. Walk it with a BookCursor, which keeps the caller's
 * orientation: every cell given or returned is as the cursor's own moves see it.
 *
 * Any number of threads may read a book that none is changing, unless it is kept in a database. */
#ifndef TENGEN_BOOK_GRAPH_BOOK_H
#define TENGEN_BOOK_GRAPH_BOOK_H

#include "book/model/manifest.h"
#include "engine/referee/stones.h"
#include "engine/rules/symmetry.h"

typedef struct Book Book;

/* From 0 to book_size() - 1, fit to index an array. Folding keeps the numbers, but saving and loading
 * changes them: never let one decide an order or break a tie. Use book_node_key() for that. */
typedef uint32_t BookNode;

#define BOOK_NO_NODE UINT32_MAX

enum {
    BOOK_MAX_MOVES = BOARD_POINTS + 1,
    BOOK_MAX_POSITIONS = 1000000000,
    BOOK_MAX_GAMES = 2000000000,
    BOOK_MAX_COMMENT_BYTES = 1 << 16, /* of one position */
    BOOK_MAX_ALL_COMMENT_BYTES = 1 << 28,
};

typedef struct {
    BookNode node; /* BOOK_NO_NODE outside the book */
    int ply;
    SymmetricKey key;
    Stones stones;
} BookCursor;

typedef struct {
    Cell cell;
    BookNode node;
} BookMove;

/* Of the moves that the position's own symmetry makes equal: the lowest cell, or each of them. */
typedef enum { BOOK_MOVES_DISTINCT, BOOK_MOVES_ALL } BookMoveSet;

/* Holds just the empty board. Returns NULL on failure. */
Book *book_create(GameKind game, int depth, Error *err);
void book_destroy(Book *book); /* accepts NULL */

size_t book_size(const Book *book);
const BookManifest *book_manifest(const Book *book);
bool book_set_note(Book *book, const char *name, const char *text, Error *err);

/* The cursor after these moves, in whatever order the book met them. No moves give the root. */
BookCursor book_find(const Book *book, const Cell *cells, int count);

/* One move on. Works from outside the book too, since a line may transpose back into it. */
BookCursor book_step(const Book *book, const BookCursor *from, Cell cell);

/* Outside the book, this is a position with no evidence and BASIS_NONE. */
BookPosition book_position(const Book *book, const BookCursor *at);

/* Writes at most BOOK_MAX_MOVES moves, by rising cell, and returns their number. */
int book_moves(const Book *book, const BookCursor *at, BookMoveSet set, BookMove *moves);

/* The same two by node, which is quicker, with cells in the position's canonical orientation. */
BookPosition book_node_position(const Book *book, BookNode node);
int book_node_moves(const Book *book, BookNode node, BookMove *moves);

uint64_t book_node_key(const Book *book, BookNode node);

/* Moves that lead to the node. They depend on the book's content alone. */
void book_node_line(const Book *book, BookNode node, MoveList *line);

#endif
