/* The outer shape of a book file: a head, a catalogue that holds the manifest and an index, the games'
 * signatures, and the blocks. docs/reference/files.md has the bytes. Errors name the file. */
#ifndef TENGEN_BOOK_FILE_CONTAINER_H
#define TENGEN_BOOK_FILE_CONTAINER_H

#include "base/array.h"
#include "book/file/block.h"

enum { BOOK_FORMAT_VERSION = 2, MIN_KEY_BITS = 32, MIN_LOW_BYTES = 2, MAX_LOW_BYTES = 4 };

typedef struct {
    uint64_t first_key;    /* a short key */
    uint64_t offset, size; /* of its frame; the offset is not stored */
} BlockPlace;

/* Every block but the last has BLOCK_POSITIONS positions. */
typedef struct {
    int key_bits;  /* a short key is this many leading bits of a key */
    int low_bytes; /* see BlockWriter */
    int estimate_revision;
    uint64_t position_count;
    BlockPlace signatures;
    ARRAY(BlockPlace) blocks;
} Catalogue;

/* Appends all that comes before the signatures. */
bool container_write_front(const Catalogue *catalogue, const BookManifest *manifest, Buffer *out, Error *err);

typedef struct {
    char *name;
    int descriptor;       /* or -1 when the file is in memory */
    const uint8_t *bytes; /* borrowed */
    uint64_t size;
    Catalogue catalogue;
    BookManifest manifest;
    Buffer packed, unpacked;
} Container;

/* Both read the head and the catalogue. Close the container even if they fail. */
bool container_open(Container *file, const char *path, Error *err);
bool container_open_bytes(Container *file, const void *bytes, size_t size, const char *name, Error *err);
void container_close(Container *file);

/* What these two give lasts until either is called again. */
bool container_read_block(Container *file, size_t index, BlockReader *block, Error *err);
bool container_read_signatures(Container *file, Reader *signatures, Error *err);

/* The next entry of block `index`, checked against the catalogue. */
bool container_next_entry(const Container *file, size_t index, BlockReader *block, BlockEntry *entry,
                          Error *err);

static inline uint64_t short_key_of(const Catalogue *catalogue, uint64_t key)
{
    return key >> (64 - catalogue->key_bits);
}

struct BookReader {
    Container file;
    Buffer comment;
};

#endif
