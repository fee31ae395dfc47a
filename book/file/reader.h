/* Looks up positions in a book file, reading only the blocks that hold them. Use a reader from one
 * thread at a time. Cells are in the orientation of the moves given. */
#ifndef TENGEN_BOOK_FILE_READER_H
#define TENGEN_BOOK_FILE_READER_H

#include "book/file/answer.h"

typedef struct BookReader BookReader;

/* Both return NULL on failure. The second borrows `bytes`; its `name` is for messages. */
BookReader *book_reader_open(const char *path, Error *err);
BookReader *book_reader_open_bytes(const void *bytes, size_t size, const char *name, Error *err);
void book_reader_close(BookReader *reader); /* accepts NULL */

const BookManifest *book_reader_manifest(const BookReader *reader);
uint64_t book_reader_size(const BookReader *reader); /* positions */
uint64_t book_reader_file_bytes(const BookReader *reader);

/* Fails only if the file cannot be read or is damaged. The comment lasts until the next query. */
bool book_reader_query(BookReader *reader, const Cell *cells, int count, BookAnswer *answer, Error *err);

#endif
