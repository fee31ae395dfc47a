#include "formats/sgf/details.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "formats/common/outcome.h"
#include "formats/common/sink.h"

/* How a result starts. A "$" stands for its end. */
static const struct {
    const char *start;
    Outcome outcome;
} RESULTS[] = {
    { "B+", OUTCOME_BLACK_WINS },
    { "W+", OUTCOME_WHITE_WINS },
    { "B$", OUTCOME_BLACK_WINS },
    { "W$", OUTCOME_WHITE_WINS },
    { "Black win", OUTCOME_BLACK_WINS },
    { "White win", OUTCOME_WHITE_WINS },
    { "黑胜", OUTCOME_BLACK_WINS },
    { "白胜", OUTCOME_WHITE_WINS },
    { "黑勝", OUTCOME_BLACK_WINS },
    { "黒勝", OUTCOME_BLACK_WINS },
    { "白勝", OUTCOME_WHITE_WINS },
    { "0$", OUTCOME_DRAW },
    { "Jigo", OUTCOME_DRAW },
    { "和", OUTCOME_DRAW },
    { "満局", OUTCOME_DRAW },
    { "?", OUTCOME_UNFINISHED },
    { "Void", OUTCOME_UNFINISHED },
};

static bool parse_result(const char *text, Outcome *outcome)
{
    if (strcasestr(text, "draw")) { /* some servers write "B+Draw" */
        *outcome = OUTCOME_DRAW;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(RESULTS); i++) {
        size_t length = strcspn(RESULTS[i].start, "$");
        if (strncasecmp(text, RESULTS[i].start, length) == 0 && !(RESULTS[i].start[length] && text[length])) {
            *outcome = RESULTS[i].outcome;
            return true;
        }
    }
    return outcome_take_score(&text, outcome);
}

static void read_size(const char *value, Error *cause)
{
    char *end = NULL;
    long width = strtol(value, &end, 10);
    long height = *end == ':' ? strtol(end + 1, &end, 10) : width;
    if (*end || width < 1 || width > 99 || height < 1 || height > 99)
        error_write(cause, "SZ[%s] is no board size", typed_excerpt_of(value).text);
    else
        board_size_check((int)width, (int)height, cause);
}

/* c-gomoku-cli writes the protocol's number. */
static void read_rule(const char *value, SgfDetails *details)
{
    bool gomoku = strcasestr(value, "gomoku");
    if (strcmp(value, "4") == 0 || strcasestr(value, "renju"))
        details->game = GAME_RENJU;
    else if (strcmp(value, "0") == 0 || strcasestr(value, "freestyle"))
        details->game = GAME_FREESTYLE;
    else if (strcmp(value, "1") == 0 || (gomoku && strcasestr(value, "standard")))
        error_write(&details->cause, "it is standard gomoku, and neither Renju nor freestyle");
    else if (gomoku && details->game == GAME_RENJU)
        error_write(&details->cause, "its rule is '%s'; if that is freestyle, give --game freestyle",
                    typed_excerpt_of(value).text);
}

void sgf_details_read(SgfDetails *details, const SgfScanner *scanner, Buffer *scratch)
{
    if (sgf_is(scanner, "SZ")) {
        read_size(sgf_value(scanner, scratch), &details->cause);
    } else if (sgf_is(scanner, "RU")) {
        read_rule(sgf_value(scanner, scratch), details);
    } else if (sgf_is(scanner, "RE") && !details->has_result && !details->has_variations) {
        const char *result = sgf_value(scanner, scratch);
        details->has_result = parse_result(result, &details->outcome);
        details->unknown_result = typed_excerpt_of(details->has_result ? "" : result);
    } else if (sgf_is(scanner, "PB") || sgf_is(scanner, "PW")) {
        details->names[sgf_is(scanner, "PW")] = typed_excerpt_of(sgf_value(scanner, scratch));
    }
}
