#include "selfplay/store/game_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/frame.h"
#include "selfplay/store/run_info.h"

/* NFS reports a file that another machine removed as stale. */
static bool game_input_failed(GameFile *file, Error *err)
{
    file->gone = errno == ENOENT || errno == ESTALE;
    return error_errno(err, "cannot read %s", file->path);
}

bool game_input_open(GameInput *input, GameFile *file, Error *err)
{
    *input = (GameInput){ .file = file, .descriptor = -1, .size = file->size };
    if (file->bytes)
        return true;
    struct stat status;
    input->descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
        return game_input_failed(file, err);
    input->size = (uint64_t)status.st_size;
    return true;
}

void game_input_close(const GameInput *input)
{
    if (input->descriptor >= 0)
        close(input->descriptor);
}

bool game_input_read(const GameInput *input, uint64_t offset, uint8_t *out, size_t size, Error *err)
{
    memset(out, 0, size);
    if (input->file->bytes) {
        if (offset < input->size)
            memcpy(out, input->file->bytes + offset,
                   size < input->size - offset ? size : input->size - offset);
        return true;
    }
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(input->descriptor, out + done, size - done, (off_t)(offset + done));
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return game_input_failed(input->file, err);
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool game_input_read_payload(const GameInput *input, uint64_t offset, size_t size, Buffer *payload,
                             Error *err)
{
    buffer_clear(payload);
    uint8_t *bytes = buffer_extend(payload, size);
    return buffer_check(payload, err) && (size == 0 || game_input_read(input, offset, bytes, size, err));
}

bool game_input_read_header(const GameInput *input, uint64_t offset, BlockHeader *header, bool *valid,
                            Error *err)
{
    uint8_t bytes[BLOCK_HEADER_SIZE];
    if (!game_input_read(input, offset, bytes, sizeof bytes, err))
        return false;
    HeaderStatus status = block_header_decode(bytes, header);
    *valid = status == HEADER_OK;
    return status != HEADER_NEWER ||
           error_set(err, "%s needs a newer Tengen: this one reads game files up to version %d",
                     input->file->path, GAME_FILE_VERSION);
}

bool game_input_read_run(const GameInput *input, RunInfo *run, Error *err)
{
    BlockHeader header;
    bool valid = false;
    if (!game_input_read_header(input, 0, &header, &valid, err))
        return false;
    valid = valid && header.kind == BLOCK_RUN && header.payload_size < input->size;
    Buffer payload = { 0 };
    Buffer text = { 0 };
    Error problem = { "not a game file, or damaged or cut at its start" };
    bool ok = valid &&
              game_input_read_payload(input, BLOCK_HEADER_SIZE, header.payload_size, &payload, &problem) &&
              frame_decompress(&text, buffer_text(&payload), payload.size, RUN_INFO_MAX_BYTES, NULL, NULL) ==
                  FRAME_OK &&
              run_info_decode(text.data, text.size, run, &problem);
    buffer_free(&payload);
    buffer_free(&text);
    return ok || error_set(err, "%s: %s", input->file->path, problem.message);
}

static bool run_of(GameFile file, const char *name, RunInfo *run, Error *err)
{
    *run = (RunInfo){ 0 };
    file.path = (char *)name;
    GameInput input;
    bool ok = game_input_open(&input, &file, err) && game_input_read_run(&input, run, err);
    game_input_close(&input);
    return ok;
}

bool game_file_run(const char *path, RunInfo *run, Error *err)
{
    return run_of((GameFile){ 0 }, path, run, err);
}

bool game_bytes_run(const char *name, const void *bytes, size_t size, RunInfo *run, Error *err)
{
    return run_of((GameFile){ .bytes = bytes ? bytes : "", .size = size }, name, run, err);
}
