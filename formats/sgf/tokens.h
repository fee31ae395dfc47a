/* SGF's syntax. Values are converted one by one, so that a bad one costs nothing else. */
#ifndef TENGEN_FORMATS_SGF_TOKENS_H
#define TENGEN_FORMATS_SGF_TOKENS_H

#include "base/buffer.h"
#include "formats/common/sink.h"

typedef enum { SGF_END, SGF_OPEN, SGF_CLOSE, SGF_NODE, SGF_VALUE, SGF_STRAY } SgfToken;

/* Plain data: a copy can look ahead. */
typedef struct {
    Sink *sink; /* for its charset; only sgf_find_tree() does without */
    const char *at;
    size_t line;
    /* After SGF_VALUE: its property, in capitals, and its text with the escapes still in. */
    char name[4];
    const char *value, *value_end;
} SgfScanner;

/* SGF_STRAY leaves `at` on what makes no sense. */
SgfToken sgf_next(SgfScanner *scanner);

/* Moves to the next "(;", and returns false if there is none. */
bool sgf_find_tree(SgfScanner *scanner);

bool sgf_is(const SgfScanner *scanner, const char *name);

/* Whether the value may well end elsewhere in a charset whose second bytes include `]` and `\`. */
bool sgf_value_is_ambiguous(const SgfScanner *scanner);

/* Replaces what `out` holds with the value's text, trimmed, and returns it; "" if it does not convert. */
const char *sgf_value(const SgfScanner *scanner, Buffer *out);

#endif
