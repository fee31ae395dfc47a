/* Reads what base/buffer.h writes, never past the end. A failure is remembered and makes every later read
 * return zero, so check `failed` once, and before trusting a count that sizes a loop or an allocation. */
#ifndef TENGEN_BASE_READER_H
#define TENGEN_BASE_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data; /* borrowed */
    size_t size, offset;
    bool failed;
} Reader;

Reader reader_of(const void *data, size_t size);
size_t reader_left(const Reader *reader);
bool reader_finished(const Reader *reader); /* everything was read and nothing failed */

/* The next `size` bytes in place, or NULL. */
const uint8_t *reader_bytes(Reader *reader, size_t size);

uint8_t reader_u8(Reader *reader);
uint16_t reader_u16(Reader *reader);
uint32_t reader_u32(Reader *reader);
uint64_t reader_u64(Reader *reader);
double reader_f64(Reader *reader);
uint64_t reader_varint(Reader *reader);
int64_t reader_svarint(Reader *reader);

/* A varint that fails when it is above `max`. */
uint64_t reader_varint_max(Reader *reader, uint64_t max);

/* A varint number of items. Fails unless that many, of `min_item_size` bytes or more each, could follow. */
size_t reader_count(Reader *reader, size_t min_item_size);

/* What buffer_append_string() wrote, to free(). NULL on failure, as when it holds a zero byte. */
char *reader_string(Reader *reader);

#endif
