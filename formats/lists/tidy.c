#include "formats/lists/tidy.h"

#include <string.h>

#include "engine/notation/typed.h"
#include "formats/common/outcome.h"

/* A word such as "black" is a result only beside moves. */
static bool take_result(const char **text, bool has_moves, Outcome *outcome)
{
    return outcome_take_score(text, outcome) || (has_moves && outcome_take_words(text, outcome));
}

bool cut_result(char *line, Outcome *outcome)
{
    bool has_moves = count_tokens(line).points > 0;
    const char *at = line + (line[0] == '"');
    if (take_result(&at, has_moves, outcome)) {
        memset(line, ' ', (size_t)(at - line));
        return true;
    }
    for (bool after_gap = false; *at; after_gap = typed_is_among(typed_next(&at), SCORE_GAPS)) {
        char *start = line + (at - line);
        if (after_gap && take_result(&at, has_moves, outcome)) {
            *start = '\0';
            return true;
        }
    }
    return false;
}

void cut_comments(char *line)
{
    for (const char *at = line; *at;) {
        char *start = line + (at - line);
        uint32_t character = typed_next(&at);
        const char *close = character == '{' ? strchr(at, '}') : NULL;
        if (close) {
            memset(start, ' ', (size_t)(close + 1 - start));
            at = close + 1;
        } else if (character == '#' || (character == '%' && start == line) ||
                   (character == '/' && typed_peek(at) == '/')) {
            *start = '\0';
            return;
        } else if (character == '{') {
            return;
        }
    }
}

void cut_trailing_gaps(char *line)
{
    for (size_t length = strlen(line); length > 0 && strchr(" \t,;\"", line[length - 1]);)
        line[--length] = '\0';
}

void mark_row_number(char *line)
{
    char *number = line + (line[0] == '"');
    char *gap = number + strspn(number, "0123456789");
    size_t width = strspn(gap, " \t,;\"");
    if (gap > number && strcspn(gap, "\t,;") < width && typed_is_letter(typed_peek(gap + width)))
        *gap = '.';
}

Tokens count_tokens(const char *line)
{
    Tokens tokens = { 0 };
    int letters = 0;
    bool in_number = false;
    for (bool more = true; more;) {
        uint32_t c = typed_next(&line);
        bool letter = typed_is_letter(c) || c >= 0x80;
        if (typed_is_digit(c) && !in_number) {
            tokens.points += letters == 1;
            tokens.numbers += letters != 1;
        } else if (!letter) {
            tokens.words += letters > 0;
            tokens.long_words += letters > 1;
        }
        in_number = typed_is_digit(c);
        letters = letter ? letters + 1 : 0;
        more = c != 0;
    }
    return tokens;
}
