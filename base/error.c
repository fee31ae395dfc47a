#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Builds the message aside, because `reason` and the arguments may point into the old one. */
static void compose(Error *err, const char *reason, const char *format, va_list arguments)
{
    Error composed;
    vsnprintf(composed.message, sizeof composed.message, format, arguments);
    if (reason) {
        size_t length = strlen(composed.message);
        snprintf(composed.message + length, sizeof composed.message - length, ": %s", reason);
    }
    *err = composed;
}

void error_write(Error *err, const char *format, ...)
{
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    compose(err, NULL, format, arguments);
    va_end(arguments);
}

void error_write_errno(Error *err, const char *format, ...)
{
    if (!err)
        return;
    int number = errno;
    va_list arguments;
    va_start(arguments, format);
    compose(err, strerror(number), format, arguments);
    va_end(arguments);
    errno = number;
}

void error_write_context(Error *err, const char *format, ...)
{
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    compose(err, err->message, format, arguments);
    va_end(arguments);
}
