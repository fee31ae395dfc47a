#include "cli/output/output.h"

#include <sys/stat.h>

#include "base/file.h"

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

bool output_json(json_t *result, Error *err)
{
    char *text = result ? json_dumps(result, JSON_REAL_PRECISION(6)) : NULL;
    json_decref(result);
    if (!text)
        return error_out_of_memory(err);
    puts(text);
    free(text);
    return true;
}

json_t *json_array_with(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_object_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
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
