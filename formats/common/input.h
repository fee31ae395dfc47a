/* A file's bytes as a stream, unpacked if they are in gzip or LZ4. Errors name no file. */
#ifndef TENGEN_FORMATS_COMMON_INPUT_H
#define TENGEN_FORMATS_COMMON_INPUT_H

#include <stdio.h>

#include "base/buffer.h"

enum {
    INPUT_MAX_HELD = 1 << 30, /* bytes in memory at once */
    /* Past the first few MiB, data that unpacks to this many times its size is taken for a bomb. */
    INPUT_MAX_RATIO = 100,
    INPUT_FREE_BYTES = 16 << 20,
};

typedef struct Input Input;

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Borrows `stream`. Returns NULL on failure. */
Input *input_open(FILE *stream, Error *err);
void input_close(Input *input); /* accepts NULL */

bool input_is_packed(const Input *input);

/* The next `size` bytes, or fewer if the data ends first, without passing them. They are valid until the
 * next peek. */
bool input_peek(Input *input, size_t size, Bytes *bytes, Error *err);
bool input_peek_all(Input *input, Bytes *bytes, Error *err);

/* Passes bytes that were peeked. */
void input_skip(Input *input, size_t size);

#endif
