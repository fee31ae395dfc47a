#include "formats/common/input.h"

#include <lz4frame.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 16, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

typedef enum { PACKING_NONE, PACKING_GZIP, PACKING_LZ4 } Packing;

struct Input {
    FILE *stream;
    Packing packing;
    z_stream gzip;
    LZ4F_dctx *lz4;
    bool inside_frame, ended;
    uint64_t packed_total, unpacked_total;

    Buffer held; /* unpacked */
    size_t held_passed;
    size_t raw_size, raw_passed;
    uint8_t raw[CHUNK_BYTES];
};

/* How far one call of a decoder got. */
typedef struct {
    size_t read, written;
} Step;

static bool refill_raw(Input *input, Error *err)
{
    if (input->raw_passed < input->raw_size)
        return true;
    input->raw_passed = 0;
    input->raw_size = feof(input->stream) ? 0 : fread(input->raw, 1, sizeof input->raw, input->stream);
    input->packed_total += input->raw_size;
    return !ferror(input->stream) || error_errno(err, "cannot read");
}

static bool start_decoder(Input *input, Error *err)
{
    bool started = true;
    if (input->raw_size >= 3 && memcmp(input->raw, "\x1F\x8B\x08", 3) == 0) {
        input->packing = PACKING_GZIP;
        started = inflateInit2(&input->gzip, GZIP_WINDOW_BITS) == Z_OK;
    } else if (input->raw_size >= 4 && memcmp(input->raw, "\x04\x22\x4D\x18", 4) == 0) {
        input->packing = PACKING_LZ4;
        started = !LZ4F_isError(LZ4F_createDecompressionContext(&input->lz4, LZ4F_VERSION));
    }
    return started || error_out_of_memory(err);
}

Input *input_open(FILE *stream, Error *err)
{
    Input *input = calloc(1, sizeof *input);
    if (!input) {
        error_write(err, "out of memory");
        return NULL;
    }
    input->stream = stream;
    if (refill_raw(input, err) && start_decoder(input, err))
        return input;
    input_close(input);
    return NULL;
}

void input_close(Input *input)
{
    if (!input)
        return;
    if (input->packing == PACKING_GZIP)
        inflateEnd(&input->gzip);
    LZ4F_freeDecompressionContext(input->lz4);
    buffer_free(&input->held);
    free(input);
}

bool input_is_packed(const Input *input)
{
    return input->packing != PACKING_NONE;
}

static bool step_gzip(Input *input, uint8_t *out, Step *step, Error *err)
{
    z_stream *gzip = &input->gzip;
    gzip->next_in = input->raw + input->raw_passed;
    gzip->avail_in = (uInt)step->read;
    gzip->next_out = out;
    gzip->avail_out = (uInt)step->written;
    int status = inflate(gzip, Z_NO_FLUSH);
    step->read -= gzip->avail_in;
    step->written -= gzip->avail_out;
    input->inside_frame = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        status = inflateReset(gzip); /* members may follow one another */
    if (status == Z_OK || status == Z_BUF_ERROR)
        return true;
    return error_set(err, "the gzip data is damaged: %s", gzip->msg ? gzip->msg : zError(status));
}

static bool step_lz4(Input *input, uint8_t *out, Step *step, Error *err)
{
    size_t wanted =
        LZ4F_decompress(input->lz4, out, &step->written, input->raw + input->raw_passed, &step->read, NULL);
    input->inside_frame = wanted != 0;
    return !LZ4F_isError(wanted) || error_set(err, "the LZ4 data is damaged: %s", LZ4F_getErrorName(wanted));
}

static bool unpack(Input *input, uint8_t *out, Step *step, Error *err)
{
    if (input->packing != PACKING_NONE && (step->read > 0 || input->inside_frame))
        return (input->packing == PACKING_GZIP ? step_gzip : step_lz4)(input, out, step, err);
    memcpy(out, input->raw + input->raw_passed, step->read);
    step->written = step->read;
    return true;
}

static bool hold_more(Input *input, Error *err)
{
    if (!refill_raw(input, err))
        return false;
    size_t before = input->held.size;
    uint8_t *out = buffer_extend(&input->held, CHUNK_BYTES);
    if (!out)
        return error_out_of_memory(err);
    Step step = { input->raw_size - input->raw_passed, CHUNK_BYTES };
    if (!unpack(input, out, &step, err))
        return false;
    buffer_truncate(&input->held, before + step.written);
    input->raw_passed += step.read;
    input->unpacked_total += step.written;

    input->ended = step.read == 0 && step.written == 0;
    if (input->ended && input->inside_frame)
        return error_set(err, "the compressed data is cut short");
    if (input->unpacked_total > INPUT_FREE_BYTES + INPUT_MAX_RATIO * input->packed_total)
        return error_set(err, "it unpacks to over %d times its size; if that is right, unpack it first",
                         INPUT_MAX_RATIO);
    return true;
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
        if (held->size > INPUT_MAX_HELD)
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
