#include "formats/common/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    CHUNK_BYTES = 1 << 16,
    MAX_HELD = 1 << 30, /* bytes in memory at once */
    /* Past the first few MiB, data that unpacks to this many times its size is taken for a bomb. */
    MAX_RATIO = 100,
    FREE_BYTES = 16 << 20,
};

struct Input {
    gzFile file; /* zlib takes gzip, whose checksum libarchive would not compare, and passes on all else */
    struct archive *archive;
    struct archive_entry *member;
    bool ended;
    int64_t unpacked_total;
    Buffer held; /* unpacked */
    size_t held_passed;
    uint8_t raw[CHUNK_BYTES];
};

static la_ssize_t feed_archive(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    Input *input = context;
    *block = input->raw;
    return gzread(input->file, input->raw, sizeof input->raw);
}

static bool check_unpacking(Input *input, bool ok, Error *err)
{
    int status = Z_OK;
    gzerror(input->file, &status);
    if (status == Z_ERRNO)
        return error_errno(err, "cannot read");
    if (status != Z_OK)
        return error_set(err, "the gzip data is %s", status == Z_BUF_ERROR ? "cut short" : "damaged");
    const char *cause = archive_error_string(input->archive);
    return ok || error_set(err, "it cannot be unpacked: %s", cause ? cause : "it is damaged or cut short");
}

bool input_next_member(Input *input, Error *err)
{
    int status = ARCHIVE_OK;
    do
        status = archive_read_next_header(input->archive, &input->member);
    while ((status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
           archive_entry_filetype(input->member) != AE_IFREG);
    input->ended = status == ARCHIVE_EOF;
    input->member = input->ended ? NULL : input->member;
    input->held_passed = input->held.size;
    return check_unpacking(input, status >= ARCHIVE_WARN && status != ARCHIVE_RETRY, err);
}

Input *input_open(int descriptor, Error *err)
{
    static int (*const KINDS[])(struct archive *) = {
        archive_read_support_filter_bzip2, archive_read_support_filter_lz4,
        archive_read_support_filter_xz,    archive_read_support_filter_zstd,
        archive_read_support_format_empty, archive_read_support_format_raw,
        archive_read_support_format_tar,   archive_read_support_format_zip_streamable,
    };
    Input *input = g_new0(Input, 1);
    input->file = gzdopen(dup(descriptor), "rb");
    input->archive = archive_read_new();
    bool ok = (input->file && input->archive) || error_errno(err, "cannot read");
    for (size_t i = 0; ok && i < G_N_ELEMENTS(KINDS); i++)
        KINDS[i](input->archive);
    if (ok &&
        check_unpacking(
            input, archive_read_open(input->archive, input, NULL, feed_archive, NULL) == ARCHIVE_OK, err) &&
        input_next_member(input, err))
        return input;
    input_close(input);
    return NULL;
}

void input_close(Input *input)
{
    if (!input)
        return;
    archive_read_free(input->archive);
    gzclose(input->file);
    buffer_free(&input->held);
    g_free(input);
}

bool input_is_packed(const Input *input)
{
    return !gzdirect(input->file) || archive_filter_count(input->archive) > 1;
}

bool input_is_archive(const Input *input)
{
    int format = archive_format(input->archive);
    return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
}

const char *input_member(const Input *input)
{
    const char *name = input->member ? archive_entry_pathname(input->member) : NULL;
    return name || !input->member ? name : "?"; /* libarchive withholds a name that the locale cannot spell */
}

static bool hold_more(Input *input, Error *err)
{
    size_t before = input->held.size;
    uint8_t *out = buffer_extend(&input->held, CHUNK_BYTES);
    if (!out)
        return error_out_of_memory(err);
    la_ssize_t size = archive_read_data(input->archive, out, CHUNK_BYTES);
    if (!check_unpacking(input, size >= 0, err))
        return false;
    buffer_truncate(&input->held, before + (size_t)size);
    input->ended = size == 0;
    input->unpacked_total += size;
    int64_t packed = gzoffset(input->file);
    if (packed < 0) /* a pipe */
        packed = archive_filter_bytes(input->archive, -1);
    return input->unpacked_total <= FREE_BYTES + MAX_RATIO * packed ||
           error_set(err, "it unpacks to over %d times its size; if that is right, unpack it first",
                     MAX_RATIO);
}

bool input_peek(Input *input, size_t size, Bytes *bytes, Error *err)
{
    Buffer *held = &input->held;
    if (held->size - input->held_passed < size && input->held_passed > 0 && !input->ended) {
        size_t left = held->size - input->held_passed;
        memmove(held->data, held->data + input->held_passed, left);
        buffer_truncate(held, left);
        input->held_passed = 0;
    }
    while (held->size - input->held_passed < size && !input->ended) {
        if (held->size > MAX_HELD)
            return error_set(err, "it is over 1 GiB, the limit for this format; split it");
        if (!hold_more(input, err))
            return false;
    }
    size_t left = held->size - input->held_passed;
    *bytes = (Bytes){ (const uint8_t *)buffer_text(held) + input->held_passed, left < size ? left : size };
    return true;
}

bool input_peek_all(Input *input, Bytes *bytes, Error *err)
{
    return input_peek(input, SIZE_MAX, bytes, err);
}

void input_skip(Input *input, size_t size)
{
    input->held_passed += size;
}

void input_replace(Input *input, Buffer *bytes)
{
    buffer_free(&input->held);
    input->held = *bytes;
    input->held_passed = 0;
    *bytes = (Buffer){ 0 };
}
