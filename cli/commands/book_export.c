#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/format.h"
#include "book/export/export.h"
#include "book/file/file.h"
#include "book/study/lines.h"
#include "cli/options/book.h"
#include "cli/options/rule.h"
#include "cli/output/output.h"
#include "engine/notation/replay.h"
#include "formats/common/charset.h"

typedef struct {
    const char *book, *out, *code_page, *from, *rule;
    int colour, format, labels, depth, scale;
    uint64_t min_games, max_nodes;
} Arguments;

static const char *const COLOUR_NAMES[] = { "black", "white", NULL };
static const char *const LABEL_NAMES[] = { "percent", "score", NULL };

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book), .required = true,
      .help = "a book, a study's folder, or default" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FILE, .value = "FILE", .required = true,
      .help = "the file to write" },
    { OPTION_CHOICE("--format", Arguments, format, EXPORT_FORMAT_NAMES), .value = "FORMAT",
      .help = "what to write, if not what --out ends in" },
    { OPTION_TEXT("--from", Arguments, from), .value = "MOVES",
      .help = "only what follows these moves or this opening, in their orientation" },
    { OPTION_CHOICE("--colour", Arguments, colour, COLOUR_NAMES), .value = "COLOUR",
      .help = "a repertoire: this side's best moves, and the other's plausible ones" },
    { OPTION_TEXT("--rule", Arguments, rule), .value = "R", .choices = RULE_NAMES,
      .help = "give values, swaps and offers under this opening rule; by default under none" },
    { OPTION_INT("--depth", Arguments, depth, 1, MAX_PLIES), .help = "leave out all after this many moves" },
    { OPTION_U64("--min-games", Arguments, min_games, 0, UINT32_MAX),
      .help = "leave out positions that fewer games reached" },
    { OPTION_U64("--max-nodes", Arguments, max_nodes, 1, 1000000000), .preset = "500k",
      .help = "for lib, sgf and html: tighten those limits until the tree is no larger; for html 1,000 "
              "unless given" },
    { OPTION_CHOICE("--labels", Arguments, labels, LABEL_NAMES), .preset = "percent", .value = "KIND",
      .help = "for lib and sgf: 57%, or v56 as Rapfi imports it" },
    { OPTION_INT("--scale", Arguments, scale, 1, 1000), .preset = "200",
      .help = "Rapfi's score for one unit of log-odds" },
    { OPTION_TEXT("--code-page", Arguments, code_page), .value = "NAME",
      .help = "for lib: write comments in this encoding, such as GBK, and not in UTF-8" },
    { 0 },
};

static bool choose_format(const Arguments *arguments, Invocation *call, ExportFormat *format, Error *err)
{
    *format = (ExportFormat)arguments->format;
    if (invocation_has(call, "--format"))
        return true;
    const char *dot = strrchr(arguments->out, '.');
    for (*format = 0; dot && *format < EXPORT_FORMATS; ++*format)
        if (strcasecmp(dot + 1, EXPORT_FORMAT_NAMES[*format]) == 0)
            return true;
    return usage_error(call, err, "give --format lib, sgf, db, csv or html");
}

static void tell(const Invocation *call, const ExportSettings *settings, const ExportReport *report,
                 const char *path)
{
    if (report->limits.min_games != settings->limits.min_games)
        progress_note(call->progress,
                      "to stay within --max-nodes, kept only positions with %" PRIu64
                      " or more games, a search or a proof",
                      report->limits.min_games);
    if (report->limits.depth != settings->limits.depth)
        progress_note(call->progress, "to stay within --max-nodes, kept only the first %d moves",
                      report->limits.depth);
    progress_note(call->progress, "wrote %s positions to %s", format_count(report->nodes).text, path);
}

static bool choose_part(const Arguments *arguments, GameKind game, ExportSettings *settings,
                        OpeningRule *rule, Invocation *call, Error *err)
{
    Board board;
    if (!position_parse(arguments->from ? arguments->from : "", game, &board, err))
        return error_context(err, "--from");
    settings->from = board.moves;
    settings->is_repertoire = invocation_has(call, "--colour");
    settings->colour = (Colour)arguments->colour;
    if (settings->format == EXPORT_SHEET && !invocation_has(call, "--max-nodes"))
        settings->max_nodes = EXPORT_SHEET_NODES;
    settings->rule = arguments->rule ? rule : NULL;
    return !arguments->rule || (rule_argument(arguments->rule, game, rule, call, err) &&
                                rule_admits_line(rule, &settings->from, err));
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    ExportSettings settings = {
        .limits = { arguments->depth ? arguments->depth : MAX_PLIES, arguments->min_games },
        .max_nodes = arguments->max_nodes,
        .labels = (ExportLabels)arguments->labels,
        .scale = arguments->scale,
        .code_page = arguments->code_page,
    };
    if (!choose_format(arguments, call, &settings.format, err))
        return false;
    if (settings.code_page && settings.format != EXPORT_RENLIB)
        return usage_error(call, err, "--code-page is for lib; the other formats are UTF-8");
    if (settings.code_page && !code_page_check(settings.code_page, err))
        return usage_error(call, err, "%s", err->message);
    Path path;
    if (!book_argument_path(arguments->book, &path, err))
        return false;

    Book *book = book_load(path.text, err);
    ExportReport report;
    OpeningRule rule;
    bool ok = book && choose_part(arguments, book_manifest(book)->game, &settings, &rule, call, err) &&
              book_export(book, &settings, arguments->out, &report, err);
    book_destroy(book);
    if (ok)
        tell(call, &settings, &report, arguments->out);
    return ok;
}

const Command book_export_command = {
    .name = "book export",
    .summary = "write a book for RenLib, an SGF viewer, Rapfi and Yixin-Board, or a spreadsheet",
    .description =
        "Each move is labelled with its player's expected score, or W or L where that is proved. "
        "Comments hold Black's value and the games. lib and sgf are trees, and repeat what follows "
        "a transposition; db and csv hold each position once; html is a sheet of diagrams to print.",
    .example = "tengen book export study/tengen.book --format lib --out tengen.lib --depth 9 --min-games 10\n"
               "tengen book export default --from Zuisei --colour white --rule rif --out zuisei.html",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
