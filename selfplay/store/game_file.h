/* Reads pieces of one game file, on disk or in memory. */
#ifndef TENGEN_SELFPLAY_STORE_GAME_FILE_H
#define TENGEN_SELFPLAY_STORE_GAME_FILE_H

#include "selfplay/store/block.h"

typedef struct {
    char *path;
    uint64_t path_hash;
    const uint8_t *bytes; /* borrowed, for a file held in memory */
    uint64_t size;        /* when last scanned */
    uint64_t scanned;     /* where its whole blocks end */
    bool packed;          /* so a cut is damage; a journal may end in mid-block */
    bool ended;           /* it has its BLOCK_END */
    bool damaged;
    bool gone; /* removed, so what it held is in a newer file */
} GameFile;

typedef struct {
    GameFile *file;
    int descriptor;
    uint64_t size;
} GameInput;

/* Close it even if this fails. When a call fails because the file was removed, it is marked as gone. */
bool game_input_open(GameInput *input, GameFile *file, Error *err);
void game_input_close(const GameInput *input);

/* What lies past the end reads as zeros, which no checksum accepts. */
bool game_input_read(const GameInput *input, uint64_t offset, uint8_t *out, size_t size, Error *err);
bool game_input_read_payload(const GameInput *input, uint64_t offset, size_t size, Buffer *payload,
                             Error *err);
bool game_input_read_header(const GameInput *input, uint64_t offset, BlockHeader *header, bool *valid,
                            Error *err);
bool game_input_read_run(const GameInput *input, RunInfo *run, Error *err);

/* The run that a game file's first block describes, to free with run_info_free(). */
bool game_file_run(const char *path, RunInfo *run, Error *err);
bool game_bytes_run(const char *name, const void *bytes, size_t size, RunInfo *run, Error *err);

#endif
