#include "book/file/container.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/frame.h"
#include "base/sealed.h"
#include "book/file/manifest_codec.h"

enum {
    HEAD_FRAME_AT = SEALED_MAGIC_SIZE + 8,
    HEAD_MAX_BYTES = 128,
    CATALOGUE_MAX_BYTES = 64 << 20,
    /* Keys and signatures are random, so no true count can be packed tighter than this. */
    MIN_BYTES_PER_POSITION = MIN_LOW_BYTES,
    MAX_SIGNATURE_COMPRESSION = 4,
};

static const SealedKind HEAD = {
    .magic = "TENGENBK", .name = "book", .version = BOOK_FORMAT_VERSION, .max_size = HEAD_MAX_BYTES
};

/* Returns the bytes that follow the catalogue in the file. */
static uint64_t catalogue_write(Buffer *out, const Catalogue *catalogue)
{
    buffer_append_varint(out, (uint64_t)catalogue->key_bits);
    buffer_append_varint(out, (uint64_t)catalogue->low_bytes);
    buffer_append_varint(out, (uint64_t)catalogue->estimate_revision);
    buffer_append_varint(out, catalogue->position_count);
    buffer_append_varint(out, catalogue->signatures.size);
    uint64_t total = catalogue->signatures.size;
    const BlockPlace *blocks = catalogue->blocks.items;
    for (size_t i = 0; i < catalogue->blocks.count; i++) {
        buffer_append_varint(out, blocks[i].first_key - (i ? blocks[i - 1].first_key : 0));
        buffer_append_varint(out, blocks[i].size);
        total += blocks[i].size;
    }
    return total;
}

bool container_write_front(const Catalogue *catalogue, const BookManifest *manifest, Buffer *out, Error *err)
{
    Buffer plain = { 0 };
    Buffer frame = { 0 };
    Buffer head = { 0 };
    uint64_t body_size = catalogue_write(&plain, catalogue);
    manifest_write(&plain, manifest);
    bool ok = buffer_check(&plain, err) &&
              (plain.size <= CATALOGUE_MAX_BYTES ||
               error_set(err, "the book's index and manifest pass %d MiB", CATALOGUE_MAX_BYTES >> 20)) &&
              frame_compress(&frame, plain.data, plain.size, FRAME_LEVEL_FAST, err);
    buffer_append_u64(&head, frame.size);
    buffer_append_u64(&head, body_size);
    ok = ok && sealed_encode(&HEAD, &head, out, err);
    buffer_append(out, frame.data, frame.size);
    buffer_free(&plain);
    buffer_free(&frame);
    buffer_free(&head);
    return ok && buffer_check(out, err);
}

static bool damaged(const Container *file, const char *part, Error *err)
{
    return error_set(err, "%s: the data is damaged (in the %s)", file->name, part);
}

/* The range lies within the file. Returns NULL on failure. */
static const uint8_t *read_range(Container *file, uint64_t offset, size_t size, Error *err)
{
    if (file->descriptor < 0)
        return size ? file->bytes + offset : (const uint8_t *)"";
    buffer_clear(&file->packed);
    uint8_t *bytes = buffer_extend(&file->packed, size);
    if (!buffer_check(&file->packed, err))
        return NULL;
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(file->descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0) {
            error_write(err, "%s: the book was cut short while it was open", file->name);
            return NULL;
        } else if (errno != EINTR) {
            error_write_errno(err, "cannot read %s", file->name);
            return NULL;
        }
    }
    return bytes;
}

static bool unpack(Container *file, BlockPlace place, size_t max_size, Error *err)
{
    const uint8_t *frame = read_range(file, place.offset, place.size, err);
    if (!frame)
        return false;
    size_t used = 0;
    buffer_clear(&file->unpacked);
    if (frame_decompress(&file->unpacked, frame, place.size, max_size, &used, err) != FRAME_OK)
        return error_context(err, "%s: at byte %" PRIu64, file->name, place.offset);
    return used == place.size || damaged(file, "index", err);
}

static bool read_head(Container *file, BlockPlace *catalogue, Error *err)
{
    size_t size = file->size < HEAD_MAX_BYTES ? file->size : HEAD_MAX_BYTES;
    const uint8_t *bytes = read_range(file, 0, size, err);
    if (!bytes)
        return false;
    if (size > HEAD_FRAME_AT) {
        size_t frame_size = ZSTD_findFrameCompressedSize(bytes + HEAD_FRAME_AT, size - HEAD_FRAME_AT);
        if (!ZSTD_isError(frame_size))
            size = HEAD_FRAME_AT + frame_size;
    }
    if (!sealed_decode(&HEAD, file->name, bytes, size, &file->unpacked, NULL, err))
        return false;

    Reader head = reader_of(file->unpacked.data, file->unpacked.size);
    *catalogue = (BlockPlace){ .offset = size, .size = reader_u64(&head) };
    uint64_t expected = 0;
    if (__builtin_add_overflow(catalogue->size, reader_u64(&head), &expected) ||
        __builtin_add_overflow(expected, size, &expected) || !reader_finished(&head))
        return damaged(file, "head", err);
    if (expected != file->size)
        return error_set(err, "%s: the book is %s: it has %" PRIu64 " bytes, not %" PRIu64, file->name,
                         file->size < expected ? "cut short" : "damaged", file->size, expected);
    return true;
}

