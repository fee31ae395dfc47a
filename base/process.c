/* The child's three streams are files in memory, not pipes: neither side can block or get SIGPIPE. */
#include "base/process.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, SIGNAL_STATUS = 128 };

static bool open_streams(int streams[STREAM_COUNT], const char *input)
{
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = memfd_create("stream", MFD_CLOEXEC);
        if (streams[i] < 0)
            return false;
    }
    size_t size = strlen(input);
    return pwrite(streams[STDIN_FILENO], input, size, 0) == (ssize_t)size;
}

static bool spawn(const char *const *argv, const int streams[STREAM_COUNT], pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure == 0) {
        for (int i = 0; i < STREAM_COUNT && failure == 0; i++)
            failure = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
        if (failure == 0)
            failure = posix_spawnp(child, argv[0], &actions, NULL, (char *const *)argv, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    errno = failure;
    return failure == 0;
}

static bool wait_for(pid_t child, int *exit_status)
{
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return false;
    *exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS + WTERMSIG(status);
    return true;
}

static bool collect(int stream, Buffer *contents)
{
    struct stat status;
    if (fstat(stream, &status) != 0)
        return false;
    uint8_t *room = buffer_extend(contents, (size_t)status.st_size);
    return room && pread(stream, room, (size_t)status.st_size, 0) == status.st_size;
}

bool process_run(const char *const *argv, const char *input, ProcessResult *result, Error *err)
{
    *result = (ProcessResult){ 0 };
    int streams[STREAM_COUNT] = { -1, -1, -1 };
    pid_t child = 0;
    bool ok = open_streams(streams, input ? input : "") && spawn(argv, streams, &child) &&
              wait_for(child, &result->status) && collect(streams[STDOUT_FILENO], &result->output) &&
              collect(streams[STDERR_FILENO], &result->errors);
    if (!ok)
        error_write_errno(err, "cannot run %s", argv[0]);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    return ok;
}

void process_result_free(ProcessResult *result)
{
    buffer_free(&result->output);
    buffer_free(&result->errors);
}
