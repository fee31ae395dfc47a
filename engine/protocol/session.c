#include "engine/protocol/session.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/buffer.h"
#include "base/machine.h"
#include "base/version.h"
#include "engine/protocol/brain.h"
#include "engine/protocol/legal_points.h"
#include "engine/protocol/stones.h"
#include "engine/protocol/words.h"

enum { RULE_FREESTYLE = 0, RULE_EXACT_FIVE = 1, RULE_YIXIN_RENJU = 2 };

/* What the lines after a command are. */
typedef enum {
    EXPECT_COMMAND,
    EXPECT_STONES,
    EXPECT_STONES_THEN_MOVE,
    EXPECT_BLOCKS,
    EXPECT_UNBLOCKS,
    EXPECT_IGNORED_POINTS,
    EXPECT_IGNORED_PATH,
} Expectation;

struct Session {
    ProtocolOutput output;
    Brain brain;
    Board board;
    CellSet dead;
    int64_t rule;
    bool started;
    bool under_yixin_board;
    double received, answered;
    Expectation expectation;
    StoneList stones;
    Error list_error; /* the first in the list being read, or empty */
    Error complaint;  /* about an INFO line, held for the next move request, or empty */
};

#define SAY(session, ...) protocol_say(&(session)->output, __VA_ARGS__)

Session *session_create(ProtocolHost host, ProtocolOutput output)
{
    Session *session = aligned_alloc(_Alignof(Session), sizeof *session);
    if (!session)
        return NULL;
    memset(session, 0, sizeof *session);
    session->output = output;
    session->brain.host = host;
    session->brain.allowance = allowance_unset();
    board_init(&session->board, host.game);
    return session;
}

void session_destroy(Session *session)
{
    if (session)
        brain_release(&session->brain);
    free(session);
}

/* Some managers add 1, for exactly five, to Renju's 4. */
static bool rule_is_renju(int64_t rule)
{
    return rule == RULE_YIXIN_RENJU || (rule & ~RULE_EXACT_FIVE) == PROTOCOL_RULE_RENJU;
}

static bool check_ready(const Session *session, Error *err)
{
    if (!session->started)
        return error_set(err, "there is no board yet: send START %d", BOARD_SIZE);
    if (session->rule != RULE_FREESTYLE && !rule_is_renju(session->rule))
        return error_set(err, "rule %lld is not supported: Tengen plays Renju (4 or 2) and freestyle (0)",
                         (long long)session->rule);
    if (session->board.moves.count >= MAX_PLIES - 1 || session->board.stone_count == BOARD_POINTS)
        return error_set(err, "the board is full");
    return true;
}

static void play_and_say(Session *session, Cell move)
{
    board_play(&session->board, move);
    SAY(session, "%s", protocol_point_text(move).text);
}

static bool make_move(Session *session, int lines, Error *err)
{
    if (session->complaint.message[0])
        SAY(session, "MESSAGE %s", session->complaint.message);
    session->complaint.message[0] = '\0';

    Commentary commentary = { .output = &session->output,
                              .started = fmax(session->received, session->answered),
                              .detail = session->brain.allowance.show_detail,
                              .transposed = session->under_yixin_board };
    Cell move = CELL_NONE;
    if (!check_ready(session, err) ||
        !brain_choose(&session->brain, &session->board, session->dead, lines, &commentary, &move, err))
        return false;
    play_and_say(session, move);
    session->answered = clock_wall();
    allowance_spend(&session->brain.allowance,
                    (int64_t)ceil((session->answered - commentary.started) * 1000));
    return true;
}

static bool read_point(const char *text, Cell *cell, Error *err)
{
    const char *rest = text;
    if (!protocol_scan_point(&rest, cell) || *rest || *cell == CELL_NONE)
        return error_set(err, "'%.40s' is not a point from 0,0 to %d,%d", text, BOARD_SIZE - 1,
                         BOARD_SIZE - 1);
    return true;
}

static bool read_empty_point(const Session *session, const char *text, Cell *cell, Error *err)
{
    if (!check_ready(session, err) || !read_point(text, cell, err))
        return false;
    if (*cell != CELL_PASS && board_stone(&session->board, *cell) != EMPTY)
        return error_set(err, "%s is already taken", protocol_point_text(*cell).text);
    return true;
}

static bool begin_game(Session *session)
{
    board_init(&session->board, session->board.game);
    session->started = true;
    session->dead = (CellSet){ 0 };
    session->brain.remembers = false;
    allowance_start_game(&session->brain.allowance);
    SAY(session, "OK");
    return true;
}

/* Also RECTSTART, with two sizes. */
static bool obey_start(Session *session, const char *text, Error *err)
{
    int64_t width = 0;
    bool read = protocol_scan_integer(&text, &width);
    int64_t height = width;
    read = read && (!protocol_scan_comma(&text) || protocol_scan_integer(&text, &height));
    session->started = read && !*text && width == BOARD_SIZE && height == BOARD_SIZE;
    if (!session->started)
        return error_set(err, "unsupported size: Tengen plays on %dx%d only", BOARD_SIZE, BOARD_SIZE);
    return begin_game(session);
}

