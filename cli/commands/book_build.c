#include "book/tools/build.h"
#include "cli/options/book.h"
#include "cli/options/game.h"
#include "cli/options/source.h"
#include "cli/output/output.h"

typedef struct {
    TextList sources;
    const char *out;
    int depth, filter, game;
    bool mix_weights;
    SourceArguments reading;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("SOURCE", Arguments, sources), .required = true,
      .help =
          "a run's folder, a proof that `prove` made, or games or a tree in any format that Tengen reads" },
    { OPTION_BOOK_OUT(Arguments, out) },
    { OPTION_INT("--depth", Arguments, depth, 1, BOOK_MAX_DEPTH), .preset = "16",
      .help = "moves to keep of each game and proof; trees and searches are kept whole" },
    { OPTION_BOOK_FILTER(Arguments, filter) },
    { OPTION_MIX_WEIGHTS(Arguments, mix_weights) },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, reading, SOURCE_OPTIONS) },
    { 0 },
};

_Static_assert(BOOK_DEFAULT_DEPTH == 16, "--depth must start as the study's, to rebuild the study's book");

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    const TextList *sources = &arguments->sources;
    BuildOptions options = { .reading = source_options(&arguments->reading, (GameKind)arguments->game, call),
                             .depth = arguments->depth,
                             .filter = (BookFilter)arguments->filter,
                             .mix_weights = arguments->mix_weights,
                             .progress = call->progress };
    return book_command_save(book_build(sources->items, sources->count, &options, err), arguments->out, call,
                             err);
}

const Command book_build_command = {
    .name = "book build",
    .summary = "compile a book from runs, games and trees",
    .description =
        "Symmetries and transpositions are merged, and imported games are counted apart from self-play. "
        "A job counts once, however many of the sources hold it. From a study's folder this makes the "
        "study's own book. --game is for files that do not say which game they hold.",
    .example = "tengen book build games --out my.book\n"
               "tengen book build study tournament.sgf notes.lib --out all.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
