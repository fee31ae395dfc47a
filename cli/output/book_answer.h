/* A book's answer, as `book query` prints it. */
#ifndef TENGEN_CLI_OUTPUT_BOOK_ANSWER_H
#define TENGEN_CLI_OUTPUT_BOOK_ANSWER_H

#include "base/error.h"
#include "book/file/answer.h"

bool book_answer_print_json(const BookAnswer *answer, Error *err);

/* The board with the first `limit` distinct moves marked, and a table of them. */
void book_answer_print(const BookAnswer *answer, const Board *board, int limit);

#endif