static bool obey_turn(Session *session, const char *text, Error *err)
{
    Cell cell = CELL_NONE;
    if (!read_empty_point(session, text, &cell, err))
        return false;
    board_play(&session->board, cell);
    return make_move(session, 0, err);
}

static bool obey_play(Session *session, const char *text, Error *err)
{
    Cell cell = CELL_NONE;
    if (!read_empty_point(session, text, &cell, err))
        return false;
    play_and_say(session, cell);
    return true;
}

static bool obey_takeback(Session *session, const char *text, Error *err)
{
    Cell cell = CELL_NONE;
    if (!read_point(text, &cell, err))
        return false;
    const MoveList *moves = &session->board.moves;
    int ply = moves->count - 1;
    while (ply >= 0 && moves->cells[ply] == CELL_PASS && cell != CELL_PASS)
        ply--;
    if (ply < 0 || moves->cells[ply] != cell)
        return error_set(err, "%s is not the newest stone", protocol_point_text(cell).text);
    while (moves->count > ply)
        board_undo(&session->board);
    SAY(session, "OK");
    return true;
}

static bool obey_nbest(Session *session, const char *text, Error *err)
{
    int64_t lines = 0;
    if (!protocol_scan_integer(&text, &lines) || lines < 1)
        return error_set(err, "YXNBEST needs a number of lines, from 1");
    return make_move(session, lines < SEARCH_MAX_LINES ? (int)lines : SEARCH_MAX_LINES, err);
}

static void set_position(Session *session, GameKind game, MoveList moves)
{
    session->brain.remembers &= game == session->board.game;
    board_setup(&session->board, game, moves.cells, moves.count);
}

static void read_rule(Session *session, const char *text, bool *bad)
{
    *bad = !protocol_scan_integer(&text, &session->rule);
    if (!*bad)
        set_position(session, rule_is_renju(session->rule) ? GAME_RENJU : GAME_FREESTYLE,
                     session->board.moves);
}

static void read_info(Session *session, const char *text)
{
    Brain *brain = &session->brain;
    int64_t threads = brain->allowance.thread_num;
    const char *value = text;
    bool bad = false;
    if (protocol_scan_keyword(&value, "rule")) {
        read_rule(session, value, &bad);
    } else if (!allowance_read(&brain->allowance, text, &bad) && !brain_read_param(brain, text, &bad)) {
        bool changed = false;
        if (brain->host.set_option)
            brain->host.set_option(brain->host.context, text, &changed, &session->complaint);
        brain->remembers &= !changed;
    }

    if (bad)
        error_write(&session->complaint, "ignored 'INFO %.80s': that value is not allowed", text);
    if (brain->allowance.thread_num > 1 && brain->allowance.thread_num != threads)
        error_write(&session->complaint, "Tengen searches on one thread, whatever thread_num is");
    if (brain->table_bytes > allowance_table_cap(&brain->allowance))
        brain_release(brain);
}

static void show_forbidden(const Session *session)
{
    Buffer points = { 0 };
    CellSet forbidden = forbidden_points(&session->board);
    for (int row = 0; row < BOARD_SIZE; row++)
        for (int x = 0; x < BOARD_SIZE; x++)
            if (cell_set_has(&forbidden, cell_at(x, BOARD_SIZE - 1 - row)))
                buffer_printf(&points, "%02d%02d", x, row);
    SAY(session, "FORBID %s.", buffer_text(&points));
    buffer_free(&points);
}

static void show_limits(Session *session)
{
    session->under_yixin_board = true;
    SAY(session, "MESSAGE INFO MAX_THREAD_NUM 1");
    SAY(session, "MESSAGE INFO MAX_HASH_SIZE %d", ALLOWANCE_MAX_HASH_LOG2);
}

/* A name that ends in '*' stands for all that start so. The first that matches counts. */
static const struct {
    const char *name;
    Expectation expectation;
} LONG_COMMANDS[] = {
    { "BOARD", EXPECT_STONES_THEN_MOVE },
    { "YXBOARD", EXPECT_STONES },
    { "YXBLOCK", EXPECT_BLOCKS },
    { "YXBLOCKUNDO", EXPECT_UNBLOCKS },
    { "SWAP2BOARD", EXPECT_IGNORED_POINTS },
    { "YXBLOCKPATH*", EXPECT_IGNORED_POINTS },
    { "YXQUERYDATABASE*", EXPECT_IGNORED_POINTS },
    { "YXDELETEDATABASE*", EXPECT_IGNORED_POINTS },
    { "YXEDIT*", EXPECT_IGNORED_POINTS },
    { "YXSOOSORV*", EXPECT_IGNORED_POINTS },
    { "YXHASHDUMP", EXPECT_IGNORED_PATH },
    { "YXHASHLOAD", EXPECT_IGNORED_PATH },
    { "YXSETDATABASE", EXPECT_IGNORED_PATH },
    { "YXLIBTODB", EXPECT_IGNORED_PATH },
    { "YXDBTO*", EXPECT_IGNORED_PATH },
    { "YXDBMERGE", EXPECT_IGNORED_PATH },
    { "YXDBSPLIT", EXPECT_IGNORED_PATH },
};

