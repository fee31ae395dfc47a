#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){ 0 };
}

void buffer_clear(Buffer *buffer)
{
    buffer_truncate(buffer, 0);
    buffer->failed = false;
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = 0;
    }
}

bool buffer_check(const Buffer *buffer, Error *err)
{
    return !buffer->failed || error_out_of_memory(err);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? (const char *)buffer->data : "";
}

char *buffer_release(Buffer *buffer)
{
    char *text = NULL;
    if (buffer_extend(buffer, 0)) {
        text = (char *)buffer->data;
        buffer->data = NULL;
    }
    buffer_free(buffer);
    return text;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size)
{
    if (buffer->failed || size >= SIZE_MAX - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    size_t total = buffer->size + size;
    if (total >= buffer->capacity && !array_grow(&buffer->data, &buffer->capacity, total + 1, 1)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size = total;
    buffer->data[total] = 0;
    return buffer->data + total - size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *room = buffer_extend(buffer, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_char(Buffer *buffer, char character)
{
    buffer_append_u8(buffer, (uint8_t)character);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    if (length < 0) {
        buffer->failed = true;
    } else if ((size_t)length < sizeof short_text) {
        buffer_append(buffer, short_text, (size_t)length);
    } else {
        char *room = (char *)buffer_extend(buffer, (size_t)length);
        if (room)
            vsnprintf(room, (size_t)length + 1, format, again);
    }
    va_end(again);
}

static void append_little_endian(Buffer *buffer, uint64_t value, size_t size)
{
    uint8_t *room = buffer_extend(buffer, size);
    for (size_t i = 0; room && i < size; i++)
        room[i] = (uint8_t)(value >> (8 * i));
}

void buffer_append_u8(Buffer *buffer, uint8_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

void buffer_append_u16(Buffer *buffer, uint16_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

void buffer_append_u32(Buffer *buffer, uint32_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

void buffer_append_u64(Buffer *buffer, uint64_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

void buffer_append_f64(Buffer *buffer, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_append_u64(buffer, bits);
}

void buffer_append_varint(Buffer *buffer, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        buffer_append_u8(buffer, (uint8_t)(value | 0x80));
    buffer_append_u8(buffer, (uint8_t)value);
}

void buffer_append_svarint(Buffer *buffer, int64_t value)
{
    uint64_t doubled = (uint64_t)value << 1;
    buffer_append_varint(buffer, value < 0 ? ~doubled : doubled);
}

void buffer_append_string(Buffer *buffer, const char *text)
{
    buffer_append_varint(buffer, strlen(text));
    buffer_append_text(buffer, text);
}
