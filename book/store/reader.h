/* Looks up positions in a book file, reading only the blocks that hold them. Use a reader from one
 * thread at a time. Cells are in the orientation of the moves given. */
#ifndef TENGEN_BOOK_STORE_READER_H
#define TENGEN_BOOK_STORE_READER_H

#include "book/store/book.h"

typedef struct BookReader BookReader;

typedef struct {
    Cell cell;
    BookPosition position; /* after the move; without its comment, outside_move and proof_move */
} BookAnswerMove;

typedef struct {
    bool found;
    BookPosition position;
    int move_count;
    BookAnswerMove moves[BOOK_MAX_MOVES]; /* symmetric ones all listed; best for the side to move first */
} BookAnswer;

/* Both return NULL on failure. The second borrows `bytes`; its `name` is for messages. */
BookReader *book_reader_open(const char *path, Error *err);
BookReader *book_reader_open_bytes(const void *bytes, size_t size, const char *name, Error *err);
void book_reader_close(BookReader *reader); /* accepts NULL */

const BookManifest *book_reader_manifest(const BookReader *reader);

/* Fails only if the file cannot be read or is damaged. The comment lasts until the next query. */
bool book_reader_query(BookReader *reader, const Cell *cells, int count, BookAnswer *answer, Error *err);

/* The move to play: one proved to win, or else the best that the engine's own evidence supports.
 * CELL_NONE if the book has none that a search would not better. */
Cell book_answer_best_move(const BookAnswer *answer);

#endif
