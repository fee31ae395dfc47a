#include "book/file/file.h"
#include "book/tools/balanced.h"
#include "cli/options/book.h"
#include "cli/options/source.h"
#include "cli/output/output.h"
#include "formats/formats.h"

typedef struct {
    const char *book, *out;
    int count, min_stones, max_stones, format;
    double margin;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book), .help = "the book to pick from; the default book if left out" },
    { OPTION_INT("--count", Arguments, count, 1, 1e9), .preset = "100", .help = "the most openings to give" },
    { OPTION_REAL("--margin", Arguments, margin, 0, 0.5), .preset = "0.1",
      .help = "how far from 0.5 a value may be" },
    { OPTION_INT("--min-stones", Arguments, min_stones, 1, BOARD_POINTS), .preset = "3",
      .help = "the fewest stones" },
    { OPTION_INT("--max-stones", Arguments, max_stones, 1, BOARD_POINTS), .preset = "8",
      .help = "the most stones" },
    { OPTION_LIST_FORMAT(Arguments, format) },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FILE, .value = "FILE",
      .help = "write them here, not to standard output" },
    { 0 },
};

static bool write_openings(const Book *book, const BalancedPositions *found, const Arguments *arguments,
                           Error *err)
{
    Buffer text = { 0 };
    bool ok = true;
    for (size_t i = 0; ok && i < found->count && i < (size_t)arguments->count; i++) {
        MoveList moves;
        book_node_line(book, found->items[i].node, &moves);
        ok = line_write(&text, LIST_FORMATS[arguments->format], &(SourceLine){ .moves = &moves }, err);
    }
    ok = ok && output_text_to(arguments->out, &text, err);
    buffer_free(&text);
    return ok;
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    if (arguments->min_stones > arguments->max_stones)
        return usage_error(call, err, "--min-stones is above --max-stones");
    Path path;
    if (!book_argument_path(arguments->book, &path, err))
        return false;

    Book *book = book_load(path.text, err);
    BalancedLimits limits = { arguments->min_stones, arguments->max_stones, arguments->margin };
    BalancedPositions found = { 0 };
    bool ok =
        book && book_find_balanced(book, limits, &found, err) &&
        (found.count || error_set(err, "%s has no well-founded position of %d to %d stones within %g of even",
                                  path.text, limits.min_plies, limits.max_plies, limits.margin)) &&
        write_openings(book, &found, arguments, err);
    if (ok && found.count < (size_t)arguments->count)
        progress_note(call->progress, "the book has only %zu such openings", found.count);
    ARRAY_FREE(&found);
    book_destroy(book);
    return ok;
}

const Command book_openings_command = {
    .name = "book openings",
    .summary = "pick balanced openings from a book, for testing engines",
    .description =
        "Takes positions that were searched or have 16 distinct self-play games, those surest to be even "
        "first. No two are equal under symmetry or transposition.",
    .example = "tengen book openings study/tengen.book --count 200 --out balanced.txt",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
