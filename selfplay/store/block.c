#include "selfplay/store/block.h"

#include <string.h>

#include "base/frame.h"
#include "base/hash.h"
#include "selfplay/jobs/wire.h"
#include "selfplay/store/run_info.h"

enum { CHECKED_SIZE = BLOCK_HEADER_SIZE - 8 };

/* A skippable frame's magic number, and the length of what follows it. */
static const uint8_t MAGIC[BLOCK_MAGIC_SIZE] = { 0x5B, 0x2A, 0x4D, 0x18, BLOCK_HEADER_SIZE - 8, 0, 0, 0 };
static const char NAME[8] = { 'T', 'E', 'N', 'G', 'E', 'N', 'G', 'M' };

bool block_has_magic(const uint8_t bytes[BLOCK_MAGIC_SIZE])
{
    return memcmp(bytes, MAGIC, sizeof MAGIC) == 0;
}

HeaderStatus block_header_decode(const uint8_t bytes[BLOCK_HEADER_SIZE], BlockHeader *header)
{
    Reader check = reader_of(bytes + CHECKED_SIZE, 8);
    if (!block_has_magic(bytes) || hash_bytes(bytes, CHECKED_SIZE, 0) != reader_u64(&check))
        return HEADER_BAD;
    Reader in = reader_of(bytes + sizeof MAGIC + sizeof NAME, CHECKED_SIZE - sizeof MAGIC - sizeof NAME);
    uint32_t version = reader_u32(&in);
    if (version > GAME_FILE_VERSION)
        return HEADER_NEWER;
    header->has_alternatives = version > 1;
    uint32_t kind = reader_u32(&in);
    header->run_id = reader_u64(&in);
    uint64_t elapsed_ms = reader_u64(&in);
    header->round = reader_u32(&in);
    header->payload_size = reader_u32(&in);
    header->plan_id = reader_u64(&in);
    header->first_job = reader_u64(&in);
    header->last_job = reader_u64(&in);
    if (kind >= BLOCK_KINDS || elapsed_ms > INT64_MAX / 2 || header->round > INT32_MAX ||
        header->payload_size > 2 * PLAN_MAX_BYTES || header->first_job > header->last_job ||
        header->last_job > JOB_NUMBER_MAX)
        return HEADER_BAD;
    header->kind = (BlockKind)kind;
    header->elapsed_ms = (int64_t)elapsed_ms;
    return HEADER_OK;
}

void block_append(Buffer *out, BlockHeader header, const Buffer *payload)
{
    size_t start = out->size;
    buffer_append(out, MAGIC, sizeof MAGIC);
    buffer_append(out, NAME, sizeof NAME);
    buffer_append_u32(out, header.has_alternatives ? GAME_FILE_VERSION : 1);
    buffer_append_u32(out, header.kind);
    buffer_append_u64(out, header.run_id);
    buffer_append_u64(out, (uint64_t)header.elapsed_ms);
    buffer_append_u32(out, header.round);
    buffer_append_u32(out, payload ? (uint32_t)payload->size : 0);
    buffer_append_u64(out, header.plan_id);
    buffer_append_u64(out, header.first_job);
    buffer_append_u64(out, header.last_job);
    if (!out->failed)
        buffer_append_u64(out, hash_bytes(out->data + start, CHECKED_SIZE, 0));
    if (payload)
        buffer_append(out, payload->data, payload->size);
}

/* Frees `contents`. */
static bool append_compressed(Buffer *out, BlockHeader header, Buffer *contents, Error *err)
{
    Buffer payload = { 0 };
    bool ok = buffer_check(contents, err) &&
              frame_compress(&payload, contents->data, contents->size, FRAME_LEVEL_FAST, err);
    if (ok)
        block_append(out, header, &payload);
    buffer_free(&payload);
    buffer_free(contents);
    return ok && buffer_check(out, err);
}

bool block_append_run(Buffer *out, const RunInfo *run, Error *err)
{
    Buffer text = { 0 };
    run_info_encode(run, &text);
    return append_compressed(out, (BlockHeader){ .kind = BLOCK_RUN, .run_id = run->id }, &text, err);
}

bool block_append_plan(Buffer *out, BlockHeader header, const Plan *plan, Error *err)
{
    header.kind = BLOCK_PLAN;
    header.round = plan_round(plan);
    header.plan_id = plan_id(plan);
    header.first_job = plan_first_job(plan);
    header.last_job = header.first_job + plan_job_count(plan) - 1;
    header.has_alternatives = plan_records_alternatives(plan);
    Buffer bytes = { 0 };
    plan_encode(plan, &bytes);
    return append_compressed(out, header, &bytes, err);
}
