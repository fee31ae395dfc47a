/* A run's identity, as JSON. */
#ifndef TENGEN_SELFPLAY_STORE_RUN_INFO_H
#define TENGEN_SELFPLAY_STORE_RUN_INFO_H

#include "base/buffer.h"
#include "selfplay/store/reader.h"

enum { RUN_INFO_MAX_BYTES = 16 << 20, RUN_MEMORY_MIB_MAX = 1 << 20 };

#define RUN_MEMORY_KEY "memory"

/* A run of this engine. Takes its own reference to `settings`. */
RunInfo run_info_create(const char *kind, GameKind game, json_t *settings);
void run_info_free(RunInfo *run);

/* The most that a job's hash table, or its solver, may take. */
int run_info_memory_mib(const RunInfo *run);

void run_info_encode(const RunInfo *run, Buffer *out);

/* The error names no file. */
bool run_info_decode(const void *text, size_t size, RunInfo *run, Error *err);

/* Fails unless the two are one run, saying how `found` differs: "has nodes 100, not 200". */
bool run_info_expect(const RunInfo *found, const RunInfo *wanted, Error *err);

#endif
