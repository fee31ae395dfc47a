#include <stdio.h>

#include "base/file.h"
#include "base/format.h"
#include "base/temporary.h"
#include "book/file/file.h"
#include "cli/options/book.h"
#include "cli/options/rule.h"
#include "cli/options/study.h"
#include "cli/output/study.h"

typedef struct {
    const char *book, *lines, *out, *folder, *rule;
    bool mix_weights;
    StudyArguments study;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book), .required = true, .help = "the book to start from" },
    { OPTION_PATH("LINES", Arguments, lines), .required = true,
      .help = "where to grow it: a move list, openings such as D4,I7, all, or a file of lines" },
    { OPTION_PATH("--out", Arguments, out), .value = "BOOK", .required = true,
      .help = "the grown book; may be the same file" },
    { OPTION_PATH("--work", Arguments, folder), .value = "DIR",
      .help = "keep the games here, so that the same command can resume" },
    { OPTION_TEXT("--rule", Arguments, rule), .value = "R", .choices = RULE_NAMES, .preset = "none",
      .help = "grow what this opening rule needs" },
    { OPTION_MIX_WEIGHTS(Arguments, mix_weights) },
    { OPTION_GROUP(Arguments, study, STUDY_OPTIONS) },
    { 0 },
};

typedef struct {
    const Arguments *arguments;
    Invocation *call;
    OpeningRule rule;
    LineArray lines;
    size_t positions_before;
} Growth;

static bool finish(void *context, Study *study, const CampaignReport *report, Error *err)
{
    (void)report;
    const Growth *growth = context;
    StudyTables tables = { 0 };
    bool ok = book_save(study->book, growth->arguments->out, err) &&
              study_tables_build(&tables, study->book, &growth->rule, growth->lines.items,
                                 (int)growth->lines.count, err) &&
              study_print_table(&tables, err);
    if (ok) {
        printf("%s: %s positions, %s of them new\n", growth->arguments->out,
               format_count(book_size(study->book)).text,
               format_count(book_size(study->book) - growth->positions_before).text);
        study_warn_of_shortfall(&tables, &study->setup.goals, growth->call);
    }
    study_tables_free(&tables);
    return ok;
}

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    StudyArguments study = arguments->study;
    study.campaign.folder_option = "--work";
    Book *book = book_argument_load(arguments->book, err);
    if (!book)
        return false;
    GameKind game = book_manifest(book)->game;
    Growth growth = { arguments, call, .positions_before = book_size(book) };
    StudyRequest request = { "book grow",
                             &study,
                             &growth.rule,
                             .folder = arguments->folder,
                             .mix_weights = arguments->mix_weights,
                             .command = "tengen book grow BOOK LINES --out BOOK",
                             .finish = finish,
                             .context = &growth };
    bool ok = rule_argument(arguments->rule, game, &growth.rule, call, err) &&
              study_lines_argument(arguments->lines, game, &growth.rule, &growth.lines, call, err) &&
              output_file_check(arguments->out, err);
    if (ok)
        ok = study_command_for_lines(request, &growth.lines, book, call, err);
    else
        book_destroy(book);
    ARRAY_FREE(&growth.lines);
    return ok;
}

const Command book_grow_command = {
    .name = "book grow",
    .summary = "add searches, proofs and games to a book, from any line",
    .description =
        "This is the study of tengen run, started from a book. Limits count this command's own work, "
        "and minimums count the games that the book has already too.",
    .example = "tengen book grow study/tengen.book h8h9h6h5 --out deeper.book --budget 5m",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
