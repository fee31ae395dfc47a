#include <string.h>
#include <strings.h>

#include "base/escape.h"
#include "base/file.h"
#include "book/tools/build.h"
#include "cli/options/game.h"
#include "cli/options/rule.h"
#include "cli/options/study.h"
#include "cli/output/study.h"
#include "engine/notation/moves.h"

typedef struct {
    const char *rule, *openings;
    int game;
    StudyArguments study;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("--out", Arguments, study.setup.folder), .output = OUTPUT_FOLDER,
      .writes = (const char *const[]){ RUN_BOOK_NAME, REPORT_FILE_NAMES, NULL }, .value = "DIR",
      .required = true, .help = "the folder for the games, the book, the tables and the report" },
    { OPTION_RULE(Arguments, rule) },
    { OPTION_PATH("--openings", Arguments, openings), .value = "all|D4,I7|MOVES|FILE", .preset = "all",
      .help = "what to study" },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, study, STUDY_OPTIONS) },
    { 0 },
};

static bool finish(void *context, const Study *study, const StudyTables *tables, Error *err)
{
    if (!study_publish(tables, study->book, study->setup.folder, context, err))
        return false;
    study_warn_of_shortfall(tables, &study->setup, context);
    return true;
}

static bool is_named_exactly(const MoveList *line)
{
    const Opening *opening = line_opening(line);
    return opening && memcmp(opening->cells, line->cells, OPENING_PLIES) == 0;
}

static void write_command(Buffer *out, const Arguments *arguments, const LineArray *lines)
{
    buffer_append_text(out, "tengen run --out DIR");
    if (arguments->game != GAME_RENJU)
        buffer_printf(out, " --game %s", game_kind_name((GameKind)arguments->game));
    if (strcasecmp(arguments->openings, "all") == 0)
        return;
    bool named = true;
    for (size_t i = 0; i < lines->count; i++)
        named &= is_named_exactly(&lines->items[i]);
    buffer_append_text(out, " --openings ");
    for (size_t i = 0; named && i < lines->count; i++)
        buffer_printf(out, "%s%s", i ? "," : "", line_opening(&lines->items[i])->code);
    if (!named)
        escape_shell(out,
                     lines->count == 1 ? moves_text(lines->items->cells, lines->items->count).text : "FILE");
}

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    GameKind game = (GameKind)arguments->game;
    StudyArguments study = arguments->study;
    StudySetup *setup = &study.setup;
    LineArray lines = { 0 };
    Buffer command = { 0 };
    Path book;
    bool ok = rule_argument(arguments->rule, game, &setup->method.rule, call, err) &&
              study_lines_argument(arguments->openings, game, &setup->method.rule, &lines, call, err) &&
              path_join(&book, setup->folder, RUN_BOOK_NAME, err);
    if (ok) {
        write_command(&command, arguments, &lines);
        setup->kind = "run";
        setup->command = buffer_text(&command);
        setup->book_path = book.text;
        setup->updates_book = true;
        setup->finish = finish;
        ok = study_command(study, &lines, book_create(game, BOOK_DEFAULT_DEPTH, err), call, err);
    }
    buffer_free(&command);
    ARRAY_FREE(&lines);
    return ok;
}

const Command run_command = {
    .name = "run",
    .summary = "study the openings: search and play, then write the book, tables and report",
    .description =
        "Each round sends deep searches, proof attempts and games to the positions whose doubt most "
        "affects the answer. DIR gets the games, tengen.book, openings.csv, fourths.csv, fifths.csv, "
        "rules.csv, report.html and plots/.\n"
        "The study ends at the first of its limits. Given only minimums of games or a repertoire, it ends "
        "when they "
        "are met. Run it again with higher limits to continue.",
    .example = "tengen run --out study\n"
               "tengen run --out taraguchi --rule taraguchi-10 --openings D11,I1 --budget 10m",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
