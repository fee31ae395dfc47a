#include "selfplay/outside/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char KEEPER_SCRIPT[] = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";
static const char ENGINE_SCRIPT[] = "case $1 in /*) program=$1 ;; */*) program=$PWD/$1 ;;"
                                    " *) program=$(command -v -- \"$1\") || exit 127 ;; esac;"
                                    " cd -- \"${program%/*}/\" && exec \"$program\"";

/* A `group` of 0 starts a new one. Returns an errno value. */
static int spawn_script(pid_t *pid, const char *script, const char *argument, pid_t group, int in, int out)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, in, STDIN_FILENO);
    if (out >= 0)
        posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO);
    else
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&attributes, group);

    const char *words[] = { "sh", "-c", script, "tengen-engine", argument, NULL };
    int failure = posix_spawn(pid, "/bin/sh", &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static int start_keeper(EngineProcess *process)
{
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC) != 0)
        return errno;
    int failure = spawn_script(&process->keeper, KEEPER_SCRIPT, NULL, 0, lifeline[0], -1);
    close(lifeline[0]);
    if (failure)
        close(lifeline[1]);
    else
        process->lifeline = lifeline[1];
    return failure;
}

static int start_engine(EngineProcess *process, const char *program)
{
    int output[2];
    if (pipe2(process->input, O_CLOEXEC) != 0 || fcntl(process->input[1], F_SETFL, O_NONBLOCK) != 0 ||
        pipe2(output, O_CLOEXEC) != 0)
        return errno;
    process->output.fd = output[0];
    int failure =
        spawn_script(&process->engine, ENGINE_SCRIPT, program, process->keeper, process->input[0], output[1]);
    close(output[1]);
    return failure;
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
    int failure = start_keeper(process);
    if (!failure)
        failure = start_engine(process, program);
    if (!failure)
        return true;
    engine_process_end(process, 0);
    return error_set(err, "cannot be started: %s", strerror(failure));
}

static int reap(pid_t pid)
{
    int status = 0;
    while (pid > 0 && waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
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
        nanosleep(&(struct timespec){ .tv_nsec = 1000000 }, NULL);
    /* Neither is reaped yet, so both numbers are still ours. The engine may have left the group. */
    kill(-process->keeper, SIGKILL);
    if (process->engine)
        kill(process->engine, SIGKILL);
    int status = reap(process->engine);
    reap(process->keeper);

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
