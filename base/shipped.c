#include "base/shipped.h"

#include <string.h>

bool shipped_file_path(const char *name, Path *path)
{
    static const char *const PLACES[] = { "share/tengen", "data" };
    Path program;
    if (!path_of_program(&program, NULL))
        return false;
    int folder_length = (int)(path_name(program.text) - program.text);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        if (path_format(path, NULL, "%.*s../%s/%s", folder_length, program.text, PLACES[i], name) &&
            path_exists(path->text))
            return true;
    return false;
}

bool default_book_path(Path *path, Error *err)
{
    const char *chosen = getenv("TENGEN_BOOK");
    if (chosen && *chosen)
        return path_format(path, err, "%s", chosen);
    return shipped_file_path("tengen.book", path) ||
           error_set(err, "this copy of Tengen has no default book: name a book, or set TENGEN_BOOK to one "
                          "('tengen run --out DIR' makes DIR/tengen.book)");
}

bool name_means_default(const char *name)
{
    return strcmp(name, "default") == 0 && !path_exists(name);
}
