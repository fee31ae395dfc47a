#include "engine/protocol/session.h"

#include <glib.h>
#include <math.h>

#include "base/buffer.h"
#include "base/machine.h"
#include "base/version.h"
#include "engine/protocol/legal_points.h"
#include "engine/protocol/state.h"
#include "engine/protocol/words.h"

enum { RULE_FREESTYLE = 0, RULE_EXACT_FIVE = 1, RULE_CONTINUOUS = 2 };

ProtocolSession *protocol_session_create(ProtocolHost host, ProtocolOutput output)
{
    ProtocolSession *session = g_new0(ProtocolSession, 1);
    session->engine = engine_create();
    session->host = host;
    session->output = output;
    session->settings.time = (TimeManager)TIME_MANAGER_UNSET;
    board_init(&session->board, host.game);
    return session;
}

void protocol_session_destroy(ProtocolSession *session)
{
    engine_destroy(session->engine);
    g_free(session);
}

/* Some managers add 1, for exactly five, to Renju's 4. Yixin-Board has its own meaning for 2. */
static bool rule_is_renju(const ProtocolSession *session)
{
    return session->rule == RULE_CONTINUOUS ? session->under_yixin_board
                                            : (session->rule & ~RULE_EXACT_FIVE) == PROTOCOL_RULE_RENJU;
}

static bool check_ready(const ProtocolSession *session, Error *err)
{
    if (!session->started)
        return error_set(err, "there is no board yet: send START %d", BOARD_SIZE);
    if (session->rule != RULE_FREESTYLE && session->rule != RULE_CONTINUOUS && !rule_is_renju(session))
        return error_set(err, "rule %lld is not supported: Tengen plays Renju (4) and freestyle (0 or 2)",
                         (long long)session->rule);
    if (session->board.moves.count >= MAX_PLIES - 1 || session->board.stone_count == BOARD_POINTS)
        return error_set(err, "the board is full");
    return true;
}

static bool say_last_move(const ProtocolSession *session)
{
    protocol_say(session, "%s", protocol_point_text(board_recent_move(&session->board, 1)).text);
    return true;
}

static bool make_move(ProtocolSession *session, int lines, Error *err)
{
    if (session->complaint.message[0])
        protocol_say(session, "MESSAGE %s", session->complaint.message);
    session->complaint.message[0] = '\0';

    Cell move = CELL_NONE;
    if (!check_ready(session, err) || !protocol_choose_move(session, lines, &move, err))
        return false;
    board_play(&session->board, move);
    double now = clock_wall();
    time_manager_spend(&session->settings.time, (int64_t)ceil((now - session->asked_at) * 1000));
    session->asked_at = now;
    return say_last_move(session);
}

static bool read_point(const char *text, Cell *cell, Error *err)
{
    const char *rest = text;
    if (!protocol_scan_point(&rest, cell) || *rest || *cell == CELL_NONE)
        return error_set(err, "'%.40s' is not a point from 0,0 to %d,%d", text, BOARD_SIZE - 1,
                         BOARD_SIZE - 1);
    return true;
}

static bool play_point(ProtocolSession *session, const char *text, Error *err)
{
    Cell cell = CELL_NONE;
    if (!check_ready(session, err) || !read_point(text, &cell, err))
        return false;
    if (cell != CELL_PASS && board_stone(&session->board, cell) != EMPTY)
        return error_set(err, "%s is already taken", protocol_point_text(cell).text);
    board_play(&session->board, cell);
    return true;
}

static bool begin_game(ProtocolSession *session)
{
    board_init(&session->board, session->board.game);
    session->started = true;
    session->dead = (CellSet){ 0 };
    if (!session->under_yixin_board) /* which starts again before every search */
        engine_forget(session->engine);
    time_manager_start_game(&session->settings.time);
    protocol_say(session, "OK");
    return true;
}

/* With one size or two. */
static bool obey_start(ProtocolSession *session, const char *text, Error *err)
{
    int64_t width = 0;
    bool read = protocol_scan_integer(&text, &width);
    int64_t height = width;
    bool needs_height = protocol_scan_comma(&text);
    read = read && (protocol_scan_integer(&text, &height) || !needs_height);
    session->started = read && !*text && width == BOARD_SIZE && height == BOARD_SIZE;
    if (!session->started)
        return error_set(err, "unsupported size: Tengen plays on %dx%d only", BOARD_SIZE, BOARD_SIZE);
    return begin_game(session);
}

