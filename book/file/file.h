/* A whole book to and from its file. reader.h looks up positions without loading the rest. */
#ifndef TENGEN_BOOK_FILE_FILE_H
#define TENGEN_BOOK_FILE_FILE_H

#include "book/file/reader.h"
#include "book/graph/book.h"

/* Backs up, then writes through a temporary file. Books of equal content give equal bytes. */
bool book_save(Book *book, const char *path, Error *err);

/* The same into memory, which the caller frees. This also has the games' signatures, so that
 * folding can go on as if the book had never been saved. Without them, later games are not seen to repeat
 * earlier ones. */
bool book_save_bytes(Book *book, void **bytes, size_t *size, Error *err);

/* Checks every byte, and returns NULL on failure. */
Book *book_load(const char *path, Error *err);

/* The same from the file that a reader has open. The reader is then fit only to be closed. */
Book *book_reader_load(BookReader *reader, Error *err);

/* The same from memory; `name` is for messages. */
Book *book_load_bytes(const void *bytes, size_t size, const char *name, Error *err);

#endif
