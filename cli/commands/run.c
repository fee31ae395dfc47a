#include <string.h>
#include <strings.h>

#include "base/escape.h"
#include "base/file.h"
#include "book/file/file.h"
#include "book/tools/build.h"
#include "cli/options/game.h"
#include "cli/options/rule.h"
#include "cli/options/study.h"
#include "cli/output/study.h"
#include "engine/notation/moves.h"

typedef struct {
    const char *out, *rule, *openings;
    int game;
    StudyArguments study;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("--out", Arguments, out), .value = "DIR", .required = true,
      .help = "the folder for the games, the book, the tables and the report" },
    { OPTION_RULE(Arguments, rule) },
    { OPTION_PATH("--openings", Arguments, openings), .value = "all|D4,I7|MOVES|FILE", .preset = "all",
      .help = "what to study" },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, study, STUDY_OPTIONS) },
    { 0 },
};

typedef struct {
    const Arguments *arguments;
    Invocation *call;
    OpeningRule rule;
    LineArray lines;
} Run;

static bool finish(void *context, Study *study, const CampaignReport *report, Error *err)
{
    (void)report;
    const Run *run = context;
    const char *folder = run->arguments->out;
    StudyTables tables = { 0 };
    Path path;
    bool ok =
        path_join(&path, folder, RUN_BOOK_NAME, err) && book_save(study->book, path.text, err) &&
        study_tables_build(&tables, study->book, &run->rule, run->lines.items, (int)run->lines.count, err) &&
        study_publish(&tables, study->book, folder, run->call, err);
    if (ok)
        study_warn_of_shortfall(&tables, &study->setup.goals, run->call);
    study_tables_free(&tables);
    return ok;
}

static bool is_named_exactly(const MoveList *line)
{
    const Opening *opening = line_opening(line);
    return opening && memcmp(opening->cells, line->cells, OPENING_PLIES) == 0;
}

static void write_command(Buffer *out, const Run *run)
{
    buffer_append_text(out, "tengen run --out DIR");
    if (run->arguments->game != GAME_RENJU)
        buffer_printf(out, " --game %s", game_kind_name((GameKind)run->arguments->game));
    if (strcasecmp(run->arguments->openings, "all") == 0)
        return;
    const MoveList *lines = run->lines.items;
    bool named = true;
    for (size_t i = 0; i < run->lines.count; i++)
        named &= is_named_exactly(&lines[i]);
    buffer_append_text(out, " --openings ");
    for (size_t i = 0; named && i < run->lines.count; i++)
        buffer_printf(out, "%s%s", i ? "," : "", line_opening(&lines[i])->code);
    if (!named)
        escape_shell(out, run->lines.count == 1 ? moves_text(lines->cells, lines->count).text : "FILE");
}

static bool run_study(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    GameKind game = (GameKind)arguments->game;
    Run run = { .arguments = arguments, .call = call };
    Buffer command = { 0 };
    bool ok = rule_argument(arguments->rule, game, &run.rule, call, err) &&
              study_lines_argument(arguments->openings, game, &run.rule, &run.lines, call, err);
    if (ok) {
        write_command(&command, &run);
        StudyRequest request = { "run",
                                 &arguments->study,
                                 &run.rule,
                                 .folder = arguments->out,
                                 .command = buffer_text(&command),
                                 .finish = finish,
                                 .context = &run };
        ok = study_command_for_lines(request, &run.lines, book_create(game, BOOK_DEFAULT_DEPTH, err), call,
                                     err);
    }
    buffer_free(&command);
    ARRAY_FREE(&run.lines);
    return ok;
}

const Command run_command = {
    .name = "run",
    .summary = "study the openings: search and play, then write the book, tables and report",
    .description =
        "Each round sends deep searches, proof attempts and games to the positions whose doubt most "
        "affects the answer. DIR gets the games, tengen.book, openings.csv, fifths.csv, rules.csv, "
        "report.html and plots/.\n"
        "The study ends at the first of its limits. Given only minimums of games or a repertoire, it ends "
        "when they "
        "are met. Run it again with higher limits to continue.",
    .example = "tengen run --out study\n"
               "tengen run --out taraguchi --rule taraguchi-10 --openings D11,I1 --budget 10m",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run_study,
};
