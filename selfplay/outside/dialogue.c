#include "selfplay/outside/dialogue.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "base/format.h"
#include "base/machine.h"
#include "engine/protocol/words.h"

static const double TICK = 0.05;          /* how often a wait looks at the stop flag and the CPU clock */
static const double FIRST_RETRY = 0.0002; /* of an unanswered ABOUT; it doubles */
enum { WORKING_CPU_NS = 2000000, EXIT_GRACE_MS = 500 };

typedef struct {
    Timeouts timeouts;
    double clock, elapsed;
    double quiet;         /* since the last sign of work */
    int64_t quiet_cpu_ns; /* the CPU time then */
} Wait;

static Wait wait_begin(const Dialogue *dialogue, Timeouts timeouts)
{
    return (Wait){ .timeouts = timeouts, .clock = clock_wall(), .quiet_cpu_ns = dialogue->cpu_ns };
}

/* Keeps printable ASCII only, since the text goes to terminals and into files. */
static void quote(char *copy, const char *line)
{
    size_t length = strnlen(line, DIALOGUE_QUOTE_MAX - 1);
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(line[i] >= ' ' && line[i] <= '~' ? line[i] : '?');
    copy[length] = '\0';
}

static bool is_complaint(const char *line)
{
    return protocol_scan_keyword(&line, "ERROR") || protocol_scan_keyword(&line, "UNKNOWN");
}

static bool is_about(const Dialogue *dialogue, const char *line)
{
    char copy[DIALOGUE_QUOTE_MAX];
    quote(copy, line);
    return strcmp(copy, dialogue->about) == 0;
}

static void count_cpu(Dialogue *dialogue)
{
    dialogue->cpu_ns += engine_process_take_cpu(&dialogue->process);
}

static OutsideStatus abandon(Dialogue *dialogue, OutsideStatus status)
{
    count_cpu(dialogue);
    engine_process_end(&dialogue->process, 0);
    return status;
}

