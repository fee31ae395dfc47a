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

#endif
