#include "base/escape.h"

#include <string.h>

void escape_html(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_append_char(out, *text);
    }
}

static void append_replacing(Buffer *out, const char *text, char quote, const char *replacement)
{
    for (; *text; text++) {
        if (*text == quote)
            buffer_append_text(out, replacement);
        else
            buffer_append_char(out, *text);
    }
}

void escape_csv(Buffer *out, const char *text)
{
    const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
    buffer_append_text(out, quote);
    if (*text && strchr("=+-@\t\r", *text))
        buffer_append_char(out, '\'');
    append_replacing(out, text, '"', "\"\"");
    buffer_append_text(out, quote);
}

void escape_shell(Buffer *out, const char *text)
{
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@";
    if (*text && text[strspn(text, PLAIN)] == '\0') {
        buffer_append_text(out, text);
        return;
    }
    buffer_append_char(out, '\'');
    append_replacing(out, text, '\'', "'\\''");
    buffer_append_char(out, '\'');
}

/* gnuplot runs `commands` and expands @macros inside double quotes, and its idea of where single quotes end
 * is upset by a backslash. Octal escapes are decoded after all of that. */
void escape_gnuplot(Buffer *out, const char *text)
{
    buffer_append_char(out, '"');
    for (; *text; text++) {
        if ((unsigned char)*text < ' ')
            buffer_append_char(out, ' ');
        else if (strchr("\"'`\\@#", *text))
            buffer_printf(out, "\\%03o\".\"", (unsigned)*text);
        else
            buffer_append_char(out, *text);
    }
    buffer_append_char(out, '"');
}
