#include "engine/protocol/line_reader.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

/* False if the line was empty. */
static bool finish_line(LineReader *reader)
{
    size_t length = reader->length;
    while (length > 0 && isblank((unsigned char)reader->line[length - 1]))
        length--;
    reader->line[length] = '\0';
    reader->length = 0;
    return length > 0;
}

static bool take_line(LineReader *reader)
{
    while (reader->taken < reader->filled) {
        char byte = reader->chunk[reader->taken++];
        bool ignored = byte == '\0' || (reader->length == 0 && isblank((unsigned char)byte));
        if (byte == '\n' || byte == '\r') {
            if (finish_line(reader))
                return true;
        } else if (!ignored && reader->length < sizeof reader->line - 1) {
            reader->line[reader->length++] = byte;
        }
    }
    return false;
}

LineStatus line_reader_next(LineReader *reader, int64_t wait_ns)
{
    if (take_line(reader))
        return LINE_READ;

    const int64_t second = 1000000000;
    struct timespec wait = { .tv_sec = wait_ns / second, .tv_nsec = wait_ns % second };
    struct pollfd input = { .fd = reader->fd, .events = POLLIN };
    if (ppoll(&input, 1, wait_ns < 0 ? NULL : &wait, NULL) <= 0)
        return LINE_NOT_YET;

    ssize_t count = read(reader->fd, reader->chunk, sizeof reader->chunk);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return LINE_NOT_YET;
    if (count <= 0)
        return finish_line(reader) ? LINE_READ : LINE_END_OF_INPUT;
    reader->taken = 0;
    reader->filled = (size_t)count;
    return take_line(reader) ? LINE_READ : LINE_NOT_YET;
}
