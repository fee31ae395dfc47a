/* A sealed file: 8 bytes of magic, a 32-bit format version, that version with its bits inverted, and one
 * checksummed zstd frame. Reading tells apart another kind of file, a newer version, a cut and damage. */
#ifndef TENGEN_BASE_SEALED_H
#define TENGEN_BASE_SEALED_H

#include "base/buffer.h"

enum { SEALED_MAGIC_SIZE = 8 };

typedef struct {
    const char *magic; /* exactly 8 characters */
    const char *name;  /* for messages: "weights file" */
    uint32_t version;  /* the one written; 1 to this are read */
    size_t max_size;   /* of the payload */
    int level;         /* zstd's; 0 for its default */
} SealedKind;

bool sealed_has_magic(const SealedKind *kind, const void *data, size_t size);

bool sealed_encode(const SealedKind *kind, const Buffer *payload, Buffer *out, Error *err);
bool sealed_write(const SealedKind *kind, const char *path, const Buffer *payload, Error *err);

/* Both append to `payload`. `version` may be NULL. `origin` names the data in messages. */
bool sealed_decode(const SealedKind *kind, const char *origin, const void *data, size_t size, Buffer *payload,
                   uint32_t *version, Error *err);
bool sealed_read(const SealedKind *kind, const char *path, Buffer *payload, uint32_t *version, Error *err);

#endif
