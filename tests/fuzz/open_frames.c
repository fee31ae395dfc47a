/* Linked over zstd with --wrap, in the fuzzer and in the program that writes its seeds. Frames are written
 * all but uncompressed and their checksums are not checked, so that a changed byte reaches our decoders. */
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

size_t __real_ZSTD_CCtx_setParameter(ZSTD_CCtx *context, ZSTD_cParameter parameter, int value);

size_t __wrap_ZSTD_CCtx_setParameter(ZSTD_CCtx *context, ZSTD_cParameter parameter, int value)
{
    return __real_ZSTD_CCtx_setParameter(context, parameter,
                                         parameter == ZSTD_c_compressionLevel ? ZSTD_minCLevel() : value);
}

size_t __wrap_ZSTD_decompress(void *out, size_t capacity, const void *frame, size_t size)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_DCtx_setParameter(context, ZSTD_d_forceIgnoreChecksum, ZSTD_d_ignoreChecksum);
    size_t written = ZSTD_decompressDCtx(context, out, capacity, frame, size);
    ZSTD_freeDCtx(context);
    return written;
}
