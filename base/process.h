/* Runs other programs, without a shell. A name with no slash is looked up in PATH, and `argv` ends with NULL.
 */
#ifndef TENGEN_BASE_PROCESS_H
#define TENGEN_BASE_PROCESS_H

#include <sys/types.h>

#include "base/buffer.h"

typedef struct {
    int input, output, errors; /* descriptors for its standard streams; -1 for /dev/null */
    const char *folder;        /* to run in; NULL for ours */
    const pid_t *group;        /* the process group to join, or 0 to lead a new one; NULL for ours */
    char **environment;        /* NULL for ours */
} ProcessSetup;

bool process_start(const char *const *argv, ProcessSetup setup, pid_t *child, Error *err);
int process_wait(pid_t child); /* returns a status as waitpid() gives it */

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    Buffer output, errors;
} ProcessResult;

/* Runs a program to its end. `input` is its standard input and may be NULL.
 * Fails only if the program could not be run: look at `status`. Free the result either way. */
bool process_run(const char *const *argv, const char *input, ProcessResult *result, Error *err);
bool process_run_in(char **environment, const char *const *argv, const char *input, ProcessResult *result,
                    Error *err);
void process_result_free(ProcessResult *result);

#endif
