#ifndef TENGEN_CLI_TEXT_OUTPUT_H
#define TENGEN_CLI_TEXT_OUTPUT_H

#include <stdio.h>

#include "base/buffer.h"

/* Prints a command's result, and frees it. */
static inline bool print_buffer(Buffer *text, Error *err)
{
    bool ok = buffer_check(text, err);
    if (ok)
        (void)fputs(buffer_text(text), stdout);
    buffer_free(text);
    return ok;
}

#endif