static bool obey_takeback(ProtocolSession *session, const char *text, Error *err)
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
    protocol_say(session, "OK");
    return true;
}

static bool obey_nbest(ProtocolSession *session, const char *text, Error *err)
{
    int64_t lines = 0;
    if (!protocol_scan_integer(&text, &lines) || lines < 1)
        return error_set(err, "YXNBEST needs a number of lines, from 1");
    return make_move(session, lines < SEARCH_MAX_LINES ? (int)lines : SEARCH_MAX_LINES, err);
}

static void set_position(ProtocolSession *session, GameKind game, MoveList moves)
{
    board_setup(&session->board, game, moves.cells, moves.count);
}

static void follow_rule(ProtocolSession *session)
{
    set_position(session, rule_is_renju(session) ? GAME_RENJU : GAME_FREESTYLE, session->board.moves);
}

static SettingRead read_rule(ProtocolSession *session, const char *text)
{
    if (!protocol_scan_integer(&text, &session->rule))
        return SETTING_BAD;
    follow_rule(session);
    return SETTING_LIMIT;
}

static void read_info(ProtocolSession *session, const char *text)
{
    ManagerSettings *settings = &session->settings;
    const char *value = text;
    SettingRead read = protocol_scan_keyword(&value, "rule") ? read_rule(session, value)
                                                             : manager_settings_read(settings, text);
    bool search_changed = read == SETTING_PARAM;
    if (read == SETTING_UNKNOWN && session->host.set_option)
        session->host.set_option(session->host.context, text, &search_changed, &session->complaint);
    if (search_changed)
        engine_forget(session->engine);
    if (read == SETTING_BAD)
        error_write(&session->complaint, "ignored 'INFO %.80s': that value is not allowed", text);
    engine_limit_table(session->engine, manager_settings_table_cap(settings));
}

static void show_forbidden(const ProtocolSession *session)
{
    Buffer points = { 0 };
    CellSet forbidden = forbidden_points(&session->board);
    for (int row = 0; row < BOARD_SIZE; row++)
        for (int x = 0; x < BOARD_SIZE; x++)
            if (cell_set_has(&forbidden, cell_at(x, BOARD_SIZE - 1 - row)))
                buffer_printf(&points, "%02d%02d", x, row);
    protocol_say(session, "FORBID %s.", buffer_text(&points));
    buffer_free(&points);
}

static void show_limits(ProtocolSession *session)
{
    session->under_yixin_board = true;
    if (session->rule == RULE_CONTINUOUS)
        follow_rule(session);
    protocol_say(session, "MESSAGE INFO MAX_THREAD_NUM %d", MIN(machine_cpu_count(), SEARCH_MAX_THREADS));
    protocol_say(session, "MESSAGE INFO MAX_HASH_SIZE %d", MAX_HASH_SIZE_LOG2);
}

/* Yixin-Board sends much that is optional, and would show each UNKNOWN to its user. */
static void refuse(const ProtocolSession *session, const char *line)
{
    const char *lacking = command_form(line)->lacking;
    if (!session->under_yixin_board)
        protocol_say(session, "UNKNOWN command '%.40s'", line);
    else if (lacking)
        protocol_say(session, "MESSAGE Tengen does not support %s", lacking);
}

static void obey_infallible(ProtocolSession *session, const char *line)
{
    if (protocol_scan_keyword(&line, "INFO"))
        read_info(session, line);
    else if (protocol_scan_keyword(&line, "ABOUT"))
        protocol_say(session, "name=\"Tengen\", version=\"%s\", author=\"The Tengen project\"",
                     TENGEN_VERSION);
    else if (protocol_scan_keyword(&line, "RESTART"))
        begin_game(session);
    else if (protocol_scan_keyword(&line, "YXSHOWFORBID"))
        show_forbidden(session);
    else if (protocol_scan_keyword(&line, "YXSHOWINFO"))
        show_limits(session);
    else if (protocol_scan_keyword(&line, "YXHASHCLEAR"))
        engine_forget(session->engine);
    else if (protocol_scan_keyword(&line, "YXBLOCKRESET"))
        session->blocked = (CellSet){ 0 };
    else if (!protocol_is_stop(line))
        refuse(session, line);
}

