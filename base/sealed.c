#include "base/sealed.h"

#include <string.h>

#include "base/file.h"
#include "base/frame.h"
#include "base/reader.h"

enum { HEADER_SIZE = SEALED_MAGIC_SIZE + 8, FRAME_OVERHEAD = 1024 };

bool sealed_has_magic(const SealedKind *kind, const void *data, size_t size)
{
    return size >= SEALED_MAGIC_SIZE && memcmp(data, kind->magic, SEALED_MAGIC_SIZE) == 0;
}

bool sealed_encode(const SealedKind *kind, const Buffer *payload, Buffer *out, Error *err)
{
    if (payload->size > kind->max_size)
        return error_set(err, "a %s holds at most %zu bytes, not %zu", kind->name, kind->max_size,
                         payload->size);
    buffer_append(out, kind->magic, SEALED_MAGIC_SIZE);
    buffer_append_u32(out, kind->version);
    buffer_append_u32(out, ~kind->version);
    return buffer_check(payload, err) && frame_compress(out, payload->data, payload->size, kind->level, err);
}

bool sealed_write(const SealedKind *kind, const char *path, const Buffer *payload, Error *err)
{
    Buffer file = { 0 };
    bool ok = (sealed_encode(kind, payload, &file, err) || error_context(err, "cannot write %s", path)) &&
              file_write_buffer(path, &file, err);
    buffer_free(&file);
    return ok;
}

static bool read_header(const SealedKind *kind, const void *data, size_t size, uint32_t *version, Error *err)
{
    if (size == 0)
        return error_set(err, "the file is empty, so not a Tengen %s", kind->name);
    if (memcmp(data, kind->magic, size < SEALED_MAGIC_SIZE ? size : SEALED_MAGIC_SIZE) != 0)
        return error_set(err, "not a Tengen %s", kind->name);

    Reader reader = reader_of(data, size);
    reader_bytes(&reader, SEALED_MAGIC_SIZE);
    *version = reader_u32(&reader);
    uint32_t inverted = reader_u32(&reader);
    if (reader.failed)
        return error_set(err, "the data is cut short");
    if (*version != ~inverted || *version == 0)
        return error_set(err, "the data is damaged (in its format version)");
    if (*version > kind->version)
        return error_set(err,
                         "this %s has format version %u and needs a newer Tengen; this one reads up to %u",
                         kind->name, *version, kind->version);
    return true;
}

bool sealed_decode(const SealedKind *kind, const char *origin, const void *data, size_t size, Buffer *payload,
                   uint32_t *version, Error *err)
{
    uint32_t found_version = 0;
    size_t used = 0;
    if (!read_header(kind, data, size, &found_version, err) ||
        frame_decompress(payload, (const uint8_t *)data + HEADER_SIZE, size - HEADER_SIZE, kind->max_size,
                         &used, err) != FRAME_OK)
        return error_context(err, "%s", origin);
    if (HEADER_SIZE + used != size)
        return error_set(err, "%s: the data is damaged (stray bytes follow its end)", origin);
    if (version)
        *version = found_version;
    return true;
}

bool sealed_read(const SealedKind *kind, const char *path, Buffer *payload, uint32_t *version, Error *err)
{
    /* Data that does not compress grows a little. */
    size_t max_file_size;
    if (__builtin_add_overflow(kind->max_size, kind->max_size / 128 + FRAME_OVERHEAD, &max_file_size))
        max_file_size = SIZE_MAX;

    Buffer file = { 0 };
    bool ok = file_read(path, max_file_size, &file, err) &&
              sealed_decode(kind, path, file.data, file.size, payload, version, err);
    buffer_free(&file);
    return ok;
}