static bool names_command(const char *line, const char *name)
{
    size_t stem = strcspn(name, "*");
    return name[stem] ? strncasecmp(line, name, stem) == 0 : protocol_scan_keyword(&line, name);
}

/* Yixin-Board sends much that is optional, and would show each UNKNOWN to its user. */
static void begin_list_or_refuse(Session *session, const char *line)
{
    for (size_t i = 0; i < COUNT_OF(LONG_COMMANDS) && session->expectation == EXPECT_COMMAND; i++)
        if (names_command(line, LONG_COMMANDS[i].name))
            session->expectation = LONG_COMMANDS[i].expectation;
    session->stones = (StoneList){ 0 };
    session->list_error.message[0] = '\0';

    bool known = session->expectation != EXPECT_COMMAND && session->expectation < EXPECT_IGNORED_POINTS;
    if (!known && !session->under_yixin_board)
        SAY(session, "UNKNOWN command '%.40s'", line);
}

static void obey_infallible(Session *session, const char *line)
{
    if (protocol_scan_keyword(&line, "INFO"))
        read_info(session, line);
    else if (protocol_scan_keyword(&line, "ABOUT"))
        SAY(session, "name=\"Tengen\", version=\"%s\", author=\"The Tengen project\"", TENGEN_VERSION);
    else if (protocol_scan_keyword(&line, "RESTART"))
        begin_game(session);
    else if (protocol_scan_keyword(&line, "YXSHOWFORBID"))
        show_forbidden(session);
    else if (protocol_scan_keyword(&line, "YXSHOWINFO"))
        show_limits(session);
    else if (protocol_scan_keyword(&line, "YXHASHCLEAR"))
        session->brain.remembers = false;
    else if (protocol_scan_keyword(&line, "YXBLOCKRESET"))
        session->brain.blocked = (CellSet){ 0 };
    else if (!protocol_is_stop(line))
        begin_list_or_refuse(session, line);
}

static bool obey_command(Session *session, const char *line, Error *err)
{
    if (protocol_scan_keyword(&line, "START") || protocol_scan_keyword(&line, "RECTSTART"))
        return obey_start(session, line, err);
    if (protocol_scan_keyword(&line, "BEGIN"))
        return make_move(session, 0, err);
    if (protocol_scan_keyword(&line, "TURN"))
        return obey_turn(session, line, err);
    if (protocol_scan_keyword(&line, "PLAY"))
        return obey_play(session, line, err);
    if (protocol_scan_keyword(&line, "TAKEBACK"))
        return obey_takeback(session, line, err);
    if (protocol_scan_keyword(&line, "YXNBEST"))
        return obey_nbest(session, line, err);
    if (protocol_scan_keyword(&line, "YXSEARCHDEFEND"))
        return make_move(session, SEARCH_MAX_LINES, err);
    obey_infallible(session, line);
    return true;
}

static bool finish_list(Session *session, Error *err)
{
    Expectation list = session->expectation;
    session->expectation = EXPECT_COMMAND;
    if (session->list_error.message[0])
        return error_set(err, "%s", session->list_error.message);
    if (list == EXPECT_STONES || list == EXPECT_STONES_THEN_MOVE) {
        set_position(session, session->board.game, stone_list_moves(&session->stones, session->board.game));
        session->dead = session->stones.dead;
    }
    return list != EXPECT_STONES_THEN_MOVE || make_move(session, 0, err);
}

static void read_list_line(Session *session, const char *line)
{
    Error *err = session->list_error.message[0] ? NULL : &session->list_error;
    Cell cell = CELL_NONE;
    if (session->expectation == EXPECT_STONES || session->expectation == EXPECT_STONES_THEN_MOVE)
        stone_list_read(&session->stones, line, err);
    else if (session->expectation == EXPECT_BLOCKS && read_point(line, &cell, err))
        cell_set_add(&session->brain.blocked, cell);
    else if (session->expectation == EXPECT_UNBLOCKS && read_point(line, &cell, err))
        cell_set_remove(&session->brain.blocked, cell);
}

/* Not every variant of an ignored command has a list, so there a word other than DONE is a command. */
static bool obey(Session *session, const char *line, Error *err)
{
    if (session->expectation == EXPECT_IGNORED_PATH) {
        session->expectation = EXPECT_COMMAND;
        return true;
    }
    if (session->expectation != EXPECT_COMMAND && protocol_scan_keyword(&line, "DONE"))
        return finish_list(session, err);
    if (session->expectation == EXPECT_IGNORED_POINTS && isalpha((unsigned char)*line))
        session->expectation = EXPECT_COMMAND;
    if (session->expectation == EXPECT_COMMAND)
        return obey_command(session, line, err);
    read_list_line(session, line);
    return true;
}

bool session_read_line(Session *session, const char *line, double received)
{
    line = protocol_skip_blanks(line);
    if (protocol_is_end(line))
        return false;

    Error err;
    session->received = received;
    if (*line && !obey(session, line, &err))
        SAY(session, "ERROR %s", err.message);
    return true;
}
