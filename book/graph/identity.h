/* Which node a position has. A key only names a candidate. It is accepted if a known move leads to it from a
 * position already identified, or else if it has the same stones.
 *
 * A file cannot hold two positions of one key, so the second of such a pair stays outside the book. Among 100
 * million positions, 1 book in 800 has a pair. */
#ifndef TENGEN_BOOK_GRAPH_IDENTITY_H
#define TENGEN_BOOK_GRAPH_IDENTITY_H

#include "book/graph/book.h"

/* With no node yet. */
BookCursor cursor_after(const BookCursor *from, Cell cell);

/* Whether the node has the cursor's stones, in some orientation, after as many moves. */
bool graph_node_is(const Book *book, BookNode node, const BookCursor *at);

/* The cursor's position, which may be from another book; or BOOK_NO_NODE. */
BookNode graph_identify(const Book *book, const BookCursor *at);

/* Moves a cursor that is in the book one move on, adding the position and the move if need be. It ends
 * outside the book if another position has the key. */
bool graph_advance(Book *book, BookCursor *at, Cell cell, Error *err);

#endif
