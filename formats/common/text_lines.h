/* The lines of a text file in any encoding, a few thousand in memory at a time. */
#ifndef TENGEN_FORMATS_COMMON_TEXT_LINES_H
#define TENGEN_FORMATS_COMMON_TEXT_LINES_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

/* `line` is UTF-8, trimmed unless the sink `keeps_tabs`, and may be changed. Return false, with `err` set, to
 * stop. */
typedef bool TextLineVisitor(void *context, char *line, Error *err);

/* Keeps the line number in the sink's place. */
bool text_lines_read(Input *input, Sink *sink, TextLineVisitor *visit, void *context, Error *err);

/* Reads whole numbers with any separators. Returns their count, or -1 if the line holds anything else or
 * more than `capacity`. */
int line_numbers(const char *line, int *numbers, int capacity);

#endif
