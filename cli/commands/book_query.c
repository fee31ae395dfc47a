#include <string.h>

#include "book/file/reader.h"
#include "cli/options/book.h"
#include "cli/output/book_answer.h"
#include "cli/output/output.h"
#include "engine/notation/replay.h"

typedef struct {
    const char *book, *moves;
    int limit;
    bool json;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("BOOK", Arguments, book),
      .help = "a book, or a study's folder; the default book if left out" },
    { OPTION_TEXT("MOVES", Arguments, moves),
      .help = "a move list such as h8i9j10, an opening's code or name, or \"\" for the empty board" },
    { OPTION_INT("--limit", Arguments, limit, 1, BOOK_MAX_MOVES), .preset = "12",
      .help = "moves to show; JSON has them all" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { 0 },
};

typedef struct {
    Board board;
    BookAnswer answer;
} Query;

static bool print_answer(BookReader *reader, const Arguments *arguments, Query *query, Error *err)
{
    const MoveList *moves = &query->board.moves;
    if (!position_parse(arguments->moves, book_reader_manifest(reader)->game, &query->board, err) ||
        !book_reader_query(reader, moves->cells, moves->count, &query->answer, err))
        return false;
    if (arguments->json)
        return output_json(book_answer_json(&query->answer), err);
    return book_answer_print(&query->answer, &query->board, arguments->limit, err);
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    Arguments arguments = *(const Arguments *)untyped;
    if (!arguments.book)
        return usage_error(call, err, "MOVES is missing");
    if (!arguments.moves) {
        if (path_exists(arguments.book) || strstr(arguments.book, ".book"))
            return usage_error(call, err, "MOVES is missing; \"\" is the empty board");
        arguments.moves = arguments.book;
        arguments.book = NULL;
    }
    Path path;
    BookReader *reader =
        book_argument_path(arguments.book, &path, err) ? book_reader_open(path.text, err) : NULL;
    if (!reader)
        return false;
    Query *query = malloc(sizeof *query);
    bool ok = query ? print_answer(reader, &arguments, query, err) : error_out_of_memory(err);
    free(query);
    book_reader_close(reader);
    return ok;
}

const Command book_query_command = {
    .name = "book query",
    .summary = "show a position's value, games and candidate moves",
    .description = "Values are Black's expected score, by minimax with no opening rule. Counts include "
                   "transpositions. A position that is not in the book is no error.",
    .example = "tengen book query study/tengen.book D4\ntengen book query my.book \"h8 i9 j10\" --json",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
