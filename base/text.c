#include "base/text.h"

#include <ctype.h>
#include <glib.h>
#include <iconv.h>
#include <string.h>

#include "base/file.h"

static const char UTF8_MARK[] = "\xef\xbb\xbf";

/* By the C library, as the probe has no GLib. */
bool text_is_utf8(const void *data, size_t size)
{
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)converter == -1)
        return false;
    bool valid = true;
    for (char *in = (char *)data; valid && size > 0;) {
        wchar_t character = 0;
        size_t room = sizeof character;
        iconv(converter, &in, &size, &(char *){ (char *)&character }, &room);
        valid = room == 0 && character <= 0x10FFFF;
    }
    iconv_close(converter);
    return valid;
}

const char *text_marked_charset(const void *data, size_t size)
{
    static const struct {
        const char *mark, *charset;
        size_t size;
    } MARKS[] = {
        { UTF8_MARK, "UTF-8", 3 },   { "\xff\xfe\0\0", "UTF-32", 4 }, { "\0\0\xfe\xff", "UTF-32", 4 },
        { "\xff\xfe", "UTF-16", 2 }, { "\xfe\xff", "UTF-16", 2 },
    };
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (size >= MARKS[i].size && memcmp(data, MARKS[i].mark, MARKS[i].size) == 0)
            return MARKS[i].charset;
    return NULL;
}

bool text_convert(const void *data, size_t size, const char *charset, Buffer *out)
{
    gsize length = 0;
    g_autofree char *text = g_convert(size ? data : "", (gssize)size, "UTF-8", charset, NULL, &length, NULL);
    bool converted = text && g_utf8_validate_len(text, length, NULL);
    if (converted && out)
        buffer_append(out, text, length);
    return converted;
}

void text_append_valid(Buffer *out, const void *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size ? data : "", (gssize)size);
    buffer_append_text(out, text);
}

void text_tidy(Buffer *text)
{
    size_t kept = 0;
    for (size_t at = 0; at < text->size; at++) {
        const char *rest = (const char *)text->data + at;
        /* Files joined with cat have a mark at the start of a line. */
        if ((kept == 0 || text->data[kept - 1] == '\n') && text_starts_with(rest, UTF8_MARK))
            at += strlen(UTF8_MARK) - 1;
        else if (rest[0] != '\r' || rest[1] != '\n')
            text->data[kept++] = rest[0] == '\r' ? '\n' : text->data[at];
    }
    buffer_truncate(text, kept);
}

bool text_decode(const void *data, size_t size, Buffer *out, Error *err)
{
    const char *charset = text_marked_charset(data, size);
    if (!charset && (size == 0 || !memchr(data, 0, size)))
        text_append_valid(out, data, size);
    else if (!charset || !text_convert(data, size, charset, out))
        return error_set(err, "this is not text in %s", charset ? charset : "UTF-8");
    text_tidy(out);
    return buffer_check(out, err);
}

bool text_read(const char *path, size_t max_size, Buffer *out, Error *err)
{
    bool piped = strcmp(path, "-") == 0;
    Buffer raw = { 0 };
    bool ok = file_read(piped ? "/dev/stdin" : path, max_size, &raw, err) &&
              (text_decode(raw.data, raw.size, out, err) ||
               error_context(err, "%s", piped ? "standard input" : path));
    buffer_free(&raw);
    return ok;
}

Lines lines_of(Buffer *text)
{
    return (Lines){ .rest = (char *)text->data };
}

char *lines_next(Lines *lines)
{
    char *line = lines->rest;
    if (!line || *line == '\0')
        return NULL;
    lines->rest = strchr(line, '\n');
    if (lines->rest)
        *lines->rest++ = '\0';
    lines->number++;
    return line;
}

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}
