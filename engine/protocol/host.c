#include "engine/protocol/host.h"

#include <stdarg.h>
#include <stdio.h>

void protocol_say(const ProtocolOutput *output, const char *format, ...)
{
    char line[2 * ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    /* A quoted file name must not start a second line, which a manager would take for a move. */
    for (char *at = line; *at; at++)
        if (*at == '\n' || *at == '\r')
            *at = ' ';
    output->write_line(output->context, line);
}
