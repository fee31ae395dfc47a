/* Takes from a line of a list what is not moves. Each edits the line in place. */
#ifndef TENGEN_FORMATS_LISTS_TIDY_H
#define TENGEN_FORMATS_LISTS_TIDY_H

#include "engine/rules/board.h"

/* Leaves only the moves, which follow a result that comes first. Columns after a later one are not ours. */
bool cut_result(char *line, Outcome *outcome);

void cut_comments(char *line);
void cut_trailing_gaps(char *line); /* what a spreadsheet adds for empty columns */
void mark_row_number(char *line);   /* a spreadsheet's "7,h8i9j10" becomes "7.h8i9j10" */

typedef struct {
    int points, words, numbers; /* such as "h8", "openings" and "12" */
    int long_words;
} Tokens;

Tokens count_tokens(const char *line);

#endif
