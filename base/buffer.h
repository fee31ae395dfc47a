/* Growable bytes or text. Start from `Buffer buffer = { 0 };`. Running out of memory is remembered and makes
 * later appends do nothing, so check once at the end with buffer_check(); base/ functions that take a whole
 * Buffer check it themselves. Numbers are little-endian. */
#ifndef TENGEN_BASE_BUFFER_H
#define TENGEN_BASE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct {
    uint8_t *data; /* NULL at first; later always followed by a zero byte */
    size_t size, capacity;
    bool failed;
} Buffer;

void buffer_free(Buffer *buffer);  /* leaves it empty and usable */
void buffer_clear(Buffer *buffer); /* keeps the memory */
void buffer_truncate(Buffer *buffer, size_t size);
bool buffer_check(const Buffer *buffer, Error *err);

/* The contents as a string; never NULL. Valid until the next append. */
const char *buffer_text(const Buffer *buffer);

/* Hands over the contents as a string to free(), and empties the buffer. NULL if memory ran out. */
char *buffer_release(Buffer *buffer);

/* Adds `size` bytes for the caller to fill and returns them, or NULL when out of memory. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);

void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_append_char(Buffer *buffer, char character);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

void buffer_append_u8(Buffer *buffer, uint8_t value);
void buffer_append_u16(Buffer *buffer, uint16_t value);
void buffer_append_u32(Buffer *buffer, uint32_t value);
void buffer_append_u64(Buffer *buffer, uint64_t value);
void buffer_append_f64(Buffer *buffer, double value);
void buffer_append_varint(Buffer *buffer, uint64_t value);   /* LEB128 */
void buffer_append_svarint(Buffer *buffer, int64_t value);   /* zigzag, then LEB128 */
void buffer_append_string(Buffer *buffer, const char *text); /* a varint length, then the bytes */

#endif
