/* Text as people save it, turned into UTF-8 with plain newlines. */
#ifndef TENGEN_BASE_TEXT_H
#define TENGEN_BASE_TEXT_H

#include "base/buffer.h"

/* Appends `data` to `out` as UTF-8, without a byte order mark and with CRLF and CR turned into LF. UTF-16 and
 * UTF-32 are told from the content. Other text that is not UTF-8 is read in `code_page` (an iconv name such
 * as "GBK"); if that is NULL, each stray byte becomes U+FFFD. A zero character is an error: that is no text.
 * Errors name no file. */
bool text_decode(const void *data, size_t size, const char *code_page, Buffer *out, Error *err);

/* file_read(), then text_decode() with no code page. The path "-" is standard input. */
bool text_read(const char *path, size_t max_size, Buffer *out, Error *err);

/* Appends `data`, converted between two iconv encodings. What cannot be converted becomes a replacement
 * character; only an unknown encoding or lack of memory is an error. */
bool text_convert(const void *data, size_t size, const char *from, const char *to, Buffer *out, Error *err);

bool text_is_utf8(const void *data, size_t size);

/* Cuts a buffer into lines, in place: for (char *line; (line = lines_next(&lines));) */
typedef struct {
    char *rest;
    int number; /* of the line last returned, from 1 */
} Lines;

Lines lines_of(Buffer *text);
char *lines_next(Lines *lines); /* without its newline; NULL at the end */

char *text_trim(char *text); /* of ASCII white space, in place */
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

#endif
