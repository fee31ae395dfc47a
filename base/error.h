/* Why something failed, in words for the user. A function that can fail takes `Error *err` last, returns
 * false or NULL, and leaves the message there. A message says where, what was found and what was expected,
 * with no full stop and no newline at its end. Every function here returns false and accepts a NULL `err`. */
#ifndef TENGEN_BASE_ERROR_H
#define TENGEN_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

enum { ERROR_MESSAGE_SIZE = 1024 };

typedef struct {
    char message[ERROR_MESSAGE_SIZE];
} Error;

/* The arguments may point into the old message. */
void error_write(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);
void error_write_errno(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);
void error_write_context(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool error_false(void)
{
    return false;
}

/* These are macros so that compilers and analysers see that the result is false. */
#define error_set(err, ...) (error_write(err, __VA_ARGS__), error_false())
/* "<text>: <the reason in errno>" */
#define error_errno(err, ...) (error_write_errno(err, __VA_ARGS__), error_false())
/* "<text>: <the old message>" */
#define error_context(err, ...) (error_write_context(err, __VA_ARGS__), error_false())
#define error_out_of_memory(err) error_set(err, "out of memory")

#endif
