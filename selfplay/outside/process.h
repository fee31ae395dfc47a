/* An engine's process, with whatever it starts, as one group that cannot outlive us.
 *
 * The group's first member is a keeper: a shell that waits on a pipe which only we hold, and kills
 * the group when that closes. Ctrl-C does not reach the group, so it never looks like a crash. */
#ifndef TENGEN_SELFPLAY_OUTSIDE_PROCESS_H
#define TENGEN_SELFPLAY_OUTSIDE_PROCESS_H

#include <sys/types.h>
#include <time.h>

#include "base/error.h"
#include "engine/protocol/line_reader.h"

enum { PROCESS_MAX_CLOCKS = 32 };

/* All zeros when nothing runs. */
typedef struct {
    pid_t keeper, engine;
    int lifeline;
    int input[2]; /* we keep the reading end too, so that writing never raises SIGPIPE */
    LineReader output;
    int clock_count;
    clockid_t clocks[PROCESS_MAX_CLOCKS];
    int64_t readings[PROCESS_MAX_CLOCKS];
} EngineProcess;

/* Runs the program in its own folder, where engines look for their data. */
bool engine_process_start(EngineProcess *process, const char *program, Error *err);

/* Gives the engine `grace_ms` to exit, then kills the group. Returns the engine's wait status. */
int engine_process_end(EngineProcess *process, int grace_ms);

/* Never blocks. False if the engine has left a whole pipe of input unread. */
bool engine_process_write(EngineProcess *process, const char *text, size_t length);

/* Looks for the group's members, so that an engine behind a wrapper script is timed too. */
void engine_process_find_clocks(EngineProcess *process);

/* The CPU time that the members found have used since the last call, in nanoseconds. */
int64_t engine_process_take_cpu(EngineProcess *process);

#endif
