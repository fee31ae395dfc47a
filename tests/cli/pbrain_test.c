#include <stdio.h>

#include "engine/notation/replay.h"
#include "selfplay/outside/outside.h"
#include "selfplay/outside/process.h"
#include "tests/support/books.h"

#define PBRAIN(input, ...)                                                                                   \
    test_run((const char *const[]){ test_program("pbrain-tengen"), __VA_ARGS__ }, input)

/* Without a stop, this search would outlast the test. */
#define ENDLESS_SEARCH "START 15\nINFO timeout_turn 2000000\nINFO show_detail 1\nTURN 7,7\n"

static Error err;
static EngineProcess process;

static void send_text(const char *text)
{
    cr_assert(engine_process_write(&process, text, strlen(text)));
}

/* Returns the next line that starts with one of these characters, or NULL at the end. */
static const char *await_line(const char *starts)
{
    for (;;) {
        LineStatus status = line_reader_next(&process.output, -1);
        if (status == LINE_END_OF_INPUT)
            return NULL;
        if (status == LINE_READ && strchr(starts, process.output.line[0]))
            return process.output.line;
    }
}

static void start_endless_search(void)
{
    assert_ok(engine_process_start(&process, test_program("pbrain-tengen"), &err), err);
    send_text(ENDLESS_SEARCH);
    cr_assert_not_null(await_line("M"));
}

Test(pbrain, reads_every_kind_of_line_end)
{
    TestRun run = test_expect_status(PBRAIN("START 15\r\n\r\nBEGIN \rRESTART\nEND\nABOUT\n", NULL), 0);
    cr_assert_str_eq(run.out, "OK\n7,7\nOK\n");
    cr_assert_str_empty(run.err);
}

Test(pbrain, stops_when_told_and_loses_no_command_meanwhile, .timeout = 100)
{
    start_endless_search();
    send_text("RESTART\nYXSTOP\n");
    cr_assert_not_null(await_line("0123456789"));
    cr_assert_str_eq(await_line("O"), "OK");
    engine_process_end(&process, 0);
}

Test(pbrain, ends_during_a_search, .timeout = 100)
{
    start_endless_search();
    send_text("END\n");
    cr_assert_null(await_line("E"));
    cr_assert_eq(engine_process_end(&process, 60000), 0);
    test_expect_status(PBRAIN(ENDLESS_SEARCH, NULL), 0);
}

Test(pbrain, refuses_wrong_arguments_and_files)
{
    assert_contains(test_expect_status(PBRAIN("", "--help", NULL), 0).out, "Example");
    assert_contains(test_expect_status(PBRAIN("", "--game", "go", NULL), 2).err, "'go'");
    assert_contains(test_expect_status(PBRAIN("", "--book", "absent.book", NULL), 1).err, "absent.book");
    assert_contains(test_expect_status(PBRAIN("", "--weights", "absent.w", NULL), 1).err, "absent.w");
    assert_contains(PBRAIN("START 15\nINFO book absent.book\nBEGIN\nEND\n", NULL).out, "absent.book");
}

/* Both ends of the protocol, against each other. */
Test(pbrain, finds_a_win_as_an_outside_engine)
{
    static Board board;
    OutsideSettings settings = { 0 };
    (void)snprintf(settings.path, sizeof settings.path, "%s", test_program("pbrain-tengen"));
    OutsideEngine *engine = outside_create(&settings, &err);
    assert_ok(engine, err);
    assert_ok(position_parse("f10 e10 g10 a1 h10 a3 i10 a5", GAME_RENJU, &board, &err), err);

    SearchResult result;
    SearchLimits limits = { .nodes = 2000, .lines = 2 };
    assert_ok(outside_analyse(engine, &board, limits, &result, &err) == OUTSIDE_OK, err);
    cr_assert_eq(result.lines[0].moves[0], cell_at(9, 9));
    cr_assert_eq(result.lines[0].score, SCORE_WIN - 1);
    outside_destroy(engine);
}

Test(pbrain, plays_from_a_book_in_any_orientation)
{
    Book *book = books_create();
    books_add_search(book, "h8i9j9", 1000000, "k12=120 g7=-15 g8=-40");
    const char *path = books_save(book, "my book");
    book_destroy(book);

    /* The position upside down, so the move is k4. */
    const char *request = "START 15\nINFO max_node 100\nBOARD\n7,7,2\n8,8,1\n9,8,2\nDONE\nEND\n";
    const char *reply = "OK\nMESSAGE book move k4\n10,11\n";
    cr_assert_str_eq(PBRAIN(request, "--book", path, NULL).out, reply);
    cr_assert_str_eq(PBRAIN(test_format("INFO book %s\n%s", path, request), NULL).out, reply);
    assert_contains(PBRAIN(request, "--book", path, "--game", "freestyle", NULL).out, "it is for renju");
    const char *ample =
        "START 15\nINFO timeout_turn 30000\nINFO max_depth 2\nBOARD\n7,7,2\n8,8,1\n9,8,2\nDONE\nEND\n";
    cr_assert_null(strstr(PBRAIN(ample, "--book", path, NULL).out, "book"), "there is time to know better");
    cr_assert_str_eq(PBRAIN(ample, "--book", path, "--always-book", NULL).out, reply);
    cr_assert_null(
        strstr(PBRAIN(test_format("INFO book none\n%s", request), "--book", path, NULL).out, "book"));
}
