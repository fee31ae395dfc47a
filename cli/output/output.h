/* How a command's results leave the program. */
#ifndef TENGEN_CLI_OUTPUT_OUTPUT_H
#define TENGEN_CLI_OUTPUT_OUTPUT_H

#include <jansson.h>
#include <stdio.h>

#include "base/buffer.h"
#include "cli/args/command.h"

/* Both free the text. A NULL `path` means standard output. */
bool output_text(Buffer *text, Error *err);
bool output_text_to(const char *path, Buffer *text, Error *err);

/* Prints one line, and frees `result`. NULL means that memory ran out while it was made. */
bool output_json(json_t *result, Error *err);

/* Each adds an item and returns the whole; or, if either is NULL, frees both and returns NULL. */
json_t *json_array_with(json_t *array, json_t *item);
json_t *json_object_with(json_t *object, const char *key, json_t *value);

/* Refuses, as wrong usage, an output that is the same file as an input. A NULL path is no file. */
bool output_spares(const char *out, const char *input, Invocation *call, Error *err);
bool output_spares_all(const char *out, const TextList *inputs, Invocation *call, Error *err);

#endif
