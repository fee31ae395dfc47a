/* zstd frames that record their size and carry a checksum. Frames may follow one another in a file. */
#ifndef TENGEN_BASE_FRAME_H
#define TENGEN_BASE_FRAME_H

#include "base/buffer.h"

enum { FRAME_LEVEL_FAST = 3 };

typedef enum {
    FRAME_OK,
    FRAME_CUT, /* the data ends inside the frame */
    FRAME_DAMAGED,
    FRAME_TOO_LARGE, /* for `max_size`, or for memory */
} FrameStatus;

/* Appends one frame to `out`. */
bool frame_compress(Buffer *out, const void *data, size_t size, int level, Error *err);

/* Appends the contents of the frame at the start of `data` to `out`, and sets `*used` (if not NULL) to the
 * frame's length. Otherwise sets `err`, which names no file, and leaves the contents of `out` as they were.
 */
FrameStatus frame_decompress(Buffer *out, const void *data, size_t size, size_t max_size, size_t *used,
                             Error *err);

#endif
