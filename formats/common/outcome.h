/* Results as lists of games spell them. */
#ifndef TENGEN_FORMATS_COMMON_OUTCOME_H
#define TENGEN_FORMATS_COMMON_OUTCOME_H

#include "engine/rules/board.h"

/* What may stand on either side of a result. */
#define SCORE_GAPS " ,;|\"()"

/* "1-0", "0-1", "1/2-1/2" or "*". */
const char *outcome_score_text(Outcome outcome);

/* Moves past one of those, or another spelling of it, if the text starts with it as a whole word. */
bool outcome_take_score(const char **text, Outcome *outcome);

/* The same for a result in words: "black", "White wins", "B+R", "draw", "黑胜". */
bool outcome_take_words(const char **text, Outcome *outcome);

/* A field that holds nothing but a result, and perhaps its reason. */
bool outcome_read_field(const char *text, Outcome *outcome);

#endif
