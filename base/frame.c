#include "base/frame.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "base/format.h"

/* From RFC 8878, section 3.1.1. */
static const uint8_t FRAME_MAGIC[] = { 0x28, 0xb5, 0x2f, 0xfd };
enum { DESCRIPTOR_AT = 4, DESCRIPTOR_HAS_CHECKSUM = 1 << 2, MIN_BLOCK_SIZE = 4 };

bool frame_compress(Buffer *out, const void *data, size_t size, int level, Error *err)
{
    size_t start = out->size, bound = ZSTD_compressBound(size);
    uint8_t *room = buffer_extend(out, bound);
    ZSTD_CCtx *context = room ? ZSTD_createCCtx() : NULL;
    if (!context) {
        buffer_truncate(out, start);
        return error_out_of_memory(err);
    }
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t length = ZSTD_compress2(context, room, bound, data, size);
    ZSTD_freeCCtx(context);

    buffer_truncate(out, ZSTD_isError(length) ? start : start + length);
    return !ZSTD_isError(length) || error_set(err, "cannot compress: %s", ZSTD_getErrorName(length));
}

static FrameStatus damaged(const char *reason, Error *err)
{
    error_write(err, "the data is damaged (%s)", reason);
    return FRAME_DAMAGED;
}

static FrameStatus measure(const uint8_t *data, size_t size, size_t *length, Error *err)
{
    for (size_t i = 0; i < size && i < sizeof FRAME_MAGIC; i++)
        if (data[i] != FRAME_MAGIC[i])
            return damaged("no frame starts here", err);
    if (size > DESCRIPTOR_AT) {
        if (!(data[DESCRIPTOR_AT] & DESCRIPTOR_HAS_CHECKSUM))
            return damaged("the checksum is missing", err);
        *length = ZSTD_findFrameCompressedSize(data, size);
        if (!ZSTD_isError(*length))
            return FRAME_OK;
        if (ZSTD_getErrorCode(*length) != ZSTD_error_srcSize_wrong)
            return damaged(ZSTD_getErrorName(*length), err);
    }
    error_write(err, "the data is cut short");
    return FRAME_CUT;
}

FrameStatus frame_decompress(Buffer *out, const void *data, size_t size, size_t max_size, size_t *used,
                             Error *err)
{
    size_t length = 0;
    FrameStatus status = measure(data, size, &length, err);
    if (status != FRAME_OK)
        return status;

    unsigned long long content_size = ZSTD_getFrameContentSize(data, length);
    if (content_size >= ZSTD_CONTENTSIZE_ERROR || content_size / ZSTD_BLOCKSIZE_MAX > length / MIN_BLOCK_SIZE)
        return damaged("its size is impossible", err);
    if (content_size > max_size) {
        error_write(err, "the data would unpack to %s, above the limit of %s",
                    format_bytes(content_size).text, format_bytes(max_size).text);
        return FRAME_TOO_LARGE;
    }

    size_t start = out->size;
    uint8_t *room = buffer_extend(out, content_size);
    if (!room) {
        error_write(err, "out of memory");
        return FRAME_TOO_LARGE;
    }
    size_t written = ZSTD_decompress(room, content_size, data, length);
    if (written != content_size) {
        buffer_truncate(out, start);
        return damaged(ZSTD_isError(written) ? ZSTD_getErrorName(written) : "its size is wrong", err);
    }
    if (used)
        *used = length;
    return FRAME_OK;
}
