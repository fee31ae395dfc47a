/* Results as lists of games spell them. */
#ifndef TENGEN_SELFPLAY_SOURCES_OUTCOME_H
#define TENGEN_SELFPLAY_SOURCES_OUTCOME_H

#include "engine/rules/board.h"

static inline const char *outcome_score_text(Outcome outcome)
{
    static const char *const TEXTS[] = { "*", "1-0", "0-1", "1/2-1/2" };
    return TEXTS[outcome];
}

#endif
