#include "engine/protocol/session.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/machine.h"
#include "base/random.h"
#include "base/text.h"
#include "engine/notation/replay.h"
#include "engine/protocol/words.h"
#include "tests/support/support.h"

/* Black's j10 would be a double three. */
#define FORK_AT_J10 "i10 a1 k10 a3 j9 a5 j11 a7"

static Error err;
static ProtocolSession *session;
static Weights *weights[GAME_KINDS];
static Buffer replies;
static Board board;
static Cell book_cell = CELL_NONE;
static bool book_is_damaged;

static void collect(void *context, const char *line)
{
    buffer_printf(context, "%s\n", line);
}

static const Weights *weights_for(void *context, GameKind game, Error *error)
{
    (void)context;
    if (!weights[game])
        weights[game] = weights_open(NULL, game, error);
    return weights[game];
}

static bool book_move(void *context, const Board *position, uint64_t nodes, Cell *move, Error *error)
{
    (void)context, (void)nodes;
    (void)position;
    *move = book_cell;
    return !book_is_damaged || error_set(error, "damaged");
}

/* Returns the replies to these lines. */
static const char *tell(const char *script)
{
    Buffer text = { 0 };
    buffer_append_text(&text, script);
    buffer_clear(&replies);
    Lines lines = lines_of(&text);
    for (const char *line = lines_next(&lines); line; line = lines_next(&lines))
        protocol_session_read_line(session, line, clock_wall());
    buffer_free(&text);
    return test_format("%s", buffer_text(&replies));
}

static void expect(const char *script, const char *reply)
{
    const char *got = tell(script);
    cr_assert_str_eq(got, reply, "'%s' gave '%s', not '%s'", script, got, reply);
}

static Cell move_after(const char *script)
{
    const char *all = tell(script);
    const char *line = all;
    while (text_starts_with(line, "MESSAGE ") || text_starts_with(line, "INFO "))
        line = strchr(line, '\n') + 1;
    Cell cell = CELL_NONE;
    cr_assert(protocol_scan_point(&line, &cell) && strcmp(line, "\n") == 0, "not one move: %s", all);
    return cell;
}

static const char *list_stones(const char *command)
{
    const char *text = command;
    for (int ply = 0; ply < board.moves.count; ply++)
        if (board.moves.cells[ply] != CELL_PASS)
            text = test_format("%s\n%s,%d", text, protocol_point_text(board.moves.cells[ply]).text,
                               1 + (board.moves.count - ply) % 2);
    return test_format("%s\nDONE", text);
}

static const char *position(const char *command, const char *moves)
{
    assert_ok(position_parse(moves, GAME_FREESTYLE, &board, &err), err);
    return list_stones(command);
}

static void open_session(void)
{
    session = protocol_session_create((ProtocolHost){ .weights = weights_for, .book_move = book_move },
                                      (ProtocolOutput){ .write_line = collect, .context = &replies });
    expect("INFO max_node 300\nSTART 15", "OK\n");
}

static void close_session(void)
{
    protocol_session_destroy(session);
    buffer_free(&replies);
    for (int game = 0; game < GAME_KINDS; game++)
        weights_destroy(weights[game]);
}

TestSuite(session, .init = open_session, .fini = close_session);

Test(session, answers_the_basic_commands_in_any_case)
{
    assert_contains(tell("about"), "name=\"Tengen\", version=\"");
    expect("info nonsense 1\nINFO folder C:\\a b\nINFO evaluate 3,4\n\nyxstop\nyxhashclear", "");
    expect("begin", "7,7\n");
    expect("ReStart\nrectstart 15,15\n  PLAY 9 , 5", "OK\nOK\n9,5\n");
    expect("hello", "UNKNOWN command 'hello'\n");
    cr_assert_not(protocol_session_read_line(session, "end", 0));
}