static bool obey_command(ProtocolSession *session, const char *line, Error *err)
{
    if (protocol_scan_keyword(&line, "START") || protocol_scan_keyword(&line, "RECTSTART"))
        return obey_start(session, line, err);
    if (protocol_scan_keyword(&line, "BEGIN"))
        return make_move(session, 0, err);
    if (protocol_scan_keyword(&line, "TURN"))
        return play_point(session, line, err) && make_move(session, 0, err);
    if (protocol_scan_keyword(&line, "PLAY"))
        return play_point(session, line, err) && say_last_move(session);
    if (protocol_scan_keyword(&line, "TAKEBACK"))
        return obey_takeback(session, line, err);
    if (protocol_scan_keyword(&line, "YXNBEST"))
        return obey_nbest(session, line, err);
    if (protocol_scan_keyword(&line, "YXSEARCHDEFEND"))
        return make_move(session, SEARCH_MAX_LINES, err);
    if (protocol_starts_with(line, "YXBALANCE"))
        return check_ready(session, err) && protocol_balance(session, line, err);
    if (protocol_starts_with(line, "YXSWAP2STEP"))
        return check_ready(session, err) && protocol_swap2_step(session, line, err);
    if (protocol_starts_with(line, "YXSOOSORVSTEP"))
        return check_ready(session, err) && protocol_soosyrv_step(session, line, err);
    obey_infallible(session, line);
    return true;
}

static bool finish_list(ProtocolSession *session, Error *err)
{
    const char *line = session->command;
    const StoneList *list = &session->list;
    Follows follows = session->follows;
    session->follows = FOLLOWS_NOTHING;
    if (session->list_error.message[0])
        return error_set(err, "%s", session->list_error.message);
    if (follows == FOLLOWS_STONES) {
        set_position(session, session->board.game, stone_list_moves(list, session->board.game));
        session->dead = list->dead;
        return !protocol_scan_keyword(&line, "BOARD") || make_move(session, 0, err);
    }
    if (protocol_scan_keyword(&line, "YXBLOCK"))
        session->blocked = cell_set_union(session->blocked, list->taken);
    else if (protocol_scan_keyword(&line, "YXBLOCKUNDO"))
        session->blocked = cell_set_without(session->blocked, list->taken);
    else if (follows == FOLLOWS_POINTS)
        return obey_command(session, line, err);
    return true;
}

static void read_list_line(ProtocolSession *session, const char *line)
{
    Error *err = session->list_error.message[0] ? NULL : &session->list_error;
    Cell cell = CELL_NONE;
    if (session->follows == FOLLOWS_STONES)
        stone_list_read(&session->list, line, err);
    else if (session->follows == FOLLOWS_POINTS && read_point(line, &cell, err))
        stone_list_add(&session->list, cell, err);
}

static bool begin_command(ProtocolSession *session, const char *line, Error *err)
{
    Follows follows = command_form(line)->follows;
    g_strlcpy(session->command, line, sizeof session->command);
    session->follows = follows == FOLLOWS_PATH    ? FOLLOWS_NOTHING
                       : follows == FOLLOWS_QUOTE ? FOLLOWS_MAYBE_POINTS
                                                  : follows;
    session->list = (StoneList){ 0 };
    session->list_error.message[0] = '\0';
    return follows == FOLLOWS_STONES || follows == FOLLOWS_POINTS || obey_command(session, line, err);
}

static bool obey(ProtocolSession *session, const char *line, Error *err)
{
    if (session->follows != FOLLOWS_NOTHING && protocol_scan_keyword(&line, "DONE"))
        return finish_list(session, err);
    if (session->follows == FOLLOWS_NOTHING ||
        (session->follows == FOLLOWS_MAYBE_POINTS && g_ascii_isalpha(*line)))
        return begin_command(session, line, err);
    read_list_line(session, line);
    return true;
}

bool protocol_session_read_line(ProtocolSession *session, const char *line, double received)
{
    line = protocol_skip_blanks(line);
    if (protocol_is_free_text(&session->free_text, line))
        return true;
    if (protocol_is_end(line))
        return false;

    Error err;
    session->asked_at = fmax(session->asked_at, received);
    if (!*line || obey(session, line, &err))
        return true;
    protocol_say(session, "ERROR %s", err.message);
    /* Only a move ends the board's wait. It plays nothing for this one. */
    if (session->under_yixin_board && command_form(session->command)->is_request)
        protocol_say(session, "%s", protocol_point_text(CELL_PASS).text);
    return true;
}
