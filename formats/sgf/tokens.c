#include "formats/sgf/tokens.h"

#include <ctype.h>
#include <string.h>

#include "engine/notation/typed.h"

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

    scanner->value = ++at;
    while (*at && *at != ']')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    scanner->value_end = at;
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

const char *sgf_value(const SgfScanner *scanner, Buffer *out)
{
    buffer_clear(out);
    for (const char *at = past_spaces(scanner->value); at < scanner->value_end; at++) {
        bool escaped = *at == '\\';
        at += escaped;
        if (!escaped || *at != '\n')
            buffer_append_char(out, *at);
    }
    while (out->size > 0 && isspace(out->data[out->size - 1]))
        buffer_truncate(out, out->size - 1);
    return buffer_text(out);
}
