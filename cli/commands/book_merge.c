#include "book/tools/merge.h"
#include "cli/options/book.h"

typedef struct {
    TextList books;
    const char *out;
    bool mix_weights;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("BOOK", Arguments, books), .required = true, .help = "the books to join" },
    { OPTION_BOOK_OUT(Arguments, out) },
    { OPTION_MIX_WEIGHTS(Arguments, mix_weights) },
    { 0 },
};

static bool merge_one(Book *book, const Arguments *arguments, size_t index, Error *err)
{
    const char *const *paths = arguments->books.items;
    Book *other = book_argument_load(paths[index], err);
    bool ok = other && (book_merge(book, other, arguments->mix_weights, err) ||
                        error_context(err, "cannot merge %s with %s", paths[index],
                                      index == 1 ? paths[0] : "the books before it"));
    book_destroy(other);
    return ok;
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    Book *book = book_argument_load(arguments->books.items[0], err);
    for (size_t i = 1; book && i < arguments->books.count; i++)
        if (!merge_one(book, arguments, i, err)) {
            book_destroy(book);
            return false;
        }
    if (book && book_manifest(book)->weights_count > 1)
        progress_note(call->progress, "the book pools %zu different weights or engines",
                      book_manifest(book)->weights_count);
    return book_command_save(book, arguments->out, call, err);
}

const Command book_merge_command = {
    .name = "book merge",
    .summary = "join books into one",
    .description =
        "Games add up, the greater search of a position stays, and values are backed up again. Books that "
        "share a job or an imported file are refused: 'tengen book build' on their sources counts each "
        "game once.",
    .example = "tengen book merge first.book second.book --out both.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
