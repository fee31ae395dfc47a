/* A review as a table, as JSON and as a game with comments. `game` gives the players, the result and its own
 * comments. */
#ifndef TENGEN_BOOK_REVIEW_WRITE_H
#define TENGEN_BOOK_REVIEW_WRITE_H

#include "base/json.h"
#include "book/review/review.h"
#include "formats/common/line.h"

/* Rows for base/table.h. */
void review_write_rows(Buffer *out, const Review *review, const SourceLine *game);
json_t *review_json(const Review *review, const SourceLine *game);
void review_write_sgf(Buffer *out, const Review *review, const SourceLine *game);

#endif
