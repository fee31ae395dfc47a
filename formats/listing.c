#include "formats/listing.h"

#include <string.h>
#include <strings.h>

#include "engine/eval/score.h"
#include "engine/notation/moves.h"
#include "formats/common/outcome.h"
#include "formats/formats.h"

static bool open_folder(const char *path, Error *err)
{
    StringArray names = { 0 };
    bool ok = folder_create(path, err) && folder_list(path, &names, err) &&
              (names.count == 0 || error_set(err, "%s is not empty; name a new folder for the games", path));
    string_array_free(&names);
    return ok;
}

bool listing_open(Listing *listing, const ListingSettings *settings, Error *err)
{
    *listing = (Listing){ .settings = *settings };
    if (!settings->out)
        return true;
    const char *extension = strrchr(settings->out, '.');
    listing->file_per_game =
        settings->format == SOURCE_PSQ && !(extension && strcasecmp(extension, ".psq") == 0);
    if (listing->file_per_game)
        return open_folder(settings->out, err);
    if (!output_file_open(&listing->file, settings->out, err))
        return false;
    listing->settings.stream = listing->file.stream;
    return true;
}

static void append_scores(Buffer *out, const SourceLine *line)
{
    for (int i = 0; line->scores && i < line->moves->count; i++) {
        if (i > 0)
            buffer_append_char(out, ' ');
        if (line->scores[i] == SCORE_NONE)
            buffer_append_char(out, '.');
        else
            buffer_printf(out, "%d", line->scores[i]);
    }
}

static void append_on_one_line(Buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_append(out, (uint8_t)*text < ' ' ? " " : text, 1);
}

static void append_comments(Buffer *out, const SourceLine *line)
{
    for (int ply = 0; ply <= line->moves->count; ply++) {
        const char *label = line->labels ? line->labels[ply] : NULL;
        const char *comment = line->comments ? line->comments[ply] : NULL;
        if (!label && !comment)
            continue;
        buffer_printf(out, "\t%d:", ply);
        if (label)
            buffer_printf(out, " [%s]", label);
        if (comment) {
            buffer_append_char(out, ' ');
            append_on_one_line(out, comment);
        }
    }
}

static void append_row(Buffer *out, const ListingSettings *settings, const SourceLine *line)
{
    const MoveList *moves = line->moves;
    buffer_append_text(out, moves->count > 0 ? moves_text(moves->cells, moves->count).text : "\"\"");
    buffer_append_char(out, '\t');
    buffer_append_text(out, outcome_score_text(line->outcome));
    if (line->ending || settings->scores || settings->comments) {
        buffer_append_char(out, '\t');
        buffer_append_text(out, line->ending ? line->ending : "imported");
    }
    if (settings->scores) {
        buffer_append_char(out, '\t');
        append_scores(out, line);
    }
    if (settings->comments)
        append_comments(out, line);
    buffer_append_char(out, '\n');
}

static bool leave_out(Listing *listing, const SourceLine *line, Error *err)
{
    error_write_context(err, "%s", line->place);
    if (listing->left_out++ == 0)
        listing->first_left_out = *err;
    return !listing->settings.options->strict;
}

bool listing_add(void *context, const SourceLine *line, Error *err)
{
    Listing *listing = context;
    const ListingSettings *settings = &listing->settings;
    Buffer *text = &listing->text;
    buffer_clear(text);
    if (settings->format == SOURCE_AUTO)
        append_row(text, settings, line);
    else if (!line_write(text, settings->format, line, err))
        return leave_out(listing, line, err);
    listing->written++;

    if (listing->file_per_game) {
        Path path;
        return path_format(&path, err, "%s/game-%06zu.psq", settings->out, listing->written) &&
               file_write_buffer(path.text, text, err);
    }
    return buffer_check(text, err) &&
           (fwrite(text->data, 1, text->size, settings->stream) == text->size ||
            error_errno(err, "cannot write %s", settings->out ? settings->out : "the output"));
}

static bool report_left_out(const Listing *listing, Error *err)
{
    if (listing->left_out == 0)
        return true;
    Error note;
    error_write(&note, "%zu written, %zu left out, such as %s", listing->written, listing->left_out,
                listing->first_left_out.message);
    if (listing->written == 0)
        return error_set(err, "%s", note.message);
    const SourceOptions *options = listing->settings.options;
    if (options->warn)
        options->warn(options->warn_context, note.message);
    return true;
}

bool listing_close(Listing *listing, bool complete, Error *err)
{
    buffer_free(&listing->text);
    complete = complete && report_left_out(listing, err);
    if (!listing->settings.out || listing->file_per_game)
        return complete;
    if (complete)
        return output_file_commit(&listing->file, err);
    output_file_abandon(&listing->file);
    return false;
}
