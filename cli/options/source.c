#include "cli/options/source.h"

const Option SOURCE_OPTIONS[] = {
    { OPTION_FLAG("--strict", SourceArguments, strict), .help = "stop at a bad game instead of skipping it" },
    { OPTION_TEXT("--code-page", SourceArguments, code_page), .value = "NAME",
      .help = "the encoding of a file that declares none or the wrong one, such as GBK, CP932 or CP1251" },
    { OPTION_CHOICE("--input-format", SourceArguments, format, SOURCE_FORMAT_NAMES), .preset = "auto",
      .value = "FORMAT", .help = "the format of the input" },
    { 0 },
};

const char *const LIST_FORMAT_NAMES[] = { "moves", "offsets", "pos", NULL };
const SourceFormat LIST_FORMATS[] = { SOURCE_MOVES, SOURCE_OFFSETS, SOURCE_POS };

static void warn(void *context, const char *message)
{
    const Invocation *call = context;
    progress_note(call->progress, "%s", message);
}

SourceOptions source_options(const SourceArguments *arguments, GameKind game, Invocation *call)
{
    return (SourceOptions){
        .game = game,
        .game_given = invocation_has(call, "--game"),
        .format = (SourceFormat)arguments->format,
        .strict = arguments->strict,
        .code_page = arguments->code_page,
        .warn = warn,
        .warn_context = call,
    };
}

bool sources_read(const TextList *paths, const SourceOptions *options, const SourceVisitor *visitor,
                  Error *err)
{
    SourceCounts counts = { 0 };
    for (size_t i = 0; i < paths->count; i++)
        if (!source_read(paths->items[i], options, visitor, &counts, err))
            return false;
    if (counts.skipped > 0) {
        Error note;
        error_write(&note, "%zu read, %zu skipped; --strict stops at the first", counts.lines,
                    counts.skipped);
        options->warn(options->warn_context, note.message);
    }
    return true;
}
