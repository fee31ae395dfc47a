/* A book's answer as `book query --json` prints it. */
#ifndef TENGEN_BOOK_TOOLS_ANSWER_JSON_H
#define TENGEN_BOOK_TOOLS_ANSWER_JSON_H

#include "base/json.h"
#include "book/file/answer.h"

json_t *book_answer_json(const BookAnswer *answer);

#endif
