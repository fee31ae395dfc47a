/* Checks what a book says, beyond the checksums and the structure that loading has checked. */
#ifndef TENGEN_BOOK_TOOLS_VERIFY_H
#define TENGEN_BOOK_TOOLS_VERIFY_H

#include "book/graph/book.h"

/* Every move must be legal, the games must add up to the manifest's, and, unless the book is pruned, every
 * value and derived proof must follow from the evidence. The solver's proofs are not searched again. An error
 * names the position, but no file. */
bool book_verify(Book *book, Error *err);

#endif
