/* A file's bytes as a stream, unpacked if need be. Errors name no file. */
#ifndef TENGEN_FORMATS_COMMON_INPUT_H
#define TENGEN_FORMATS_COMMON_INPUT_H

#include "base/buffer.h"

typedef struct Input Input;

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Borrows `descriptor`. Returns NULL on failure. */
Input *input_open(int descriptor, Error *err);
void input_close(Input *input); /* accepts NULL */

bool input_is_packed(const Input *input);

/* A zip or tar file is read a member at a time, and starts at its first. */
bool input_is_archive(const Input *input);
const char *input_member(const Input *input); /* its name; NULL after the last */
bool input_next_member(Input *input, Error *err);

/* The next `size` bytes, or fewer if the data ends first, without passing them. They are valid until the
 * next peek. A zero byte follows the last of the data. */
bool input_peek(Input *input, size_t size, Bytes *bytes, Error *err);
bool input_peek_all(Input *input, Bytes *bytes, Error *err);

/* Passes bytes that were peeked. */
void input_skip(Input *input, size_t size);

/* After input_peek_all(), has `bytes` read in place of the data, and empties it. */
void input_replace(Input *input, Buffer *bytes);

#endif
