#include "base/format.h"
#include "book/file/file.h"
#include "book/tools/verify.h"
#include "cli/options/book.h"

typedef struct {
    const char *book;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book),
      .help = "a book, or a study's folder; the default book if left out" },
    { 0 },
};

static bool run(const void *untyped, Invocation *call, Error *err)
{
    (void)call;
    const Arguments *arguments = untyped;
    Path path;
    Book *book = book_argument_path(arguments->book, &path, err) ? book_load(path.text, err) : NULL;
    bool ok = book && (book_verify(book, err) || error_context(err, "%s is unsound", path.text));
    if (ok)
        printf("%s: ok, %s positions%s\n", path.text, format_count(book_size(book)).text,
               book_manifest(book)->pruned ? " (it is pruned, so its values cannot be worked out again)"
                                           : "");
    book_destroy(book);
    return ok;
}

const Command book_verify_command = {
    .name = "book verify",
    .summary = "check a whole book",
    .description =
        "Checks every checksum, that every position is reached by legal moves, that the games add up to "
        "those of the sources, and that every value follows from the evidence.",
    .example = "tengen book verify study/tengen.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
