#include <glib.h>

#include "book/review/write.h"
#include "cli/options/book.h"
#include "cli/options/game.h"
#include "cli/options/rule.h"
#include "cli/options/source.h"
#include "cli/options/weights.h"
#include "cli/output/output.h"

typedef struct {
    TextList sources;
    const char *sgf, *book, *rule, *weights;
    uint64_t nodes;
    int threads, game;
    bool json;
    SourceArguments reading;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("SOURCE", Arguments, sources), .required = true,
      .help = "games in any format that Tengen reads, or - for standard input" },
    { OPTION_U64("--nodes", Arguments, nodes, 1, 1e12), .preset = "100k", .help = "for each position" },
    { OPTION_TEXT("--rule", Arguments, rule), .value = "R", .choices = RULE_NAMES,
      .help = "judge the first moves under this opening rule; by default under none" },
    { OPTION_PATH("--book", Arguments, book), .value = "BOOK",
      .help = "the book to compare with, if not the default one" },
    { OPTION_PATH("--sgf", Arguments, sgf), .output = OUTPUT_FILE, .value = "FILE",
      .help = "also write the games here, with the review as comments" },
    { OPTION_INT("--threads", Arguments, threads, 1, SEARCH_MAX_THREADS), .value = "T", .preset = "1",
      .help = "search on this many; on more than one, results vary from run to run" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print an object a game and a line" },
    { OPTION_WEIGHTS(Arguments, weights) },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, reading, SOURCE_OPTIONS) },
    { 0 },
};

typedef struct {
    const Arguments *arguments;
    Invocation *call;
    Reviewer reviewer;
    EngineSetup setup;
    OpeningRule rule;
    size_t games;
    Review review;
    Board board;
    Buffer sgf;
} ReviewCommand;

static bool print(ReviewCommand *command, const SourceLine *line, Error *err)
{
    invocation_end_progress(command->call);
    if (command->arguments->json)
        return output_json(review_json(&command->review, line), err);
    Buffer rows = { 0 };
    buffer_append_text(&rows, command->games++ ? "\n" : "");
    review_write_rows(&rows, &command->review, line);
    return output_table(&rows, "rlrrl", err);
}

static bool take_game(void *context, const SourceLine *line, Error *err)
{
    ReviewCommand *command = context;
    if (line->game != command->setup.weights->game)
        return error_set(err, "%s: this is %s; give --game %s", line->place, game_kind_name(line->game),
                         game_kind_name(line->game));
    board_setup(&command->board, line->game, line->moves->cells, line->moves->count);
    engine_forget(command->reviewer.engine);
    if (!engine_configure(command->reviewer.engine, command->setup, err) ||
        !review_game(&command->review, &command->reviewer, &command->board, err))
        return false;
    if (command->arguments->sgf)
        review_write_sgf(&command->sgf, &command->review, line);
    return print(command, line, err);
}

static bool review_all(ReviewCommand *command, GameKind game, Error *err)
{
    const Arguments *arguments = command->arguments;
    if (arguments->rule && !rule_argument(arguments->rule, game, &command->rule, command->call, err))
        return false;
    command->reviewer.rule = arguments->rule ? &command->rule : NULL;
    SourceOptions options = source_options(&arguments->reading, game, command->call);
    return sources_read(&arguments->sources, &options,
                        &(SourceVisitor){ .context = command, .line = take_game }, err) &&
           (!arguments->sgf || file_write_buffer(arguments->sgf, &command->sgf, err));
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    GameKind game = (GameKind)arguments->game;
    Book *book = NULL;
    bool ok = book_argument_for_game(arguments->book, call, &book, &game, err);
    Weights *weights = ok ? weights_open(arguments->weights, game, err) : NULL;
    g_autofree ReviewCommand *command = g_new0(ReviewCommand, 1);
    command->arguments = arguments;
    command->call = call;
    command->reviewer = (Reviewer){ engine_create(), book, .limits = { .nodes = arguments->nodes },
                                    .progress = call->progress };
    command->setup =
        (EngineSetup){ weights, .table_bytes = MIN(search_table_bytes(4 * arguments->nodes), (size_t)1 << 30),
                       .threads = arguments->threads, .proves = true };
    ok = weights && review_all(command, game, err);
    buffer_free(&command->sgf);
    engine_destroy(command->reviewer.engine);
    weights_destroy(weights);
    book_destroy(book);
    return ok;
}

const Command review_command = {
    .name = "review",
    .summary = "go through games: each move's value, the better move, and what was lost",
    .description = "Values are Black's expected score after the move. It also names the move that left the "
                   "book, and the first one that is proved to lose.",
    .example = "tengen review round3.sgf --rule taraguchi-10 --sgf round3-reviewed.sgf\necho h8h9i9g7j10g10 "
               "| tengen review -",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
