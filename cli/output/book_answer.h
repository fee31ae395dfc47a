/* A book's answer, as `book query` prints it. */
#ifndef TENGEN_CLI_OUTPUT_BOOK_ANSWER_H
#define TENGEN_CLI_OUTPUT_BOOK_ANSWER_H

#include "book/tools/answer_json.h"

/* The board with the first `limit` distinct moves marked, and a table of them. */
bool book_answer_print(const BookAnswer *answer, const Board *board, int limit, Error *err);

#endif
