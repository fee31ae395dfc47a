#include "cli/output/progress_bar.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/format.h"
#include "base/hash.h"
#include "base/machine.h"
#include "cli/args/command.h"

enum { BAR_CELLS = 16, USUAL_COLUMNS = 80 };
static const double TERMINAL_PERIOD = 0.1, LOG_PERIOD = 10, TIME_TO_KNOW_RATE = 0.5;

static void append_bar(Buffer *line, double fraction)
{
    buffer_append_text(line, " [");
    for (int cell = 1; cell <= BAR_CELLS; cell++)
        buffer_append_char(line, cell <= fraction * BAR_CELLS ? '#' : '.');
    buffer_append_char(line, ']');
}

static void append_pace(Buffer *line, const ProgressUpdate *update, double rate)
{
    if (rate >= 100)
        buffer_printf(line, ", %s/s", format_count((uint64_t)rate).text);
    else if (rate >= 0.1)
        buffer_printf(line, ", %.1f/s", rate);
    else if (rate > 0)
        buffer_printf(line, ", %.1f/h", rate * 3600);

    double left = update->seconds_left;
    if (left <= 0 && rate > 0 && update->total > update->done)
        left = (double)(update->total - update->done) / rate;
    if (left > 0)
        buffer_printf(line, ", %s left", format_duration(left).text);
}

static void describe(Buffer *line, const ProgressBar *bar, const ProgressUpdate *update, double now)
{
    buffer_append_text(line, update->task ? update->task : "working");
    if (bar->columns > 0 && update->total > 0)
        append_bar(line, (double)update->done / (double)update->total);
    else
        buffer_append_char(line, ':');

    buffer_printf(line, " %s", format_count(update->done).text);
    if (update->total > 0)
        buffer_printf(line, "/%s", format_count(update->total).text);
    if (update->unit)
        buffer_printf(line, " %s", update->unit);

    double elapsed = now - bar->task_started;
    append_pace(line, update,
                elapsed >= TIME_TO_KNOW_RATE ? (double)(update->done - bar->first_done) / elapsed : 0);
    if (update->detail && *update->detail)
        buffer_printf(line, ", %s", update->detail);
}

/* A line that wrapped could not be redrawn. */
static void fit(Buffer *line, int columns)
{
    size_t size = (size_t)columns - 1;
    while (size > 0 && size < line->size && (line->data[size] & 0xc0) == 0x80)
        size--;
    buffer_truncate(line, size);
}

void progress_bar_show(ProgressBar *bar, const ProgressUpdate *update, double now)
{
    uint64_t task_hash = hash_text(update->task ? update->task : "", 0);
    if (task_hash != bar->task_hash || update->done < bar->first_done) {
        bar->task_hash = task_hash;
        bar->first_done = update->done;
        bar->task_started = now;
    }
    if (bar->quiet || now - bar->last_shown < (bar->columns > 0 ? TERMINAL_PERIOD : LOG_PERIOD))
        return;
    bar->last_shown = now;

    Buffer line = { 0 };
    describe(&line, bar, update, now);
    bar->visible = bar->columns > 0;
    if (bar->visible)
        fit(&line, bar->columns);
    fprintf(bar->stream, bar->visible ? "\r%s\033[K" : "%s\n", buffer_text(&line));
    buffer_free(&line);
}

void progress_bar_erase(ProgressBar *bar)
{
    if (bar->visible)
        fputs("\r\033[K", bar->stream);
    bar->visible = false;
}

void invocation_end_progress(const Invocation *call)
{
    if (call->progress)
        progress_bar_erase(call->progress->context);
}

static int terminal_columns(FILE *stream)
{
    const char *terminal = getenv("TERM");
    if (!isatty(fileno(stream)) || (terminal && strcmp(terminal, "dumb") == 0))
        return 0;
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

static void on_update(void *context, const ProgressUpdate *update)
{
    ProgressBar *bar = context;
    if (bar->visible)
        bar->columns = terminal_columns(bar->stream); /* the window may have been resized */
    progress_bar_show(bar, update, clock_wall());
}

static void on_note(void *context, const char *line)
{
    ProgressBar *bar = context;
    progress_bar_erase(bar);
    fprintf(bar->stream, "%s\n", line);
}

Progress progress_bar_start(ProgressBar *bar, FILE *stream, bool quiet)
{
    *bar = (ProgressBar){
        .stream = stream, .columns = terminal_columns(stream), .quiet = quiet, .last_shown = clock_wall()
    };
    return (Progress){ .update = on_update, .note = on_note, .context = bar };
}
