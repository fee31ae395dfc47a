/* A file's text is in the charset that it declares, else in the user's code page, else in UTF-8. Nothing is
 * guessed: what does not convert is left out, and the user is told once. */
#ifndef TENGEN_FORMATS_COMMON_CHARSET_H
#define TENGEN_FORMATS_COMMON_CHARSET_H

#include "engine/notation/typed.h"
#include "formats/common/input.h"
#include "formats/common/sink.h"

bool code_page_check(const char *code_page, Error *err);

/* Comes before a text file is read. Takes its byte order mark, and leaves text in which ASCII is ASCII. */
bool charset_begin_text(Sink *sink, Input *input, Error *err);

/* Takes the file's word, unless `text` belies it and the next choice is the user's or fits. Borrows it. */
void charset_declare(Sink *sink, const char *declared, Bytes text);

/* Replaces what `out` holds with a comment or a name, up to any zero byte, and returns it; or "". */
const char *charset_decode(Sink *sink, Bytes text, Buffer *out);

/* Replaces what `out` holds with tidy text, in which each piece that does not convert has a TEXT_STRAY. */
bool charset_decode_pieces(Sink *sink, Bytes text, const char *separators, Buffer *out, Error *err);

/* A name cut from such text; empty if it did not convert. */
Excerpt charset_name(const char *text);

#endif
