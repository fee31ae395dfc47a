#include "book/tools/prune.h"
#include "cli/options/book.h"

typedef struct {
    const char *book, *out;
    int depth, filter;
    uint64_t min_games, min_nodes;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book), .required = true, .help = "the book to prune" },
    { OPTION_BOOK_OUT(Arguments, out) },
    { OPTION_INT("--depth", Arguments, depth, 1, BOOK_MAX_DEPTH), .help = "drop all after this many moves" },
    { OPTION_U64("--min-games", Arguments, min_games, 1, BOOK_MAX_GAMES),
      .help = "drop positions with fewer games, unless they were searched or proved" },
    { OPTION_U64("--min-nodes", Arguments, min_nodes, 1, 1e18),
      .help = "a smaller search keeps no position" },
    { OPTION_BOOK_FILTER(Arguments, filter) },
    { 0 },
};

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    PruneOptions options = { arguments->depth, arguments->min_games, arguments->min_nodes,
                             (BookFilter)arguments->filter };
    if (!options.depth && !options.min_games && !options.min_nodes && options.filter == BOOK_KEEP_ALL)
        return usage_error(call, err, "say what to drop, with --depth, --min-games, --min-nodes or --source");
    Book *whole = book_argument_load(arguments->book, err);
    Book *pruned = whole ? book_prune(whole, &options, err) : NULL;
    book_destroy(whole);
    return book_command_save(pruned, arguments->out, call, err);
}

const Command book_prune_command = {
    .name = "book prune",
    .summary = "make a smaller book, by depth, games, search effort or source",
    .description =
        "The positions that stay keep the counts, values and proofs that the whole book gave them, and the "
        "lines that lead to them. With --source, values are worked out again from that source alone.",
    .example = "tengen book prune study/tengen.book --depth 12 --min-games 5 --out small.book\n"
               "tengen book prune all.book --source imported --out human.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
