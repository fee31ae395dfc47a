/* Reads protocol lines from a descriptor, with a time limit. A line ends with LF, CRLF or CR. */
#ifndef TENGEN_ENGINE_PROTOCOL_LINE_READER_H
#define TENGEN_ENGINE_PROTOCOL_LINE_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROTOCOL_LINE_MAX = 8192 }; /* the rest of a longer line is dropped */

typedef enum { LINE_READ, LINE_NOT_YET, LINE_END_OF_INPUT } LineStatus;

/* Set `fd` and zero the rest. */
typedef struct {
    int fd;
    size_t taken, filled; /* of `chunk` */
    size_t length;        /* of the unfinished line */
    char chunk[PROTOCOL_LINE_MAX];
    char line[PROTOCOL_LINE_MAX]; /* after LINE_READ: never empty, without blanks at either end */
} LineReader;

/* Waits for input at most once, for up to `wait_ns`, or without limit if that is negative. So
 * LINE_NOT_YET may come early, and endless input cannot keep the caller from its deadline. */
LineStatus line_reader_next(LineReader *reader, int64_t wait_ns);

#endif
