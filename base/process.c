#include "base/process.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, SIGNAL_STATUS = 128 };

static void join_group(void *group)
{
    setpgid(0, *(const pid_t *)group);
}

bool process_start(const char *const *argv, ProcessSetup setup, pid_t *child, Error *err)
{
    /* Not G_SPAWN_LEAVE_DESCRIPTORS_OPEN: the child could inherit the pipe on which another thread's
     * g_spawn waits, and that thread would hang. */
    int flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                (setup.output < 0 ? G_SPAWN_STDOUT_TO_DEV_NULL : 0) |
                (setup.errors < 0 ? G_SPAWN_STDERR_TO_DEV_NULL : 0);
    g_autoptr(GError) problem = NULL;
    return g_spawn_async_with_fds(setup.folder, (char **)argv, setup.environment, (GSpawnFlags)flags,
                                  setup.group ? join_group : NULL, (void *)setup.group, child, setup.input,
                                  setup.output, setup.errors, &problem) ||
           error_set(err, "%s", problem->message);
}

int process_wait(pid_t child)
{
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

/* Files in memory, not pipes: neither side can block or get SIGPIPE. */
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

static bool collect(int stream, Buffer *contents)
{
    struct stat status;
    if (fstat(stream, &status) != 0)
        return false;
    uint8_t *room = buffer_extend(contents, (size_t)status.st_size);
    return room && pread(stream, room, (size_t)status.st_size, 0) == status.st_size;
}

bool process_run_in(char **environment, const char *const *argv, const char *input, ProcessResult *result,
                    Error *err)
{
    *result = (ProcessResult){ 0 };
    int streams[STREAM_COUNT] = { -1, -1, -1 };
    pid_t child = 0;
    bool ok = (open_streams(streams, input ? input : "") || error_errno(err, "cannot run %s", argv[0])) &&
              process_start(argv,
                            (ProcessSetup){ .input = streams[0],
                                            .output = streams[1],
                                            .errors = streams[2],
                                            .environment = environment },
                            &child, err);
    int status = ok ? process_wait(child) : 0;
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS + WTERMSIG(status);
    ok = ok && ((collect(streams[1], &result->output) && collect(streams[2], &result->errors)) ||
                error_errno(err, "cannot read what %s printed", argv[0]));
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    return ok;
}

bool process_run(const char *const *argv, const char *input, ProcessResult *result, Error *err)
{
    return process_run_in(NULL, argv, input, result, err);
}

void process_result_free(ProcessResult *result)
{
    buffer_free(&result->output);
    buffer_free(&result->errors);
}
