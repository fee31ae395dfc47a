/* Text as people save it, turned into UTF-8 with plain newlines. */
#ifndef TENGEN_BASE_TEXT_H
#define TENGEN_BASE_TEXT_H

#include "base/buffer.h"

/* The charset that a byte order mark at the start declares, or NULL. */
const char *text_marked_charset(const void *data, size_t size);

/* Appends `data` as UTF-8 to `out`, which may be NULL. Fails, appending nothing, unless all of it is text in
 * `charset`, an iconv name. A zero character is not text. */
bool text_convert(const void *data, size_t size, const char *charset, Buffer *out);

/* Appends UTF-8, with TEXT_STRAY for each byte that is none. */
void text_append_valid(Buffer *out, const void *data, size_t size);
#define TEXT_STRAY "\uFFFD"

/* Turns CRLF and CR into LF, and drops byte order marks. */
void text_tidy(Buffer *text);

/* Fills `out` with the tidy text of a file that has a byte order mark or is UTF-8. Errors name no file. */
bool text_decode(const void *data, size_t size, Buffer *out, Error *err);

/* file_read(), then text_decode(). The path "-" is standard input. */
bool text_read(const char *path, size_t max_size, Buffer *out, Error *err);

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
