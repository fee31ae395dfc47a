#include "selfplay/sources/source.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "formats/common/charset.h"
#include "formats/formats.h"

enum { MAX_FOLDER_DEPTH = 8, MAGIC_BYTES = 8 };

typedef struct {
    const SourceOptions *options;
    const SourceVisitor *visitor;
    SourceCounts counts;
    bool any_read, in_archive;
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
        .alternatives = result->game.has_alternatives ? result->game.alternatives : NULL,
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

static bool read_input(const Reading *reading, Sink *sink, Input *input, bool on_disk, Error *err)
{
    Bytes head;
    if (!input_peek(input, MAGIC_BYTES, &head, err))
        return false;
    if (sink->format == SOURCE_SELFPLAY || (sink->format == SOURCE_AUTO && head.size == MAGIC_BYTES &&
                                            results_is_game_file(head.data, head.size)))
        return read_own(reading, sink, on_disk && !input_is_packed(input) ? NULL : input, err);
    return format_read(input, sink, err);
}

/* A NULL `input` stands for a run's folder. */
static bool read_one(Reading *reading, const char *name, Input *input, bool on_disk, Error *err)
{
    g_autofree Sink *sink = g_new0(Sink, 1);
    sink->path = name;
    sink->format = reading->options->format;
    sink->options = reading->options;
    sink->visitor = (LineVisitor){ reading->visitor->context, reading->visitor->line, reading->visitor->bad };

    bool ok = input ? read_input(reading, sink, input, on_disk, err) : read_own(reading, sink, NULL, err);
    ok = sink_finish(sink, ok, err);
    reading->counts.lines += sink->counts.lines;
    reading->counts.skipped += sink->counts.skipped + (!ok && sink->counts.skipped == 0);
    reading->stopped = sink->stopped || sink->counts.lines > 0;
    reading->any_read |= ok;
    return ok;
}

/* A folder or an archive is a collection, where a file that holds nothing to read is one bad game. */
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

static bool read_bytes(Reading *reading, const char *name, Bytes bytes, Error *err);

// NOLINTBEGIN(misc-no-recursion): an archive within an archive is not opened
static bool read_archive(Reading *reading, const char *name, Input *input, Error *err)
{
    for (const char *member; (member = input_member(input));) {
        if (g_regex_match_simple("^(\\[Content_Types|_rels/|docProps/|xl/|mimetype$)", member, G_REGEX_RAW,
                                 0))
            return error_set(err, "%s: it is a spreadsheet or a document; save it as CSV or as text", name);
        g_autofree char *path = g_strconcat(name, "/", member, NULL);
        Bytes bytes;
        if (!input_peek_all(input, &bytes, err))
            return error_context(err, "%s", path);
        if (path_name(member)[0] != '.' && !read_bytes(reading, path, bytes, err) && !skip_file(reading, err))
            return false;
        reading->stopped = reading->any_read;
        if (!input_next_member(input, err))
            return error_context(err, "%s", name);
    }
    return reading->any_read || error_set(err, "%s: no file in it holds games", name);
}

static bool read_descriptor(Reading *reading, const char *name, int descriptor, bool on_disk, Error *err)
{
    Input *input = input_open(descriptor, err);
    bool ok = false;
    reading->stopped = false;
    if (input && !input_is_archive(input)) {
        ok = read_one(reading, name, input, on_disk, err);
    } else if (input && !reading->in_archive) {
        reading->in_archive = true;
        ok = read_archive(reading, name, input, err);
        reading->in_archive = false;
    } else {
        reading->counts.skipped++;
        error_write(err, "%s: %s", name,
                    input ? "it is an archive within an archive; unpack it" : err->message);
    }
    input_close(input);
    return ok;
}

static bool read_bytes(Reading *reading, const char *name, Bytes bytes, Error *err)
{
    int descriptor = memfd_create("source", MFD_CLOEXEC);
    reading->stopped = true;
    bool ok = (pwrite(descriptor, bytes.data, bytes.size, 0) == (ssize_t)bytes.size ||
               error_errno(err, "cannot hold %s in memory", name)) &&
              read_descriptor(reading, name, descriptor, false, err);
    close(descriptor);
    return ok;
}
// NOLINTEND(misc-no-recursion)

static bool read_file(Reading *reading, const char *path, Error *err)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    reading->stopped = true;
    if (descriptor < 0)
        return error_errno(err, "cannot open %s", path);
    bool ok = read_descriptor(reading, path, descriptor, lseek(descriptor, 0, SEEK_SET) == 0, err);
    close(descriptor);
    return ok;
}

/* A pipe that nobody writes to would never end. */
static bool read_listed_file(Reading *reading, const char *path, Error *err)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode))
        return read_file(reading, path, err);
    reading->stopped = false;
    reading->counts.skipped++;
    return error_set(err, "%s: it is a pipe or a device, and not a file", path);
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
             (path_is_folder(path.text)
                  ? read_folder(reading, path.text, depth + 1, err)
                  : read_listed_file(reading, path.text, err) || skip_file(reading, err));
    }
    string_array_free(&names);
    return ok;
}

static bool read_path(Reading *reading, const char *path, Error *err)
{
    if (strcmp(path, "-") == 0)
        return read_descriptor(reading, "standard input", STDIN_FILENO, false, err);
    if (!path_is_folder(path))
        return read_file(reading, path, err);
    if (!read_folder(reading, path, 0, err))
        return false;
    return reading->any_read ||
           error_set(err, "%s: it is no run's folder, and no file in it holds games", path);
}

/* From `bytes`, unless that is NULL. */
static bool read_source(const char *path, const Bytes *bytes, const SourceOptions *options,
                        const SourceVisitor *visitor, SourceCounts *counts, Error *err)
{
    Reading reading = { .options = options ? options : &(SourceOptions){ 0 }, .visitor = visitor };
    bool ok = (!reading.options->code_page || code_page_check(reading.options->code_page, err)) &&
              (bytes ? read_bytes(&reading, path, *bytes, err) : read_path(&reading, path, err));
    if (counts) {
        counts->lines += reading.counts.lines;
        counts->skipped += reading.counts.skipped;
    }
    return ok;
}

bool source_read(const char *path, const SourceOptions *options, const SourceVisitor *visitor,
                 SourceCounts *counts, Error *err)
{
    return read_source(path, NULL, options, visitor, counts, err);
}

bool source_read_bytes(const char *name, const void *bytes, size_t size, const SourceOptions *options,
                       const SourceVisitor *visitor, SourceCounts *counts, Error *err)
{
    return read_source(name, &(Bytes){ size ? bytes : "", size }, options, visitor, counts, err);
}
