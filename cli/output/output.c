#include "cli/output/output.h"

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
