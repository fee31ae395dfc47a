#include "selfplay/outside/outside.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "tests/support/support.h"

static Error err;
static OutsideSettings settings;
static OutsideEngine *engine;
static Board board;
static SearchResult result;
static const SearchLimits LIMITS = { .nodes = 100 };

static void start_program(const char *path)
{
    (void)snprintf(settings.path, sizeof settings.path, "%s", path);
    engine = outside_create(&settings, &err);
}

static void set_position(const char *moves)
{
    assert_ok(position_parse(moves, GAME_RENJU, &board, &err), err);
}

static void start_mock(void)
{
    start_program(test_program("test-programs/mock_engine"));
    assert_ok(engine, err);
    set_position("h8i9j10");
}

static void stop_engine(void)
{
    outside_destroy(engine);
    engine = NULL;
}

static void set_option(const char *name, const char *value)
{
    assert_ok(outside_settings_set_option(&settings, name, value, &err), err);
    outside_reset(engine, &settings);
}

static void expect_move(const char *move)
{
    assert_ok(outside_move(engine, &board, LIMITS, &result, &err) == OUTSIDE_OK, err);
    CellText played = cell_text(result.lines[0].moves[0]);
    cr_assert_str_eq(played.text, move);
}

static void expect_fault_and_recovery(const char *fault, int timeout_ms, OutsideStatus status,
                                      const char *text)
{
    settings.timeout_ms = timeout_ms;
    set_option("fault", fault);
    cr_assert_eq(outside_move(engine, &board, LIMITS, &result, &err), status, "%s", err.message);
    assert_contains(err.message, "mock_engine");
    assert_contains(err.message, text);

    settings.timeout_ms = 0;
    set_option("fault", "none");
    expect_move("a1");
}

TestSuite(outside, .init = start_mock, .fini = stop_engine);

Test(outside, plays_on_from_its_own_move_and_from_any_other_position)
{
    expect_move("a1");
    cr_assert_eq(result.lines[0].score, SCORE_NONE);
    set_position("h8i9j10a1b1");
    expect_move("c1");
    set_position("a1b1c1d1e1");
    expect_move("f1");
}

Test(outside, takes_a_printed_value)
{
    set_option("say", "MESSAGE Speed 334K | Depth 10-9 | Eval -50 | Node 5023 | Time 15ms");
    expect_move("a1");
    cr_assert_eq(result.lines[0].score, -SCORE_SCALE / 4);
    cr_assert_eq(result.nodes, 5023);
}

Test(outside, survives_a_crash)
{
    expect_fault_and_recovery("crash", 0, OUTSIDE_CRASHED, "exited with status 3");
}

Test(outside, survives_a_hang_silent_or_not)
{
    expect_fault_and_recovery("hang", 100, OUTSIDE_HUNG, "gave no answer");
    expect_fault_and_recovery("chatter", 100, OUTSIDE_HUNG, "gave no answer");
}

Test(outside, notices_a_dropped_request)
{
    expect_fault_and_recovery("drop", 0, OUTSIDE_DROPPED, "sat idle");
}

Test(outside, reports_a_refusal)
{
    expect_fault_and_recovery("refuse", 0, OUTSIDE_REFUSED, "ERROR not today");
}

Test(outside, refuses_illegal_moves)
{
    expect_fault_and_recovery("9,5", 0, OUTSIDE_ILLEGAL, "j10");
    expect_fault_and_recovery("15,3", 0, OUTSIDE_ILLEGAL, "'15,3', which is off the board");
    set_position("g8 o1 i8 o3 h7 o5 h9 o7");
    expect_fault_and_recovery("7,7", 0, OUTSIDE_ILLEGAL, "h8");
}

Test(outside, a_block_on_a_forbidden_point_is_no_fault)
{
    set_position("g8 i9 i8 j10 h7 k11 m13 l12 h9 o1");
    cr_assert(board_is_forbidden(&board, CELL_CENTRE));
    set_option("fault", "7,7");
    expect_move("a1");
}

Test(outside, loses_no_command_to_an_engine_that_is_deaf_after_its_move)
{
    set_option("fault", "deaf");
    for (int i = 0; i < 5; i++)
        expect_move("a1");
}

Test(outside, accepts_a_suggestion)
{
    set_option("fault", "suggest");
    expect_move("a1");
}

Test(outside, heeds_the_stop_flag)
{
    atomic_bool stop = true;
    set_option("fault", "hang");
    cr_assert_eq(outside_move(engine, &board, (SearchLimits){ .stop = &stop }, &result, &err),
                 OUTSIDE_STOPPED);
}

/* The mock burns as much again at each START, which must not count. */
static void expect_cpu_of_two_moves(void)
{
    for (int game = 0; game < 2; game++) {
        set_option("burn_ms", "60");
        expect_move("a1");
    }
    cr_assert_geq(outside_cpu_nanoseconds(engine), 120000000);
    cr_assert_lt(outside_cpu_nanoseconds(engine), 180000000);
}

