#ifndef TENGEN_BOOK_GRAPH_ARRANGE_H
#define TENGEN_BOOK_GRAPH_ARRANGE_H

#include "book/graph/book.h"

/* Renumbers the nodes of a book that is in memory, so that a position's children lie side by side. A loaded
 * book lies in the order of its keys, where a database would read one page for each child. The content stays
 * as it is. On failure the book can only be destroyed. */
bool book_arrange(Book *book, Error *err);

#endif
