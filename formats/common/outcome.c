#include "formats/common/outcome.h"

#include "base/array.h"
#include "engine/notation/typed.h"

/* In Latin-1, for typed_take(). The first four are in the order of Outcome. */
static const struct {
    const char *text;
    Outcome outcome;
} SCORES[] = {
    { "*", OUTCOME_UNFINISHED },   { "1-0", OUTCOME_BLACK_WINS }, { "0-1", OUTCOME_WHITE_WINS },
    { "1/2-1/2", OUTCOME_DRAW },   { "1:0", OUTCOME_BLACK_WINS }, { "0:1", OUTCOME_WHITE_WINS },
    { "0.5-0.5", OUTCOME_DRAW },   { "0.5:0.5", OUTCOME_DRAW },   { "\xBD-\xBD", OUTCOME_DRAW },
    { "\xBD:\xBD", OUTCOME_DRAW },
};

const char *outcome_score_text(Outcome outcome)
{
    return SCORES[outcome].text;
}

bool outcome_take_score(const char **text, Outcome *outcome)
{
    for (size_t i = 0; i < COUNT_OF(SCORES) && !typed_is_letter((uint8_t) * *text); i++) {
        const char *rest = *text;
        if (typed_take(&rest, SCORES[i].text) &&
            (!typed_peek(rest) || typed_is_among(typed_peek(rest), SCORE_GAPS))) {
            *outcome = SCORES[i].outcome;
            *text = rest;
            return true;
        }
    }
    return false;
}
