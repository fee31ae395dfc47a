#include "cli/output/book_info.h"
#include "book/file/reader.h"
#include "cli/options/book.h"

typedef struct {
    const char *book;
    bool json;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book),
      .help = "a book, or a study's folder; the default book if left out" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { 0 },
};

static bool run(const void *untyped, Invocation *call, Error *err)
{
    (void)call;
    const Arguments *arguments = untyped;
    Path path;
    BookReader *reader =
        book_argument_path(arguments->book, &path, err) ? book_reader_open(path.text, err) : NULL;
    BookAnswer root;
    bool ok = reader && book_reader_query(reader, NULL, 0, &root, err);
    if (ok && arguments->json)
        ok = book_info_print_json(reader, &root.position, err);
    else if (ok)
        book_info_print(reader, &root.position);
    book_reader_close(reader);
    return ok;
}

const Command book_info_command = {
    .name = "book info",
    .summary = "show a book's size, and the runs, jobs and weights behind it",
    .example = "tengen book info study/tengen.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
