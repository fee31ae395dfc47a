/* The last step of loading. A file has only the leading bits of each key, and each move's cell. */
#ifndef TENGEN_BOOK_GRAPH_LINK_H
#define TENGEN_BOOK_GRAPH_LINK_H

#include "book/graph/book.h"

/* Walks from the empty board, and gives the nodes their whole keys and plies, and the edges their children.
 * Fails unless every move is to an empty point and leads to a node, and every node is reached. */
bool graph_link_moves(Book *book, int key_bits, Error *err);

#endif
