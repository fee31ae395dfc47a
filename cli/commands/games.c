#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/options/game.h"
#include "cli/options/source.h"
#include "cli/output/output.h"
#include "formats/listing.h"

typedef struct {
    TextList sources;
    int format, game;
    const char *out;
    bool scores, comments;
    SourceArguments source;
} Arguments;

static const char *const FORMAT_NAMES[] = {
    "table", "sgf", "psq", "binpack", "moves", "offsets", "pos", NULL
};
static const SourceFormat FORMATS[] = { SOURCE_AUTO,  SOURCE_SGF,     SOURCE_PSQ, SOURCE_BINPACK,
                                        SOURCE_MOVES, SOURCE_OFFSETS, SOURCE_POS };

static const Option OPTIONS[] = {
    { OPTION_PATHS("SOURCE", Arguments, sources), .required = true,
      .help = "a run's folder, a file of games, openings or a tree, a folder of such files, or -" },
    { OPTION_CHOICE("--format", Arguments, format, FORMAT_NAMES), .value = "FORMAT",
      .help = "what to write, if not a table or what --out ends in" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_GAMES, .value = "FILE",
      .help = "write here; for psq, a folder with a file a game" },
    { OPTION_FLAG("--scores", Arguments, scores),
      .help = "add a column with each move's score for its player" },
    { OPTION_FLAG("--comments", Arguments, comments), .help = "add a column for each comment or label" },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, source, SOURCE_OPTIONS) },
    { 0 },
};

static SourceFormat chosen_format(const Arguments *arguments, const Invocation *call)
{
    const char *dot =
        arguments->out && !invocation_has(call, "--format") ? strrchr(arguments->out, '.') : NULL;
    for (int i = 0; dot && FORMAT_NAMES[i]; i++)
        if (strcasecmp(dot + 1, FORMAT_NAMES[i]) == 0)
            return FORMATS[i];
    return FORMATS[arguments->format];
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    SourceOptions options = source_options(&arguments->source, (GameKind)arguments->game, call);
    ListingSettings settings = {
        .format = chosen_format(arguments, call),
        .scores = arguments->scores,
        .comments = arguments->comments,
        .out = arguments->out,
        .stream = stdout,
        .options = &options,
    };
    if ((settings.scores || settings.comments) && settings.format != SOURCE_AUTO)
        return usage_error(call, err, "--scores and --comments are for the table, not for %s",
                           source_format_name(settings.format));
    if (settings.format == SOURCE_BINPACK && !settings.out && isatty(STDOUT_FILENO))
        return usage_error(call, err, "binpack is not text: give --out FILE");

    Listing listing;
    if (!listing_open(&listing, &settings, err))
        return false;
    SourceVisitor visitor = { .context = &listing, .line = listing_add };
    return listing_close(&listing, sources_read(&arguments->sources, &options, &visitor, err), err);
}

const Command games_command = {
    .name = "games",
    .summary = "list games, or convert them to another format",
    .description =
        "Prints one game a line: its moves, a tab, and 1-0, 0-1, 1/2-1/2 or *. For Tengen's own games a "
        "third column says how each ended. A tree gives its lines from root to leaf.\n"
        "Reads move lists, tables, SGF, PSQ, RenjuNet's RIF, binpack, RenLib .lib, Yixin .db and .sav, "
        "plain or in gzip, xz, zstd, bzip2, LZ4, zip or tar, and tells them apart by content.",
    .example = "tengen games study\ntengen games study --format sgf --out games.sgf\n"
               "tengen games guide.lib --comments --code-page GBK",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
