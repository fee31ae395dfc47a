#include "cli/output/output.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/table.h"

bool output_text(Buffer *text, Error *err)
{
    return output_text_to(NULL, text, err);
}

bool output_text_to(const char *path, Buffer *text, Error *err)
{
    bool ok = path ? file_write_buffer(path, text, err) : buffer_check(text, err);
    if (ok && !path)
        (void)fputs(buffer_text(text), stdout);
    buffer_free(text);
    return ok;
}

bool output_table(Buffer *rows, const char *alignment, Error *err)
{
    table_align(rows, alignment);
    return output_text(rows, err);
}

bool output_json(json_t *result, Error *err)
{
    Buffer text = { 0 };
    json_write(&text, result, JSON_SHORT_REALS);
    buffer_append_char(&text, '\n');
    return output_text(&text, err);
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool output_spares(const char *out, const char *input, Invocation *call, Error *err)
{
    return !out || !input || !is_same_file(out, input) ||
           usage_error(call, err, "writing %s would overwrite the input %s", out, input);
}

bool output_spares_all(const char *out, const TextList *inputs, Invocation *call, Error *err)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (!output_spares(out, inputs->items[i], call, err))
            return false;
    return true;
}
