/* Takes a proof into a book, once it has passed the checker. */
#ifndef TENGEN_BOOK_TOOLS_PROOFS_H
#define TENGEN_BOOK_TOOLS_PROOFS_H

#include "book/graph/book.h"
#include "book/prove/verify.h"

#define PROOF_SOURCE_KIND "proof"

/* Marks the proof's positions as won, however deep: a player who leaves a proof early may lose. A book holds
 * values with no opening rule, so those in which the rule restricts the loser are left unmarked. What a whole
 * proof claims, and under which rule, goes into a note. */
bool book_add_proof(Book *book, const Certificate *certificate, VerifyOptions options, Error *err);

/* The same for each proof that comes with Tengen and that the book lacks; with `only`, for those that it
 * lists. Those passed the checker before they were shipped, and it would take hours to check them again. */
bool book_add_shipped_proofs(Book *book, const BookManifest *only, Error *err);

#endif