static OutsideStatus give_up_crashed(Dialogue *dialogue, Error *err)
{
    count_cpu(dialogue);
    int status = engine_process_end(&dialogue->process, EXIT_GRACE_MS);
    if (WIFSIGNALED(status))
        error_write(err, "was ended by signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) == 127)
        error_write(err, "was not found, or needs something that was not (exit status 127)");
    else
        error_write(err, "exited with status %d", WEXITSTATUS(status));
    if (err && dialogue->last_line[0])
        error_write(err, "%s after printing '%s'", err->message, dialogue->last_line);
    return OUTSIDE_CRASHED;
}

static OutsideStatus give_up_waiting(Dialogue *dialogue, const Wait *wait, OutsideStatus status, Error *err)
{
    if (dialogue->complaint[0]) {
        error_write(err, "answered '%s'", dialogue->complaint);
        return abandon(dialogue, OUTSIDE_REFUSED);
    }
    error_write(err, status == OUTSIDE_DROPPED ? "sat idle for %s without answering" : "gave no answer in %s",
                format_duration(wait->elapsed).text);
    return abandon(dialogue, status);
}

/* A write that fails leaves the engine with nothing to answer, which the wait then reports. */
static void say(Dialogue *dialogue, const char *text)
{
    engine_process_write(&dialogue->process, text, strlen(text));
}

static void send_commands(Dialogue *dialogue)
{
    dialogue->complaint[0] = '\0';
    say(dialogue, buffer_text(&dialogue->commands));
    buffer_clear(&dialogue->commands);
}

/* Time in which we did not run ourselves, as under Ctrl-Z, is not held against the engine. */
static void wait_advance(Wait *wait)
{
    double now = clock_wall();
    double step = fmin(now - wait->clock, 2 * TICK);
    wait->clock = now;
    wait->elapsed += step;
    wait->quiet += step;
}

/* With OUTSIDE_OK, `*line` is NULL if none came within `seconds`. */
static OutsideStatus hear(Dialogue *dialogue, Wait *wait, double seconds, const char **line, Error *err)
{
    LineStatus status = line_reader_next(&dialogue->process.output, (int64_t)(seconds * 1e9));
    *line = status == LINE_READ ? dialogue->process.output.line : NULL;
    wait_advance(wait);
    if (wait->timeouts.stop && atomic_load(wait->timeouts.stop)) {
        error_write(err, "was interrupted");
        return abandon(dialogue, OUTSIDE_STOPPED);
    }
    if (status == LINE_END_OF_INPUT)
        return give_up_crashed(dialogue, err);

    bool news = *line && !is_about(dialogue, *line);
    if (news)
        quote(dialogue->last_line, *line);
    if (news && is_complaint(*line) && !dialogue->complaint[0])
        quote(dialogue->complaint, *line);
    if (!*line)
        count_cpu(dialogue);
    if (news || dialogue->cpu_ns - wait->quiet_cpu_ns > WORKING_CPU_NS) {
        wait->quiet = 0;
        wait->quiet_cpu_ns = dialogue->cpu_ns;
    }
    if (wait->elapsed > wait->timeouts.whole || wait->quiet > wait->timeouts.dead)
        return give_up_waiting(dialogue, wait, OUTSIDE_HUNG, err);
    return OUTSIDE_OK;
}

OutsideStatus dialogue_await_ready(Dialogue *dialogue, Timeouts timeouts, Error *err)
{
    send_commands(dialogue);
    Wait wait = wait_begin(dialogue, timeouts);
    double retry = FIRST_RETRY;
    double ask_at = 0;
    for (bool ready = !dialogue->about[0]; !ready;) {
        if (wait.elapsed >= ask_at) {
            say(dialogue, "ABOUT\n");
            ask_at = wait.elapsed + retry;
            retry = fmin(2 * retry, 1);
        }
        const char *line = NULL;
        OutsideStatus status = hear(dialogue, &wait, fmin(ask_at - wait.elapsed, TICK), &line, err);
        if (status != OUTSIDE_OK)
            return status;
        ready = line && is_about(dialogue, line);
    }
    count_cpu(dialogue);
    return OUTSIDE_OK;
}

/* An engine with no ABOUT says UNKNOWN, or nothing; a banner before the answer is not the answer. */
static void note_about(Dialogue *dialogue, const char *line)
{
    if (strncmp(line, "name", 4) == 0 && strchr(line, '='))
        quote(dialogue->about, line);
}

OutsideStatus dialogue_await_ok(Dialogue *dialogue, Timeouts timeouts, Error *err)
{
    send_commands(dialogue);
    Wait wait = wait_begin(dialogue, timeouts);
    for (;;) {
        const char *line = NULL;
        OutsideStatus status = hear(dialogue, &wait, TICK, &line, err);
        if (status != OUTSIDE_OK || (line && protocol_scan_keyword(&line, "OK")))
            return status;
        if (line)
            note_about(dialogue, line);
        if (dialogue->complaint[0] && wait.quiet > timeouts.idle)
            return give_up_waiting(dialogue, &wait, OUTSIDE_REFUSED, err);
    }
}

static bool scan_move(const char *line, Cell *move)
{
    return protocol_scan_point(&line, move) && *line == '\0';
}

/* Answers a proposal, and returns whether the line is the engine's move. */
static bool read_search_line(Dialogue *dialogue, const char *line, Printout *printout, Cell *move)
{
    if (protocol_scan_keyword(&line, "SUGGEST") && scan_move(line, move)) {
        buffer_printf(&dialogue->commands, "PLAY %s\n", protocol_point_text(*move).text);
        send_commands(dialogue);
        return false;
    }
    printout_read(printout, line);
    return scan_move(line, move);
}

/* An engine that answers ABOUT and then does nothing is not searching: it has lost the request. */
OutsideStatus dialogue_await_move(Dialogue *dialogue, Timeouts timeouts, Printout *printout, Cell *move,
                                  Error *err)
{
    send_commands(dialogue);
    Wait wait = wait_begin(dialogue, timeouts);
    bool asked = false;
    bool answered = false;
    for (;;) {
        const char *line = NULL;
        OutsideStatus status = hear(dialogue, &wait, TICK, &line, err);
        if (status != OUTSIDE_OK)
            return status;
        if (line && read_search_line(dialogue, line, printout, move))
            return dialogue_await_ready(dialogue, timeouts, err);

        if (wait.quiet < timeouts.idle) {
            asked = answered = false;
        } else if (!asked && dialogue->about[0]) {
            say(dialogue, "ABOUT\n");
            asked = true;
        } else if ((answered || dialogue->complaint[0]) && wait.quiet > 2 * timeouts.idle) {
            return give_up_waiting(dialogue, &wait, OUTSIDE_DROPPED, err);
        } else if (line) {
            answered = true;
        }
    }
}

OutsideStatus dialogue_open(Dialogue *dialogue, const char *program, Timeouts timeouts, Error *err)
{
    dialogue->about[0] = dialogue->last_line[0] = '\0';
    if (!engine_process_start(&dialogue->process, program, err))
        return OUTSIDE_CRASHED;

    buffer_clear(&dialogue->commands);
    buffer_printf(&dialogue->commands, "ABOUT\nSTART %d\n", BOARD_SIZE);
    engine_process_find_clocks(&dialogue->process);
    OutsideStatus status = dialogue_await_ok(dialogue, timeouts, err);
    if (status == OUTSIDE_OK) {
        engine_process_find_clocks(&dialogue->process);
        count_cpu(dialogue);
    }
    return status;
}

void dialogue_close(Dialogue *dialogue)
{
    if (dialogue_is_open(dialogue))
        say(dialogue, "END\n");
    engine_process_end(&dialogue->process, EXIT_GRACE_MS);
}
