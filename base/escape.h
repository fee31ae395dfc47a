/* Appends users' text so that it stays text. */
#ifndef TENGEN_BASE_ESCAPE_H
#define TENGEN_BASE_ESCAPE_H

#include "base/buffer.h"

/* For an element's content or a quoted attribute. */
void escape_html(Buffer *out, const char *text);

/* One field, quoted if need be. Text that a spreadsheet would run as a formula gets a leading apostrophe, so
 * write numbers directly. */
void escape_csv(Buffer *out, const char *text);

/* One word for a POSIX shell, quoted if need be. */
void escape_shell(Buffer *out, const char *text);

/* A string with its quotes; control characters become spaces. Use it with `noenhanced`. */
void escape_gnuplot(Buffer *out, const char *text);

#endif
