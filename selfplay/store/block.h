/* A game file is a sequence of blocks. A block is a checksummed header, held in a skippable zstd frame,
 * and then a payload of checksummed zstd frames. Any block can be found and checked without the others,
 * so damage costs only the block that it falls in. docs/reference/files.md has the layout. */
#ifndef TENGEN_SELFPLAY_STORE_BLOCK_H
#define TENGEN_SELFPLAY_STORE_BLOCK_H

#include "base/buffer.h"
#include "selfplay/jobs/plan.h"
#include "selfplay/store/reader.h"

/* Version 2 adds alternatives. A block without them is written as version 1, which older releases read. */
enum { GAME_FILE_VERSION = 2, BLOCK_HEADER_SIZE = 80, BLOCK_MAGIC_SIZE = 8 };

/* Files store these numbers. */
typedef enum {
    BLOCK_RUN, /* a file's first: the text of run.json */
    BLOCK_PLAN,
    BLOCK_RESULTS,
    BLOCK_CLOCK, /* nothing but the time used */
    BLOCK_END,   /* the last of a file that was written whole */
    BLOCK_KINDS,
} BlockKind;

typedef struct {
    BlockKind kind;
    uint64_t run_id;
    int64_t elapsed_ms; /* the run's clock when it was written */
    /* For a plan or results: */
    uint32_t round;
    uint64_t plan_id;
    uint64_t first_job, last_job;
    bool has_alternatives;
    uint32_t payload_size;
} BlockHeader;

typedef enum { HEADER_OK, HEADER_BAD, HEADER_NEWER } HeaderStatus;

bool block_has_magic(const uint8_t bytes[BLOCK_MAGIC_SIZE]);
HeaderStatus block_header_decode(const uint8_t bytes[BLOCK_HEADER_SIZE], BlockHeader *header);

/* Each appends a block. They take the header's run id and clock, and fill in what they know better.
 * A payload is already compressed, and may be NULL. */
void block_append(Buffer *out, BlockHeader header, const Buffer *payload);
bool block_append_run(Buffer *out, const RunInfo *run, Error *err);
bool block_append_plan(Buffer *out, BlockHeader header, const Plan *plan, Error *err);

#endif
