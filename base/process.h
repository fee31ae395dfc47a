/* Runs another program to its end, without a shell. */
#ifndef TENGEN_BASE_PROCESS_H
#define TENGEN_BASE_PROCESS_H

#include "base/buffer.h"

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    Buffer output, errors;
} ProcessResult;

/* `argv` ends with NULL; argv[0] is looked up in PATH. `input` is its standard input and may be NULL.
 * Fails only if the program could not be run: look at `status`. Free the result either way. */
bool process_run(const char *const *argv, const char *input, ProcessResult *result, Error *err);
void process_result_free(ProcessResult *result);

#endif
