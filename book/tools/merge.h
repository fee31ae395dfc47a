/* Joins books. */
#ifndef TENGEN_BOOK_TOOLS_MERGE_H
#define TENGEN_BOOK_TOOLS_MERGE_H

#include "book/graph/book.h"

/* Adds the evidence of `other`, which is backed up, to `book`. Refuses books of different games, books that
 * share a job or an imported file, and, unless `mix_weights`, runs of different strength. A study's notes
 * stay only if the other book has no run. After a failure `book` may only be destroyed. */
bool book_merge(Book *book, const Book *other, bool mix_weights, Error *err);

/* A book to work on, with no sources: what `whole` knows from the end of `line` on. NULL on failure. */
Book *book_copy_below(const Book *whole, const MoveList *line, Error *err);

/* Fails if the book pools runs whose weights or engine revisions differ. */
bool book_check_one_strength(const BookManifest *manifest, Error *err);

#endif