Test(session, refuses_bad_requests_and_goes_on)
{
    const char *const cases[][2] = {
        { "TURN 15,0", "not a point" },
        { "TURN", "not a point" },
        { "TURN 1,2,3", "not a point" },
        { "TURN 99999999999999999999,1", "not a point" },
        { "PLAY 3,3\nTURN 3,3", "3,3 is already taken" },
        { "TAKEBACK 4,4", "not the newest stone" },
        { "BOARD\n1,1,1\n1,1,2\nDONE", "already taken" },
        { "BOARD\n1,15,1\nDONE", "off the board" },
        { "BOARD\n1,1\nDONE", "not x,y,field" },
        { "YXNBEST 0", "number of lines" },
        { "INFO rule 1\nBEGIN", "rule 1 is not supported" },
        { "INFO rule 8\nBEGIN", "rule 8 is not supported" },
        { "START 20", "15x15 only" },
        { "RECTSTART 15,16", "15x15 only" },
        { "START 20\nBEGIN", "send START 15" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *reply = tell(cases[i][0]);
        assert_contains(reply, "ERROR ");
        assert_contains(reply, cases[i][1]);
        expect("INFO rule 4\nSTART 15\nBEGIN\nRESTART", "OK\n7,7\nOK\n");
    }
}

Test(session, holds_remarks_on_info_until_a_move)
{
    expect("INFO timeout_turn soon", "");
    assert_contains(tell("BEGIN"), "MESSAGE ignored 'INFO timeout_turn soon'");
    const ParamSpec *spec = &SEARCH_PARAM_SPECS[0];
    expect(test_format("RESTART\nINFO %s %d\nBEGIN", spec->name, spec->max), "OK\n7,7\n");
    assert_contains(tell(test_format("INFO %s %d\nBEGIN", spec->name, spec->max + 1)), "ignored");
}

Test(session, shows_forbidden_points_to_black_under_renju)
{
    expect(position("yxboard", FORK_AT_J10), "");
    expect("YXSHOWFORBID", "FORBID 0905.\n");
    expect("INFO rule 0\nYXSHOWFORBID\nINFO rule 4\nYXSHOWFORBID", "FORBID .\nFORBID 0905.\n");
    expect("PLAY 14,14\nYXSHOWFORBID", "14,14\nFORBID .\n");
    expect("TAKEBACK 14,14\nYXSHOWFORBID", "OK\nFORBID 0905.\n");
}

Test(session, knows_its_colour_after_a_pass_and_from_a_sorted_list)
{
    tell(position("YXBOARD", "i10 a1 k10 a3 j9 a5 j11 pass"));
    expect("YXSHOWFORBID", "FORBID 0905.\n");
    tell(position("YXBOARD", "i10 a1 k10 a3 j9 a5 pass a9 j11 a7"));
    expect("YXSHOWFORBID", "FORBID 0905.\n");
    tell("YXBOARD\n0,14,2\n0,12,2\n0,10,2\n0,8,2\n8,5,1\n10,5,1\n9,6,1\n9,4,1\nDONE");
    expect("YXSHOWFORBID", "FORBID 0905.\n");
}

Test(session, an_overline_wins_only_in_freestyle)
{
    const char *request = position("BOARD", "g10 f10 h10 m10 i10 a1 k10 a3 l10 a5");
    cr_assert_neq(move_after(request), cell_at(9, 9));
    tell("INFO rule 0");
    cr_assert_eq(move_after(request), cell_at(9, 9));
}

Test(session, does_not_block_on_a_forbidden_point)
{
    Cell move = move_after(position("BOARD", "g8 i9 i8 j10 h7 k11 m13 l12 h9 o1"));
    cr_assert(cell_on_board(move) && move != CELL_CENTRE);
}

Test(session, plays_legal_moves_on_crowded_boards)
{
    Random random = random_seeded(1);
    for (int round = 0; round < 60; round++) {
        board_init(&board, GAME_RENJU);
        for (int tries = random_int(&random, 1500); tries > 0; tries--) {
            Cell cell = cell_at(random_int(&random, BOARD_SIZE), random_int(&random, BOARD_SIZE));
            if (board_legality(&board, cell) == MOVE_LEGAL && board.stone_count < 215 &&
                board_threat(&board, board_turn(&board), cell) != THREAT_FIVE)
                board_play(&board, cell);
        }
        Cell move = move_after(list_stones("BOARD"));
        cr_assert(cell_on_board(move) && board_stone(&board, move) == EMPTY);
        for (Cell cell = 0; board_legality(&board, move) != MOVE_LEGAL && cell < CELL_PASS; cell++)
            cr_assert_neq(board_legality(&board, cell), MOVE_LEGAL);
    }
}

Test(session, plays_a_forbidden_point_only_when_no_other_is_left)
{
    const char *stones = position("BOARD", FORK_AT_J10);
    const char *request = test_format("%.*s", (int)(strlen(stones) - strlen("DONE")), stones);
    CELL_SET_FOR_EACH (cell, board_empty_cells(&board))
        if (cell != cell_at(9, 9))
            request = test_format("%s%s,3\n", request, protocol_point_text(cell).text);
    cr_assert_eq(move_after(test_format("%sDONE", request)), cell_at(9, 9));
    assert_contains(buffer_text(&replies), "no legal point");
}

Test(session, keeps_off_dead_and_blocked_points)
{
    cr_assert_neq(move_after("BOARD\n7,7,3\nDONE"), CELL_CENTRE);
    const char *request = position("BOARD", "f10 e10 g10 a1 h10 a3 i10 a5");
    tell("YXBLOCK\n9,5\nDONE");
    cr_assert_neq(move_after(request), cell_at(9, 9));
    tell("YXBLOCKUNDO\n9,5\nDONE");
    cr_assert_eq(move_after(request), cell_at(9, 9));
}

Test(session, analyses_several_lines_and_prints_info_only_if_asked)
{
    const char *request = test_format("%s\nYXNBEST 3", position("YXBOARD", "h8i9j10"));
    const char *plain = tell(test_format("INFO max_node 3000\n%s", request));
    assert_contains(plain, "MESSAGE (3) ");
    cr_assert_null(strstr(plain, "INFO"));

    Cell move = move_after(test_format("INFO show_detail 3\n%s", request));
    assert_contains(buffer_text(&replies), "INFO PV 2\nINFO NUMPV 3\n");
    assert_contains(buffer_text(&replies), test_format("REALTIME BEST %s\n", protocol_point_text(move).text));
    expect(test_format("TAKEBACK %s", protocol_point_text(move).text), "OK\n");
}

Test(session, repeats_a_search_after_clearing_the_table)
{
    const char *request = test_format("YXHASHCLEAR\n%s", position("BOARD", "h8i9j10"));
    Cell move = move_after(request);
    const char *line = test_format("%s", strstr(buffer_text(&replies), " pv "));
    cr_assert_eq(move_after(request), move);
    assert_contains(buffer_text(&replies), line);
}

Test(session, shows_a_whole_line_wherever_the_limit_falls)
{
    for (int nodes = 6000; nodes <= 24000; nodes += 2000) {
        tell(test_format("YXHASHCLEAR\nINFO max_node %d\n%s", nodes, position("YXBOARD", "h8i9h6h9i7")));
        const char *line = strstr(tell("YXNBEST 1"), " pv ");
        cr_assert(line);
        cr_assert_geq(strcspn(line, "\n"), strlen(" pv j8 k7 j7"), "%d nodes:%s", nodes, line);
    }
}

Test(session, swallows_the_lines_of_commands_that_it_lacks)
{
    expect("SWAP2BOARD\n7,7\nDONE", "UNKNOWN command 'SWAP2BOARD'\n");
    assert_contains(
        tell("yxshowinfo"),
        test_format("MESSAGE INFO MAX_THREAD_NUM %d\nMESSAGE INFO MAX_HASH_SIZE ", machine_cpu_count()));
    expect("yxquerydatabaseallt\n7,7\ndone\nyxsetdatabase\nbegin\nyxblockpathreset\nrestart",
           "MESSAGE Tengen does not support Yixin's database\nOK\n");
}

Test(session, plays_from_the_book_and_says_so)
{
    book_cell = cell_at(9, 9);
    expect("TURN 7,7", "MESSAGE book move j10\n9,5\n");
    cr_assert_neq(move_after("TURN 0,0"), book_cell, "it is taken");
    tell("YXSHOWINFO");
    expect("RESTART\nTURN 7,7", "OK\nMESSAGE book move f6\n9,5\n");
    book_is_damaged = true;
    move_after("TURN 0,0");
    assert_contains(buffer_text(&replies), "without the book: damaged");
}