Test(outside, counts_the_cpu_time_of_moves_only)
{
    expect_cpu_of_two_moves();
}

Test(outside, counts_the_cpu_time_behind_a_wrapper_script)
{
    Path mock;
    assert_ok(path_absolute(&mock, settings.path, &err), err);
    const char *wrapper = test_write("it's a $wrapper", test_format("#!/bin/sh\n'%s'\nexit\n", mock.text));
    cr_assert_eq(chmod(wrapper, 0700), 0);
    stop_engine();
    start_program(wrapper);
    assert_ok(engine, err);
    expect_cpu_of_two_moves();
}

Test(outside, analyses_the_permitted_distinct_moves)
{
    set_option("analysis", "blocks");
    set_position("h8");
    CellSet permitted = { 0 };
    const Cell cells[] = { cell_at(14, 14), cell_at(0, 14), cell_at(9, 9), cell_at(7, 8), cell_at(8, 7) };
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cell_set_add(&permitted, cells[i]);

    /* The mock lists a1, o1, f6, j6, h7 and so on, each of which is equal to one of ours. */
    SearchLimits limits = { .nodes = 100, .lines = 3, .permitted = &permitted, .distinct = true };
    assert_ok(outside_analyse(engine, &board, limits, &result, &err) == OUTSIDE_OK, err);
    cr_assert_eq(result.line_count, 3);
    const Cell moves[] = { cell_at(0, 14), cell_at(9, 9), cell_at(8, 7) };
    const int scores[] = { SCORE_SCALE, -SCORE_SCALE / 2, -3 * SCORE_SCALE / 2 };
    for (int i = 0; i < 3; i++) {
        cr_assert_eq(result.lines[i].moves[0], moves[i]);
        cr_assert_eq(result.lines[i].score, scores[i]);
    }
    expect_move("a1");
}

Test(outside, varies_only_among_near_moves)
{
    set_option("analysis", "blocks");
    CellSet played = { 0 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        SearchLimits limits = { .nodes = 100, .variety = SCORE_SCALE, .seed = seed };
        assert_ok(outside_move(engine, &board, limits, &result, &err) == OUTSIDE_OK, err);
        cell_set_add(&played, result.lines[0].moves[0]);
    }
    cr_assert_eq(played.words[0], 3, "a1 and b1");
}

static void expect_no_analysis(const char *manner)
{
    set_option("analysis", manner);
    for (int i = 0; i < 2; i++)
        cr_assert_eq(outside_analyse(engine, &board, LIMITS, &result, &err), OUTSIDE_NO_ANALYSIS);
    expect_move("a1");
}

Test(outside, says_when_analysis_is_unknown)
{
    expect_no_analysis("unknown");
}

Test(outside, says_when_analysis_is_ignored)
{
    expect_no_analysis("ignore");
}

Test(outside, refuses_what_is_no_engine)
{
    stop_engine();
    const char *const cases[][2] = { { test_path("absent"), "No such file" },
                                     { test_path(""), "not a file" },
                                     { "no-such-engine-in-path", "not found" },
                                     { "uname", "exited with status 0" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_program(cases[i][0]);
        cr_assert_null(engine);
        assert_contains(err.message, cases[i][0]);
        assert_contains(err.message, cases[i][1]);
    }
}

Test(outside, refuses_an_option_that_the_engine_rejects)
{
    set_option("unwanted", "1");
    stop_engine();
    cr_assert_null(outside_create(&settings, &err));
    assert_contains(err.message, "to the option unwanted=1");
}

Test(outside, an_option_is_one_line)
{
    cr_assert_not(outside_settings_set_option(&settings, "a b", "1", &err));
    cr_assert_not(outside_settings_set_option(&settings, "a", "1\nEND", &err));
    cr_assert_not(outside_settings_set_option(&settings, "a", "", &err));
    set_option("a", "1");
    set_option("A", "2");
    cr_assert_eq(settings.option_count, 1);
}

/* Reading the FIFO ends only when the engine and its child have both gone. */
Test(outside, leaves_no_process_after_kill_9, .timeout = 100)
{
    stop_engine();
    const char *fifo = test_path("witness");
    cr_assert_eq(mkfifo(fifo, 0600), 0);
    assert_ok(outside_settings_set_option(&settings, "witness", fifo, &err), err);
    assert_ok(outside_settings_set_option(&settings, "fault", "hang", &err), err);

    pid_t owner = fork();
    cr_assert_geq(owner, 0);
    if (owner == 0) {
        engine = outside_create(&settings, &err);
        _exit((int)outside_move(engine, &board, LIMITS, &result, &err));
    }
    char line[8];
    int witness = open(fifo, O_RDONLY | O_CLOEXEC);
    cr_assert_eq(read(witness, line, sizeof line), 5);
    cr_assert_eq(kill(owner, SIGKILL), 0);
    cr_assert_eq(waitpid(owner, NULL, 0), owner);
    cr_assert_eq(read(witness, line, sizeof line), 0);
    close(witness);
}
