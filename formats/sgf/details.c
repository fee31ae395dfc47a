#include "formats/sgf/details.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/common/outcome.h"
#include "formats/common/rule_name.h"
#include "formats/common/sink.h"

static bool parse_result(const char *text, Outcome *outcome)
{
    if (strcasestr(text, "draw")) { /* some servers write "B+Draw" */
        *outcome = OUTCOME_DRAW;
        return true;
    }
    return outcome_read_field(strcmp(text, "0") == 0 ? "draw" : text, outcome);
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

void sgf_details_read(SgfDetails *details, const SgfScanner *scanner, Buffer *scratch)
{
    if (sgf_is(scanner, "SZ")) {
        read_size(sgf_value(scanner, scratch), &details->cause);
    } else if (sgf_is(scanner, "RU")) {
        rule_name_read(sgf_value(scanner, scratch), details->options, &details->game, &details->cause);
    } else if (sgf_is(scanner, "RE") && !details->has_result && !details->has_variations) {
        const char *result = sgf_value(scanner, scratch);
        details->has_result = parse_result(result, &details->outcome);
        details->unknown_result = typed_excerpt_of(details->has_result ? "" : result);
    } else if (sgf_is(scanner, "PB") || sgf_is(scanner, "PW")) {
        details->names[sgf_is(scanner, "PW")] = typed_excerpt_of(sgf_value(scanner, scratch));
    }
}
