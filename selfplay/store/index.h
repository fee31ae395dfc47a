/* Where a run's blocks are, found from their headers alone. Other processes may add to the files, or pack
 * and remove them, at any time. */
#ifndef TENGEN_SELFPLAY_STORE_INDEX_H
#define TENGEN_SELFPLAY_STORE_INDEX_H

#include "base/array.h"
#include "selfplay/store/game_file.h"

typedef struct {
    BlockHeader header;
    size_t file;
    uint64_t offset; /* of the payload */
    bool lost;       /* its payload is damaged */
} IndexedBlock;

/* Start from `Index index = { .run = &run };`. A block of another run is refused. */
typedef struct {
    const RunInfo *run;
    ARRAY(GameFile) files;
    ARRAY(IndexedBlock) blocks; /* plans and results, by round and then first job */
    int64_t elapsed_ms;         /* the latest clock in any block */
    bool stale;                 /* a file has gone since the last scan */
} Index;

void index_free(Index *index);

/* Each takes in what is new since the last time. Damage is noted in `files`, and is no error. */
bool index_scan_folder(Index *index, const char *folder, Error *err);
bool index_scan_file(Index *index, const char *path, Error *err);
bool index_scan_bytes(Index *index, const char *name, const void *bytes, size_t size, Error *err);

/* Only the journal files for whose names `wanted` is true. */
bool index_scan_journal(Index *index, const char *folder,
                        bool (*wanted)(const void *context, const char *name), const void *context,
                        Error *err);

/* The first block of this round or a later one, or the count of blocks. */
size_t index_find_round(const Index *index, uint32_t round);

/* Replaces the buffer's contents. The file may turn out to be gone, so ask index_has() afterwards. */
bool index_read_payload(Index *index, IndexedBlock *block, Buffer *payload, Error *err);
bool index_has(const Index *index, const IndexedBlock *block);
void index_mark_lost(Index *index, IndexedBlock *block);

/* The round's longest plan not known to be lost, or NULL. */
IndexedBlock *index_find_plan(const Index *index, uint32_t round);
bool index_read_plan(Index *index, uint32_t round, Plan **plan, Error *err);

/* Fails if any file is known to be damaged, saying which and how to recover. */
bool index_check_intact(const Index *index, Error *err);

#endif
