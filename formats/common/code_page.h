/* The encoding of a file whose format records none, or cannot be trusted to. */
#ifndef TENGEN_FORMATS_COMMON_CODE_PAGE_H
#define TENGEN_FORMATS_COMMON_CODE_PAGE_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

/* Judges by all the text of a file. Returns NULL for UTF-8; else the user's code page, or `declared`
 * (which may be NULL), or a guess, of which the user is told. */
const char *code_page_choose(const Sink *sink, Bytes text, const char *declared);

/* Replaces what `out` holds with `text` as UTF-8, up to any zero byte. */
bool code_page_decode(const char *code_page, Bytes text, Buffer *out, Error *err);

bool code_page_check(const char *code_page, Error *err);

/* Whether it is UTF-16 or UTF-32, given that it is text. */
bool text_is_wide(Bytes text);

#endif
