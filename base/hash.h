/* XXH3: the same on every machine and in every release, so files may store these. Not cryptographic. */
#ifndef TENGEN_BASE_HASH_H
#define TENGEN_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* To hash several pieces, pass each result as the next seed. */
uint64_t hash_bytes(const void *data, size_t size, uint64_t seed);
uint64_t hash_text(const char *text, uint64_t seed);

#endif
