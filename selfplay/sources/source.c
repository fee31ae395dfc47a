#include "selfplay/sources/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "formats/common/code_page.h"
#include "formats/formats.h"

enum { MAX_FOLDER_DEPTH = 8, MAGIC_BYTES = 8 };

typedef struct {
    const SourceOptions *options;
    const SourceVisitor *visitor;
    SourceCounts counts;
    bool any_read;
    bool stopped; /* the last failure was the visitor's, or came after part of a file was passed on */
} Reading;

static const char *player_name(const JobResult *result, Colour colour)
{
    return result->sides[colour].outside ? "Outside engine" : "Tengen";
}

static bool pass_own_game(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    Sink *sink = context;
    if (result->kind != JOB_GAME)
        return true;
    sink->place = (Place){ .unit = "job", .number = result->job };
    SourceLine line = {
        .game = run->game,
        .moves = &result->game.moves,
        .outcome = result->game.outcome,
        .opening_plies = result->game.start_count,
        .scores = result->game.scores,
        .black = player_name(result, BLACK),
        .white = player_name(result, WHITE),
        .ending = game_end_name(result->game.end),
    };
    return sink_game(sink, &line, false, err);
}

/* From `input`, or if that is NULL from the sink's path. */
static bool read_own(const Reading *reading, Sink *sink, Input *input, Error *err)
{
    ResultVisitor as_lines = { .context = sink, .result = pass_own_game };
    const ResultVisitor *visitor = reading->visitor->results ? reading->visitor->results : &as_lines;
    sink->format = SOURCE_SELFPLAY;
    Bytes file;
    if (input && !input_peek_all(input, &file, err))
        return false;
    bool ok = input ? results_read_bytes(sink->path, file.data, file.size, visitor, err)
                    : results_read(sink->path, visitor, err);
    sink->stopped = !ok; /* its errors name the file */
    return ok;
}

static bool read_stream(const Reading *reading, Sink *sink, FILE *stream, bool on_disk, Error *err)
{
    Input *input = input_open(stream, err);
    Bytes head;
    bool ok = input && input_peek(input, MAGIC_BYTES, &head, err);
    if (ok && sink->format == SOURCE_AUTO && head.size == MAGIC_BYTES &&
        results_is_game_file(head.data, head.size))
        sink->format = SOURCE_SELFPLAY;
    if (ok && sink->format == SOURCE_SELFPLAY)
        ok = read_own(reading, sink, on_disk && !input_is_packed(input) ? NULL : input, err);
    else if (ok)
        ok = format_read(input, sink, err);
    input_close(input);
    return ok;
}

/* A NULL `stream` stands for a run's folder. */
static bool read_one(Reading *reading, const char *name, FILE *stream, bool on_disk, Error *err)
{
    const SourceOptions *options = reading->options;
    if (options->code_page && !code_page_check(options->code_page, err))
        return false;
    Sink *sink = calloc(1, sizeof *sink);
    if (!sink)
        return error_out_of_memory(err);
    sink->path = name;
    sink->format = options->format;
    sink->options = options;
    sink->visitor = (LineVisitor){ reading->visitor->context, reading->visitor->line, reading->visitor->bad };

    bool ok = sink_finish(
        sink, stream ? read_stream(reading, sink, stream, on_disk, err) : read_own(reading, sink, NULL, err),
        err);
    reading->counts.lines += sink->counts.lines;
    reading->counts.skipped += sink->counts.skipped + (!ok && sink->counts.skipped == 0);
    reading->stopped = sink->stopped || sink->counts.lines > 0;
    reading->any_read |= ok;
    free(sink);
    return ok;
}

static bool read_file(Reading *reading, const char *path, Error *err)
{
    FILE *stream = fopen(path, "rb");
    reading->stopped = !stream;
    if (!stream)
        return error_errno(err, "cannot open %s", path);
    bool ok = read_one(reading, path, stream, fseek(stream, 0, SEEK_SET) == 0, err);
    (void)fclose(stream);
    return ok;
}

/* A folder is a collection, where a file that holds nothing to read is one bad game. */
static bool skip_file(const Reading *reading, Error *err)
{
    Error problem = *err;
    if (reading->stopped)
        return false;
    if (reading->visitor->bad)
        return reading->visitor->bad(reading->visitor->context, problem.message, err);
    if (reading->options->strict)
        return false;
    error_write(&problem, "skipped %s", problem.message);
    if (reading->options->warn)
        reading->options->warn(reading->options->warn_context, problem.message);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool read_folder(Reading *reading, const char *folder, int depth, Error *err)
{
    if (results_is_run_folder(folder))
        return read_one(reading, folder, NULL, true, err);
    if (depth > MAX_FOLDER_DEPTH)
        return error_set(err, "%s: folders are nested more than %d deep", folder, MAX_FOLDER_DEPTH);

    StringArray names = { 0 };
    bool ok = folder_list(folder, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        Path path;
        ok = path_join(&path, folder, names.items[i], err) &&
             (path_is_folder(path.text) ? read_folder(reading, path.text, depth + 1, err)
                                        : read_file(reading, path.text, err) || skip_file(reading, err));
    }
    string_array_free(&names);
    return ok;
}

static bool read_path(Reading *reading, const char *path, Error *err)
{
    if (strcmp(path, "-") == 0)
        return read_one(reading, "standard input", stdin, false, err);
    if (!path_is_folder(path))
        return read_file(reading, path, err);
    if (!read_folder(reading, path, 0, err))
        return false;
    return reading->any_read ||
           error_set(err, "%s: it is no run's folder, and no file in it holds games", path);
}

static Reading reading_of(const SourceOptions *options, const SourceVisitor *visitor)
{
    static const SourceOptions DEFAULTS = { 0 };
    return (Reading){ .options = options ? options : &DEFAULTS, .visitor = visitor };
}

static void add_counts(SourceCounts *total, const Reading *reading)
{
    if (total) {
        total->lines += reading->counts.lines;
        total->skipped += reading->counts.skipped;
    }
}

bool source_read(const char *path, const SourceOptions *options, const SourceVisitor *visitor,
                 SourceCounts *counts, Error *err)
{
    Reading reading = reading_of(options, visitor);
    bool ok = read_path(&reading, path, err);
    add_counts(counts, &reading);
    return ok;
}

bool source_read_bytes(const char *name, const void *bytes, size_t size, const SourceOptions *options,
                       const SourceVisitor *visitor, SourceCounts *counts, Error *err)
{
    FILE *stream = fmemopen((void *)(size ? bytes : ""), size, "rb");
    if (!stream)
        return error_errno(err, "cannot read %s", name);
    Reading reading = reading_of(options, visitor);
    bool ok = read_one(&reading, name, stream, false, err);
    add_counts(counts, &reading);
    (void)fclose(stream);
    return ok;
}
