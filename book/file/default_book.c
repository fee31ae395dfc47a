#include "book/file/default_book.h"

bool default_book_path(Path *path, Error *err)
{
    static const char *const PLACES[] = { "share/tengen/tengen.book", "data/tengen.book" };
    const char *chosen = getenv("TENGEN_BOOK");
    if (chosen && *chosen)
        return path_format(path, err, "%s", chosen);

    Path program;
    if (!path_of_program(&program, err))
        return false;
    int folder_length = (int)(path_name(program.text) - program.text);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        if (path_format(path, err, "%.*s../%s", folder_length, program.text, PLACES[i]) &&
            path_exists(path->text))
            return true;
    return error_set(err, "this copy of Tengen has no default book: name a book, or set TENGEN_BOOK to one "
                          "('tengen run --out DIR' makes DIR/tengen.book)");
}