static BlockPlace place_after(Reader *in, BlockPlace before, uint64_t file_size)
{
    uint64_t offset = before.offset + before.size;
    return (BlockPlace){ .offset = offset, .size = reader_varint_max(in, file_size - offset) };
}

static bool read_catalogue(Container *file, Error *err)
{
    BlockPlace place = { 0 };
    if (!read_head(file, &place, err) || !unpack(file, place, CATALOGUE_MAX_BYTES, err))
        return false;
    Reader in = reader_of(file->unpacked.data, file->unpacked.size);
    Catalogue *catalogue = &file->catalogue;
    catalogue->key_bits = (int)reader_varint_max(&in, 64);
    catalogue->low_bytes = (int)reader_varint_max(&in, MAX_LOW_BYTES);
    catalogue->estimate_revision = (int)reader_varint_max(&in, INT32_MAX);
    catalogue->position_count = reader_varint_max(&in, file->size / MIN_BYTES_PER_POSITION);
    place = catalogue->signatures = place_after(&in, place, file->size);
    if (in.failed || catalogue->key_bits < MIN_KEY_BITS || catalogue->low_bytes < MIN_LOW_BYTES ||
        catalogue->position_count == 0)
        return damaged(file, "catalogue", err);

    size_t block_count = (catalogue->position_count + BLOCK_POSITIONS - 1) / BLOCK_POSITIONS;
    if (!ARRAY_RESERVE(&catalogue->blocks, block_count))
        return error_out_of_memory(err);
    for (size_t i = 0; i < block_count; i++) {
        uint64_t gap = reader_varint_max(&in, short_key_of(catalogue, UINT64_MAX) - place.first_key);
        uint64_t first_key = place.first_key + gap;
        in.failed |= (gap == 0) != (i == 0); /* the empty board has key 0 */
        place = place_after(&in, place, file->size);
        place.first_key = first_key;
        catalogue->blocks.items[catalogue->blocks.count++] = place;
    }
    manifest_read(&in, &file->manifest);
    return (reader_finished(&in) && place.offset + place.size == file->size) ||
           damaged(file, "catalogue", err);
}

bool container_open(Container *file, const char *path, Error *err)
{
    *file = (Container){ .name = strdup(path), .descriptor = -1 };
    if (!file->name)
        return error_out_of_memory(err);
    struct stat status;
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return error_errno(err, "cannot open %s", path);
    if (!S_ISREG(status.st_mode))
        return error_set(err, "%s: a book must be a file, and this is a %s", path,
                         S_ISDIR(status.st_mode) ? "folder" : "pipe or device");
    file->size = (uint64_t)status.st_size;
    return read_catalogue(file, err);
}

bool container_open_bytes(Container *file, const void *bytes, size_t size, const char *name, Error *err)
{
    *file = (Container){ .name = strdup(name), .descriptor = -1, .bytes = bytes, .size = size };
    return file->name ? read_catalogue(file, err) : error_out_of_memory(err);
}

void container_close(Container *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file->name);
    ARRAY_FREE(&file->catalogue.blocks);
    book_manifest_free(&file->manifest);
    buffer_free(&file->packed);
    buffer_free(&file->unpacked);
}

static bool block_damaged(const Container *file, size_t index, Error *err)
{
    return error_set(err, "%s: at byte %" PRIu64 ": the data is damaged (a block is malformed)", file->name,
                     file->catalogue.blocks.items[index].offset);
}

bool container_read_block(Container *file, size_t index, BlockReader *block, Error *err)
{
    if (!unpack(file, file->catalogue.blocks.items[index], BLOCK_MAX_BYTES, err))
        return false;
    uint64_t from_here = file->catalogue.position_count - index * BLOCK_POSITIONS;
    return (block_reader_open(block, &file->unpacked, file->catalogue.low_bytes) &&
            block->left == (from_here < BLOCK_POSITIONS ? from_here : BLOCK_POSITIONS)) ||
           block_damaged(file, index, err);
}

bool container_next_entry(const Container *file, size_t index, BlockReader *block, BlockEntry *entry,
                          Error *err)
{
    const Catalogue *catalogue = &file->catalogue;
    const BlockPlace *place = &catalogue->blocks.items[index];
    uint64_t last_key =
        index + 1 < catalogue->blocks.count ? place[1].first_key - 1 : short_key_of(catalogue, UINT64_MAX);
    bool is_first = block->columns[COLUMN_KEYS].offset == 0;
    return (block_reader_next(block, entry) && entry->short_key <= last_key &&
            (!is_first || entry->short_key == place->first_key)) ||
           block_damaged(file, index, err);
}

bool container_read_signatures(Container *file, Reader *signatures, Error *err)
{
    BlockPlace place = file->catalogue.signatures;
    if (!unpack(file, place, MAX_SIGNATURE_COMPRESSION * place.size, err))
        return false;
    *signatures = reader_of(file->unpacked.data, file->unpacked.size);
    return true;
}
