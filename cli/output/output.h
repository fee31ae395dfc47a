/* How a command's results leave the program. */
#ifndef TENGEN_CLI_OUTPUT_OUTPUT_H
#define TENGEN_CLI_OUTPUT_OUTPUT_H

#include <stdio.h>

#include "base/json.h"
#include "cli/args/command.h"

/* Both free the text. A NULL `path` means standard output. */
bool output_text(Buffer *text, Error *err);
bool output_text_to(const char *path, Buffer *text, Error *err);

/* Aligns the rows as base/table.h says, prints them and frees them. */
bool output_table(Buffer *rows, const char *alignment, Error *err);

/* Prints one line, with short reals, and frees `result`. */
bool output_json(json_t *result, Error *err);

#endif
