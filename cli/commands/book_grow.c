#include <stdio.h>

#include "base/format.h"
#include "cli/options/book.h"
#include "cli/options/rule.h"
#include "cli/options/study.h"
#include "cli/output/study.h"

typedef struct {
    const char *book, *lines, *rule;
    StudyArguments study;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book), .required = true, .help = "the book to start from" },
    { OPTION_PATH("LINES", Arguments, lines), .required = true,
      .help = "where to grow it: a move list, openings such as D4,I7, all, or a file of lines" },
    { OPTION_PATH("--out", Arguments, study.setup.book_path), .output = OUTPUT_BOOK, .value = "BOOK",
      .required = true, .help = "the grown book; may be the same file" },
    { OPTION_PATH("--work", Arguments, study.setup.folder), .output = OUTPUT_FOLDER, .value = "DIR",
      .help = "keep the games here, so that the same command can resume" },
    { OPTION_TEXT("--rule", Arguments, rule), .value = "R", .choices = RULE_NAMES, .preset = "none",
      .help = "grow what this opening rule needs" },
    { OPTION_MIX_WEIGHTS(Arguments, study.setup.mix_weights) },
    { OPTION_GROUP(Arguments, study, STUDY_OPTIONS) },
    { 0 },
};

static bool finish(void *context, const Study *study, const StudyTables *tables, Error *err)
{
    if (!study_print_table(tables, err))
        return false;
    printf("%s: %s positions, %s of them new\n", study->setup.book_path,
           format_count(book_size(study->book)).text,
           format_count(book_size(study->book) - study->base_size).text);
    study_warn_of_shortfall(tables, &study->setup, context);
    return true;
}

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    StudyArguments study = arguments->study;
    StudySetup *setup = &study.setup;
    study.campaign.folder_option = "--work";
    setup->kind = "book grow";
    setup->command = "tengen book grow BOOK LINES --out BOOK";
    setup->updates_book = call->updates_in_place;
    setup->finish = finish;
    setup->brief_tables = true;
    Path path;
    setup->base = book_argument_path(arguments->book, &path, err) ? book_reader_open(path.text, err) : NULL;
    if (!setup->base)
        return false;
    GameKind game = book_reader_manifest(setup->base)->game;
    LineArray lines = { 0 };
    bool ok = rule_argument(arguments->rule, game, &setup->method.rule, call, err) &&
              study_lines_argument(arguments->lines, game, &setup->method.rule, &lines, call, err) &&
              study_command(study, &lines, NULL, call, err);
    book_reader_close(setup->base);
    ARRAY_FREE(&lines);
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
