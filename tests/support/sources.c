#include "tests/support/sources.h"

#include "engine/notation/moves.h"
#include "formats/common/outcome.h"

static bool add_line(void *context, const SourceLine *line, Error *err)
{
    Buffer *out = context;
    buffer_printf(out, "%s %s", moves_text(line->moves->cells, line->moves->count).text,
                  outcome_score_text(line->outcome));
    for (int ply = 0; ply <= line->moves->count; ply++) {
        if (line->labels && line->labels[ply])
            buffer_printf(out, " %d[%s]", ply, line->labels[ply]);
        if (line->comments && line->comments[ply])
            buffer_printf(out, " %d{%s}", ply, line->comments[ply]);
    }
    buffer_append_char(out, '\n');
    return buffer_check(out, err);
}

static void add_warning(void *context, const char *message)
{
    buffer_printf(context, "%s\n", message);
}

static SourceText read_text(const char *path, const void *bytes, size_t size, SourceOptions options)
{
    Buffer lines = { 0 };
    Buffer messages = { 0 };
    options.warn = add_warning;
    options.warn_context = &messages;
    SourceVisitor visitor = { .context = &lines, .line = add_line };
    SourceText text = { 0 };
    Error err;
    if (!(path ? source_read(path, &options, &visitor, &text.counts, &err)
               : source_read_bytes("file", bytes, size, &options, &visitor, &text.counts, &err)))
        buffer_printf(&messages, "error: %s", err.message);
    text.lines = test_format("%s", buffer_text(&lines));
    text.messages = test_format("%s", buffer_text(&messages));
    buffer_free(&lines);
    buffer_free(&messages);
    return text;
}

SourceText source_text_of(const void *bytes, size_t size, SourceOptions options)
{
    return read_text(NULL, bytes, size, options);
}

SourceText source_text_of_path(const char *path, SourceOptions options)
{
    return read_text(path, NULL, 0, options);
}

void source_assert_lines(SourceText source, const char *expected, int line)
{
    cr_assert(strcmp(source.lines, expected) == 0 && !strstr(source.messages, "error: "),
              "line %d: expected\n%sbut read\n%s%s", line, expected, source.lines, source.messages);
}
