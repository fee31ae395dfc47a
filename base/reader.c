#include "base/reader.h"

#include <string.h>

Reader reader_of(const void *data, size_t size)
{
    return (Reader){ .data = data ? data : "", .size = size };
}

size_t reader_left(const Reader *reader)
{
    return reader->failed ? 0 : reader->size - reader->offset;
}

bool reader_finished(const Reader *reader)
{
    return !reader->failed && reader->offset == reader->size;
}

static uint64_t fail(Reader *reader)
{
    reader->failed = true;
    return 0;
}

const uint8_t *reader_bytes(Reader *reader, size_t size)
{
    if (reader->failed || size > reader_left(reader)) {
        fail(reader);
        return NULL;
    }
    reader->offset += size;
    return reader->data + reader->offset - size;
}

static uint64_t read_little_endian(Reader *reader, size_t size)
{
    const uint8_t *bytes = reader_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << (8 * i);
    return value;
}

uint8_t reader_u8(Reader *reader)
{
    return (uint8_t)read_little_endian(reader, 1);
}

uint16_t reader_u16(Reader *reader)
{
    return (uint16_t)read_little_endian(reader, 2);
}

uint32_t reader_u32(Reader *reader)
{
    return (uint32_t)read_little_endian(reader, 4);
}

uint64_t reader_u64(Reader *reader)
{
    return read_little_endian(reader, 8);
}

double reader_f64(Reader *reader)
{
    uint64_t bits = reader_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t reader_varint(Reader *reader)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint64_t byte = reader_u8(reader);
        if (reader->failed || (shift == 63 && byte > 1))
            return fail(reader);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

int64_t reader_svarint(Reader *reader)
{
    uint64_t zigzag = reader_varint(reader);
    int64_t half = (int64_t)(zigzag >> 1);
    return zigzag & 1 ? -half - 1 : half;
}

uint64_t reader_varint_max(Reader *reader, uint64_t max)
{
    uint64_t value = reader_varint(reader);
    return value <= max ? value : fail(reader);
}

size_t reader_count(Reader *reader, size_t min_item_size)
{
    uint64_t count = reader_varint(reader);
    return count <= reader_left(reader) / (min_item_size ? min_item_size : 1) ? count : fail(reader);
}

char *reader_string(Reader *reader)
{
    size_t length = reader_count(reader, 1);
    const char *bytes = (const char *)reader_bytes(reader, length);
    char *text = bytes && !memchr(bytes, 0, length) ? strndup(bytes, length) : NULL;
    if (!text)
        fail(reader);
    return text;
}
