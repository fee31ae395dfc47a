#include "formats/sgf/tokens.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

#include "base/text.h"
#include "formats/common/charset.h"

static void advance(SgfScanner *scanner, const char *to)
{
    for (; scanner->at < to; scanner->at++)
        scanner->line += *scanner->at == '\n';
}

static const char *past_spaces(const char *text)
{
    while ((uint8_t)*text <= ' ' || (uint8_t)*text >= 0x80) {
        if (typed_peek(text) != ' ')
            break;
        typed_next(&text);
    }
    return text;
}

/* Old files spell names out, as "SiZe", where only the capitals count. */
static const char *read_name(const char *text, char name[4])
{
    const char *end = text;
    bool has_capital = false;
    for (; isalnum((uint8_t)*end); end++)
        has_capital |= isupper((uint8_t)*end) != 0;
    size_t length = 0;
    for (; text < end && length < 3; text++)
        if (!has_capital || !islower((uint8_t)*text))
            name[length++] = (char)toupper((uint8_t)*text);
    name[length] = '\0';
    return end;
}

/* In Big5, GBK and Shift-JIS, the bracket or backslash at `at` may complete a character. `sound` is how far
 * the value is known to convert, or NULL once it cannot. */
static bool is_second_byte(const char *charset, const char **sound, const char *at)
{
    if (!*sound || (uint8_t)at[-1] < 0x80)
        return false;
    size_t size = (size_t)(at - *sound);
    bool alone = text_convert(*sound, size, charset, NULL);
    bool second = !alone && text_convert(*sound, size + 1, charset, NULL);
    *sound = alone || second ? at + 1 : NULL;
    return second;
}

/* Returns its closing bracket, or the end of the file. `plain`, if not NULL, gets it without escapes. */
static const char *read_value(const SgfScanner *scanner, Buffer *plain)
{
    const char *at = scanner->value;
    for (const char *sound = at; *at; at++) {
        bool special = (*at == ']' || *at == '\\') && !is_second_byte(scanner->sink->charset, &sound, at);
        if (special && *at == ']')
            break;
        at += special && at[1];
        if (plain && !(special && *at == '\n'))
            buffer_append_char(plain, *at);
    }
    return at;
}

SgfToken sgf_next(SgfScanner *scanner)
{
    advance(scanner, past_spaces(scanner->at));
    const char *at = scanner->at;
    if (!*at)
        return SGF_END;
    if (*at == '(' || *at == ')' || *at == ';') {
        scanner->at++;
        scanner->name[0] = '\0';
        return *at == '(' ? SGF_OPEN : *at == ')' ? SGF_CLOSE : SGF_NODE;
    }
    if (*at != '[')
        at = past_spaces(read_name(at, scanner->name));
    if (*at != '[' || !scanner->name[0])
        return SGF_STRAY;

    scanner->value = at + 1;
    at = scanner->value_end = read_value(scanner, NULL);
    advance(scanner, *at ? at + 1 : at);
    return *at ? SGF_VALUE : SGF_END;
}

bool sgf_find_tree(SgfScanner *scanner)
{
    for (const char *open = strchr(scanner->at, '('); open; open = strchr(open + 1, '(')) {
        if (*past_spaces(open + 1) == ';') {
            advance(scanner, open);
            return true;
        }
    }
    return false;
}

bool sgf_is(const SgfScanner *scanner, const char *name)
{
    return strcmp(scanner->name, name) == 0;
}

static bool follows_high_byte(const char *bracket)
{
    while (bracket[-1] == '\\')
        bracket--;
    return (uint8_t)bracket[-1] >= 0x80;
}

bool sgf_value_is_ambiguous(const SgfScanner *scanner)
{
    const char *start = scanner->value;
    const char *end = scanner->value_end;
    const char *inner = memrchr(start, ']', (size_t)(end - start));
    bool ran_on = inner && follows_high_byte(inner) && (!*end || memchr(inner, '[', (size_t)(end - inner)));
    bool ended_early = *end && follows_high_byte(end) && end[1 + strcspn(end + 1, "[]")] == ']';
    bool is_plain_utf8 = (!inner || inner[-1] == '\\') && g_utf8_validate(start, end - start, NULL);
    return (ran_on || ended_early) && !is_plain_utf8;
}

const char *sgf_value(const SgfScanner *scanner, Buffer *out)
{
    Buffer plain = { 0 };
    read_value(scanner, &plain);
    charset_decode(scanner->sink, (Bytes){ (const uint8_t *)buffer_text(&plain), plain.size }, out);
    out->failed |= plain.failed;
    buffer_free(&plain);
    while (out->size > 0 && isspace(out->data[out->size - 1]))
        buffer_truncate(out, out->size - 1);
    return past_spaces(buffer_text(out));
}
