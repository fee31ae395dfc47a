#include "formats/common/sink.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "engine/notation/replay.h"

static void describe_place(const Sink *sink, Error *text)
{
    char line[32] = "";
    if (sink->place.line)
        (void)snprintf(line, sizeof line, ":%zu", sink->place.line);
    if (sink->place.unit)
        error_write(text, "%s%s: %s %" PRIu64, sink->path, line, sink->place.unit, sink->place.number);
    else
        error_write(text, "%s%s", sink->path, line);
}

static void warn(const Sink *sink, const char *message)
{
    if (sink->options->warn)
        sink->options->warn(sink->options->warn_context, message);
}

static void warn_of_skipped(const Sink *sink, Error *problem)
{
    if (!problem->message[0])
        return;
    error_write(problem, "skipped %s", problem->message);
    warn(sink, problem->message);
    problem->message[0] = '\0';
}

bool sink_bad(Sink *sink, const char *cause, Error *err)
{
    Error problem;
    describe_place(sink, &problem);
    error_write(&problem, "%s: %s", problem.message, cause);
    sink->counts.skipped++;

    if (sink->visitor.bad) {
        sink->stopped = !sink->visitor.bad(sink->visitor.context, problem.message, err);
    } else if (source_is_strict(sink->options, sink->format)) {
        error_write(err, "%s", problem.message);
        sink->stopped = true;
    } else if (sink->counts.skipped + sink->counts.lines == 1) {
        sink->first_bad = problem;
    } else {
        warn_of_skipped(sink, &sink->first_bad);
        warn_of_skipped(sink, &problem);
    }
    return !sink->stopped;
}

bool sink_board(Sink *sink, const SourceLine *line, Error *err)
{
    Outcome seen = board_outcome(&sink->board);
    if (seen != OUTCOME_UNFINISHED && line->outcome != OUTCOME_UNFINISHED && line->outcome != seen) {
        Error cause;
        error_write(&cause, "its result contradicts its last move: %s", replay_ending(&sink->board));
        return sink_bad(sink, cause.message, err);
    }
    warn_of_skipped(sink, &sink->first_bad);
    sink->counts.lines++;

    Error place;
    describe_place(sink, &place);
    SourceLine whole = *line;
    whole.path = sink->path;
    whole.place = place.message;
    whole.format = sink->format;
    whole.moves = &sink->board.moves;
    sink->stopped = !sink->visitor.line(sink->visitor.context, &whole, err);
    return !sink->stopped;
}

bool sink_game(Sink *sink, SourceLine *line, bool judge, Error *err)
{
    Error cause;
    const MoveList *moves = line->moves;
    if (!(sink->options->puzzles
              ? replay_puzzle(&sink->board, line->game, moves, NULL, &cause)
              : replay_moves(&sink->board, line->game, moves->cells, moves->count, &cause)))
        return sink_bad(sink, cause.message, err);
    if (judge && line->outcome == OUTCOME_UNFINISHED)
        line->outcome = board_outcome(&sink->board);
    return sink_board(sink, line, err);
}

void sink_note(const Sink *sink, const char *format, ...)
{
    Error note;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    error_write_context(&note, "%s", sink->path);
    warn(sink, note.message);
}

bool sink_finish(Sink *sink, bool read, Error *err)
{
    if (!read) {
        warn_of_skipped(sink, &sink->first_bad);
        Error place;
        describe_place(sink, &place);
        return !sink->stopped && error_context(err, "%s", place.message);
    }
    if (sink->counts.lines > 0 || sink->visitor.bad)
        return true;
    if (sink->counts.skipped > 1)
        return error_set(err, "%s: none of its %zu games or lines can be read", sink->path,
                         sink->counts.skipped);
    if (sink->counts.skipped == 1)
        return error_set(err, "%s", sink->first_bad.message);
    return sink->format == SOURCE_SELFPLAY || error_set(err, "%s: it holds no games or lines", sink->path);
}

bool board_size_check(int width, int height, Error *err)
{
    if (width == BOARD_SIZE && height == BOARD_SIZE)
        return true;
    return error_set(err, "its board is %dx%d, and Tengen plays on 15x15 only", width, height);
}
