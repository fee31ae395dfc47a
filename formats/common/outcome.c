#include "formats/common/outcome.h"

#include <glib.h>
#include <string.h>
#include <strings.h>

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

/* The first that matches counts. A "*" takes in the rest of the word, as in "B+Resign". */
static const struct {
    const char *text;
    Outcome outcome;
} WORDS[] = {
    { "black wins", OUTCOME_BLACK_WINS },
    { "white wins", OUTCOME_WHITE_WINS },
    { "black won", OUTCOME_BLACK_WINS },
    { "white won", OUTCOME_WHITE_WINS },
    { "black win", OUTCOME_BLACK_WINS },
    { "white win", OUTCOME_WHITE_WINS },
    { "black_win*", OUTCOME_BLACK_WINS },
    { "white_win*", OUTCOME_WHITE_WINS },
    { "black", OUTCOME_BLACK_WINS },
    { "white", OUTCOME_WHITE_WINS },
    { "B+*", OUTCOME_BLACK_WINS },
    { "W+*", OUTCOME_WHITE_WINS },
    { "黑胜*", OUTCOME_BLACK_WINS },
    { "白胜*", OUTCOME_WHITE_WINS },
    { "黑勝*", OUTCOME_BLACK_WINS },
    { "白勝*", OUTCOME_WHITE_WINS },
    { "黒勝*", OUTCOME_BLACK_WINS },
    { "draw", OUTCOME_DRAW },
    { "drawn", OUTCOME_DRAW },
    { "tie", OUTCOME_DRAW },
    { "jigo", OUTCOME_DRAW },
    { "和*", OUTCOME_DRAW },
    { "満局*", OUTCOME_DRAW },
    { "unknown", OUTCOME_UNFINISHED },
    { "unfinished", OUTCOME_UNFINISHED },
    { "void", OUTCOME_UNFINISHED },
    { "?", OUTCOME_UNFINISHED },
};

bool outcome_take_words(const char **text, Outcome *outcome)
{
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        size_t length = strcspn(WORDS[i].text, "*");
        if (strncasecmp(*text, WORDS[i].text, length) != 0)
            continue;
        const char *rest = *text + length;
        while (WORDS[i].text[length] && typed_peek(rest) && !typed_is_among(typed_peek(rest), SCORE_GAPS))
            typed_next(&rest);
        bool is_colour = strcmp(WORDS[i].text, "black") == 0 || strcmp(WORDS[i].text, "white") == 0;
        if (is_colour && rest[0] == ' ' && g_ascii_isalpha(rest[1]) && g_ascii_isalpha(rest[2]))
            return false; /* "Black resigns" is no win for Black */
        if (!typed_peek(rest) || typed_is_among(typed_peek(rest), SCORE_GAPS)) {
            *outcome = WORDS[i].outcome;
            *text = rest;
            return true;
        }
    }
    return false;
}

bool outcome_read_field(const char *text, Outcome *outcome)
{
    const char *rest = strcasecmp(text, "B") == 0 ? "black" : strcasecmp(text, "W") == 0 ? "white" : text;
    return outcome_take_score(&rest, outcome) || outcome_take_words(&rest, outcome);
}
