/* A study that updates a book in its place must not replace work that it does not hold itself. */
#ifndef TENGEN_BOOK_STUDY_DELIVERY_H
#define TENGEN_BOOK_STUDY_DELIVERY_H

#include "book/graph/book.h"

/* Fails if a book at `path` holds more than `book` of any source but the study's own run. */
bool study_book_may_replace(const BookManifest *ours, uint64_t own_run, const char *path, Error *err);

/* Saves if that check passes. If not it fails, and saves the book beside the other. */
bool study_book_replace(Book *book, uint64_t own_run, const char *path, Error *err);

/* Gives the book the shipped proofs that the one at `path` has, if there is one. */
bool study_book_keep_proofs(Book *book, const char *path, Error *err);

#endif
