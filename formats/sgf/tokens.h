/* SGF's syntax, over text that is already UTF-8. */
#ifndef TENGEN_FORMATS_SGF_TOKENS_H
#define TENGEN_FORMATS_SGF_TOKENS_H

#include "base/buffer.h"

typedef enum { SGF_END, SGF_OPEN, SGF_CLOSE, SGF_NODE, SGF_VALUE, SGF_STRAY } SgfToken;

/* Plain data: a copy can look ahead. */
typedef struct {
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

/* Replaces what `out` holds with the value's text, trimmed, and returns it. */
const char *sgf_value(const SgfScanner *scanner, Buffer *out);

#endif
