#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/formats.h"
#include "tests/fuzz/targets.h"

static void require_utf8(const char *text)
{
    if (text && !text_is_utf8(text, strlen(text)))
        abort();
}

static bool check_line(void *context, const SourceLine *line, Error *err)
{
    if (line->shared_plies > line->moves->count || line->opening_plies > line->moves->count)
        abort();
    for (int ply = 0; ply <= line->moves->count; ply++) {
        require_utf8(line->comments ? line->comments[ply] : NULL);
        require_utf8(line->labels ? line->labels[ply] : NULL);
    }
    Buffer *out = context;
    buffer_clear(out);
    line_write(out, SOURCE_SGF, line, err);
    require_utf8(buffer_text(out));
    line_write(out, SOURCE_PSQ, line, err);
    line_write(out, SOURCE_BINPACK, line, err);
    return true;
}

void fuzz_source(const Buffer *input, SourceFormat format)
{
    Buffer out = { 0 };
    Error err;
    SourceOptions options = { .format = format, .puzzles = input->size % 4 == 0 };
    SourceVisitor visitor = { .context = &out, .line = check_line };
    source_read_bytes("input", input->data, input->size, &options, &visitor, NULL, &err);
    buffer_free(&out);
}
