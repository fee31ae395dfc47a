#include "selfplay/outside/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"

static bool open_pipe(int ends[2], Error *err)
{
    return pipe2(ends, O_CLOEXEC) == 0 || error_errno(err, "no pipe");
}

static bool start_keeper(EngineProcess *process, Error *err)
{
    static const char *const KEEPER[] = { "/bin/sh", "-c",
                                          "trap '' HUP INT TERM; read -r line; kill -s KILL 0", NULL };
    int lifeline[2];
    if (!open_pipe(lifeline, err))
        return false;
    ProcessSetup setup = { .input = lifeline[0], .output = -1, .errors = -1, .group = &(pid_t){ 0 } };
    bool ok = process_start(KEEPER, setup, &process->keeper, err);
    close(lifeline[0]);
    process->lifeline = lifeline[1];
    if (!ok)
        close(lifeline[1]);
    return ok;
}

static bool start_engine(EngineProcess *process, const char *program, Error *err)
{
    g_autofree char *path = g_find_program_in_path(program);
    if (!path)
        return error_set(err, "it was not found in PATH");
    int output[2];
    if (!open_pipe(process->input, err) || !open_pipe(output, err))
        return false;
    fcntl(process->input[1], F_SETFL, O_NONBLOCK);
    process->output.fd = output[0];
    g_autofree char *folder = g_path_get_dirname(path);
    ProcessSetup setup = { .input = process->input[0],
                           .output = output[1],
                           .errors = output[1],
                           .folder = folder,
                           .group = &process->keeper };
    bool ok = process_start((const char *const[]){ path, NULL }, setup, &process->engine, err);
    close(output[1]);
    return ok;
}

static bool check_program(const char *program, Error *err)
{
    struct stat file;
    if (!strchr(program, '/'))
        return true;
    if (stat(program, &file) != 0 || access(program, X_OK) != 0)
        return error_set(err, "cannot be run: %s", strerror(errno));
    return S_ISREG(file.st_mode) || error_set(err, "cannot be run: it is not a file");
}

bool engine_process_start(EngineProcess *process, const char *program, Error *err)
{
    if (!check_program(program, err))
        return false;

    *process = (EngineProcess){ .input = { -1, -1 }, .output.fd = -1 };
    if (start_keeper(process, err) && start_engine(process, program, err))
        return true;
    engine_process_end(process, 0);
    return error_context(err, "cannot be started");
}

static bool has_exited(pid_t pid)
{
    siginfo_t child = { 0 };
    return waitid(P_PID, (id_t)pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid != 0;
}

int engine_process_end(EngineProcess *process, int grace_ms)
{
    if (!process->keeper)
        return 0;

    for (int waited = 0; process->engine && waited < grace_ms && !has_exited(process->engine); waited++)
        g_usleep(1000);
    /* Neither is reaped yet, so both numbers are still ours. The engine may have left the group. */
    kill(-process->keeper, SIGKILL);
    if (process->engine)
        kill(process->engine, SIGKILL);
    int status = process->engine ? process_wait(process->engine) : 0;
    process_wait(process->keeper);

    const int descriptors[] = { process->lifeline, process->input[0], process->input[1], process->output.fd };
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    *process = (EngineProcess){ 0 };
    return status;
}

bool engine_process_write(EngineProcess *process, const char *text, size_t length)
{
    return write(process->input[1], text, length) == (ssize_t)length;
}

static void add_clock(EngineProcess *process, pid_t pid)
{
    if (process->clock_count < PROCESS_MAX_CLOCKS &&
        clock_getcpuclockid(pid, &process->clocks[process->clock_count]) == 0)
        process->readings[process->clock_count++] = 0;
}

void engine_process_find_clocks(EngineProcess *process)
{
    process->clock_count = 0;
    add_clock(process, process->engine);

    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && pid != process->engine && pid != process->keeper && getpgid(pid) == process->keeper)
            add_clock(process, pid);
    }
    closedir(processes);
}

int64_t engine_process_take_cpu(EngineProcess *process)
{
    int64_t used = 0;
    for (int i = 0; i < process->clock_count; i++) {
        struct timespec now;
        if (clock_gettime(process->clocks[i], &now) != 0)
            continue;
        int64_t reading = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
        used += reading > process->readings[i] ? reading - process->readings[i] : 0;
        process->readings[i] = reading;
    }
    return used;
}
