/* A book that is being worked on, in a database. It is read as it is used, and a save writes what changed. */
#ifndef TENGEN_BOOK_FILE_WORKING_H
#define TENGEN_BOOK_FILE_WORKING_H

#include "base/database.h"
#include "book/graph/book.h"

/* The pages are copies of memory, so only the same layout can read them. */
enum { BOOK_LAYOUT_VERSION = 2 };

/* Backs up first. A book goes into one database only, and holds it from then on. Row 0 is left alone. */
bool book_store(Book *book, Database *database, Error *err);

/* NULL on failure. Whoever uses the book checks the database before relying on what it read. */
Book *book_restore(Database *database, Error *err);

#endif
