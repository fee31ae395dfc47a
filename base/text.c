#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"

#define REPLACEMENT "\xef\xbf\xbd"

enum { SNIFFED_BYTES = 512 };
static const char UTF8_MARK[] = "\xef\xbb\xbf";

/* The length of the well-formed character at `bytes`, or 0. */
static size_t utf8_length(const uint8_t *bytes, size_t size)
{
    static const uint32_t SMALLEST[] = { 0, 0, 0x80, 0x800, 0x10000 };
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    return code >= SMALLEST[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

static size_t well_formed_length(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    for (size_t length; at < size && (length = utf8_length(bytes + at, size - at)) > 0;)
        at += length;
    return at;
}

bool text_is_utf8(const void *data, size_t size)
{
    return well_formed_length(data, size) == size;
}

static void append_utf8(Buffer *out, const uint8_t *bytes, size_t size)
{
    for (;;) {
        size_t length = well_formed_length(bytes, size);
        buffer_append(out, bytes, length);
        if (length == size)
            return;
        buffer_append_text(out, REPLACEMENT);
        bytes += length + 1;
        size -= length + 1;
    }
}

/* Converts until the end or something that cannot be converted, and says whether it was the end. */
static bool convert_some(iconv_t converter, char **in, size_t *in_left, Buffer *out)
{
    for (;;) {
        char piece[4096], *at = piece;
        size_t room = sizeof piece;
        bool stopped = iconv(converter, in, in_left, &at, &room) == (size_t)-1;
        bool only_full = stopped && errno == E2BIG;
        buffer_append(out, piece, sizeof piece - room);
        if (!only_full)
            return !stopped;
    }
}

static bool open_converter(iconv_t *converter, const char *from, const char *to, Error *err)
{
    *converter = iconv_open(to, from);
    return (intptr_t)*converter != -1 ||
           error_set(err, "cannot convert text from '%s' to '%s': 'iconv -l' lists the known encodings", from,
                     to);
}

/* How much to skip of what cannot be converted. */
static size_t bad_character_size(const char *encoding, const char *in, size_t in_left)
{
    size_t size = 1;
    if (strncasecmp(encoding, "UTF-16", 6) == 0)
        size = 2;
    else if (strncasecmp(encoding, "UTF-32", 6) == 0)
        size = 4;
    else if (strcasecmp(encoding, "UTF-8") == 0)
        size = utf8_length((const uint8_t *)in, in_left);
    return size == 0 ? 1 : size < in_left ? size : in_left;
}

static void append_replacement(iconv_t from_utf8, Buffer *out)
{
    char preferred[] = REPLACEMENT, plain[] = "?";
    if (!convert_some(from_utf8, &(char *){ preferred }, &(size_t){ strlen(preferred) }, out))
        convert_some(from_utf8, &(char *){ plain }, &(size_t){ strlen(plain) }, out);
}

/* glibc's iconv lets through code points above U+10FFFF, which are not UTF-8. */
static void mend_utf8(Buffer *out, size_t start)
{
    if (out->size == start || text_is_utf8(out->data + start, out->size - start))
        return;
    Buffer mended = { .failed = out->failed };
    buffer_append(&mended, out->data, start);
    append_utf8(&mended, out->data + start, out->size - start);
    buffer_free(out);
    *out = mended;
}

bool text_convert(const void *data, size_t size, const char *from, const char *to, Buffer *out, Error *err)
{
    iconv_t converter, from_utf8;
    if (!open_converter(&converter, from, to, err))
        return false;
    if (!open_converter(&from_utf8, "UTF-8", to, err)) {
        iconv_close(converter);
        return false;
    }
    size_t start = out->size;
    char *in = (char *)data; /* iconv only reads it */
    while (size > 0 && !convert_some(converter, &in, &size, out)) {
        size_t skipped = bad_character_size(from, in, size);
        in += skipped;
        size -= skipped;
        append_replacement(from_utf8, out);
    }
    convert_some(converter, NULL, NULL, out); /* some code pages hold back their last character */
    iconv_close(from_utf8);
    iconv_close(converter);
    if (strcasecmp(to, "UTF-8") == 0)
        mend_utf8(out, start);
    return buffer_check(out, err);
}

static bool has_prefix(const uint8_t *bytes, size_t size, const char *prefix, size_t length)
{
    return size >= length && memcmp(bytes, prefix, length) == 0;
}

/* UTF-16 without a mark shows in the zero halves of its ASCII characters. NULL for any narrow encoding. */
static const char *wide_encoding(const uint8_t *bytes, size_t size)
{
    if (has_prefix(bytes, size, "\xff\xfe\0\0", 4))
        return "UTF-32LE";
    if (has_prefix(bytes, size, "\0\0\xfe\xff", 4))
        return "UTF-32BE";
    if (has_prefix(bytes, size, "\xff\xfe", 2))
        return "UTF-16LE";
    if (has_prefix(bytes, size, "\xfe\xff", 2))
        return "UTF-16BE";

    size_t sniffed = size < SNIFFED_BYTES ? size : SNIFFED_BYTES, zeros[2] = { 0, 0 };
    for (size_t i = 0; i < sniffed; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (size % 2 != 0 || zeros[0] + zeros[1] <= sniffed / 8)
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/* Rewrites what `out` holds from `start` on. Files joined with cat have a mark at the start of a line. */
static bool tidy(Buffer *out, size_t start, Error *err)
{
    size_t kept = start;
    for (size_t at = start; at < out->size; at++) {
        uint8_t byte = out->data[at];
        if (byte == 0)
            return error_set(err, "this is not text: it holds a zero byte");
        if (byte == '\r' && out->data[at + 1] == '\n')
            continue;
        if (byte == 0xef && (kept == start || out->data[kept - 1] == '\n') &&
            text_starts_with((const char *)out->data + at, UTF8_MARK))
            at += strlen(UTF8_MARK) - 1;
        else
            out->data[kept++] = byte == '\r' ? '\n' : byte;
    }
    buffer_truncate(out, kept);
    return true;
}

bool text_decode(const void *data, size_t size, const char *code_page, Buffer *out, Error *err)
{
    size_t start = out->size;
    const char *encoding = wide_encoding(data, size);
    if (!encoding && !has_prefix(data, size, UTF8_MARK, strlen(UTF8_MARK)) && !text_is_utf8(data, size))
        encoding = code_page;
    if (!encoding)
        append_utf8(out, data, size);
    else if (!text_convert(data, size, encoding, "UTF-8", out, err))
        return false;
    return buffer_check(out, err) && tidy(out, start, err);
}

bool text_read(const char *path, size_t max_size, Buffer *out, Error *err)
{
    bool piped = strcmp(path, "-") == 0;
    Buffer raw = { 0 };
    bool ok = file_read(piped ? "/dev/stdin" : path, max_size, &raw, err) &&
              (text_decode(raw.data, raw.size, NULL, out, err) ||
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
