/* Files linked into the program: all in data/, scripts/gnuplot/, scripts/slurm/ and web/assets/.
 * A name is the path with `_` for all but letters and digits:
 *
 *     ASSET_DECLARE(data_renju_weights);
 *     load(ASSET_BYTES(data_renju_weights), ASSET_SIZE(data_renju_weights)); */
#ifndef TENGEN_BASE_ASSET_H
#define TENGEN_BASE_ASSET_H

#include <stddef.h>
#include <stdint.h>

#define ASSET_DECLARE(name)                                                                                  \
    extern const uint64_t asset_##name##_size;                                                               \
    extern const uint8_t asset_##name[]

#define ASSET_BYTES(name) (asset_##name) /* aligned to 64, and followed by a zero byte */
#define ASSET_SIZE(name) ((size_t)asset_##name##_size)
#define ASSET_TEXT(name) ((const char *)asset_##name)

#endif
