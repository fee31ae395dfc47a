#include "base/file.h"
#include "cli/options/book.h"
#include "cli/options/rule.h"
#include "cli/options/study.h"
#include "cli/output/study.h"

typedef struct {
    const char *book, *out, *rule, *openings;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book), .required = true, .help = "a book, or a study's folder" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FOLDER,
      .writes = (const char *const[]){ REPORT_FILE_NAMES, NULL }, .value = "DIR", .required = true,
      .help = "the folder for the tables and the report" },
    { OPTION_RULE(Arguments, rule) },
    { OPTION_PATH("--openings", Arguments, openings), .value = "all|D4,I7|MOVES|FILE",
      .help =
          "the rows; if not given, the rule's openings and any other lines that the book's study took up" },
    { 0 },
};

static bool report_book(const Arguments *arguments, const Book *book, Invocation *call, Error *err)
{
    GameKind game = book_manifest(book)->game;
    OpeningRule rule;
    LineArray lines = { 0 };
    StudyTables tables = { 0 };
    bool ok =
        rule_argument(arguments->rule, game, &rule, call, err) &&
        (!arguments->openings || study_lines_argument(arguments->openings, game, &rule, &lines, call, err)) &&
        study_tables_build(&tables, book, &rule, &lines, err) && folder_create(arguments->out, err) &&
        study_publish(&tables, book, arguments->out, call, err);
    study_tables_free(&tables);
    ARRAY_FREE(&lines);
    return ok;
}

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    Book *book = book_argument_load(arguments->book, err);
    bool ok = book && report_book(arguments, book, call, err);
    book_destroy(book);
    return ok;
}

const Command report_command = {
    .name = "report",
    .summary = "write the tables and the report from a book, under any opening rule",
    .description = "DIR gets openings.csv, fourths.csv, fifths.csv, rules.csv, report.html and plots/. A "
                   "value that the book is too thin for is left empty, and its row says why.",
    .example = "tengen report study/tengen.book --out soosyrv --rule soosyrv-8",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
