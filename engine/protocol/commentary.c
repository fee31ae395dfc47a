/* What the engine says about its search: MESSAGE lines for people, and Yixin-Board's INFO blocks. */
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/format.h"
#include "base/machine.h"
#include "engine/notation/moves.h"
#include "engine/protocol/state.h"
#include "engine/protocol/words.h"

enum { DETAIL_REALTIME = 1, DETAIL_BLOCKS = 2 };

void protocol_say(const ProtocolSession *session, const char *format, ...)
{
    char line[2 * ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    /* A quoted file name must not start a second line, which a manager would take for a move. */
    session->output.write_line(session->output.context, g_strdelimit(line, "\r\n", ' '));
}

static bool shows(const ProtocolSession *session, int detail)
{
    return session->settings.show_detail > 0 && (session->settings.show_detail & detail);
}

/* Yixin-Board sends the row first, so moves named in text must be turned back. */
static Cell as_on_screen(const ProtocolSession *session, Cell cell)
{
    if (!session->under_yixin_board || !cell_on_board(cell))
        return cell;
    return cell_at(protocol_row(cell), BOARD_SIZE - 1 - cell_x(cell));
}

static ShortText score_text(int score)
{
    ShortText text;
    if (score_is_decisive(score))
        (void)snprintf(text.text, sizeof text.text, "%cM%d", score > 0 ? '+' : '-', SCORE_WIN - abs(score));
    else
        (void)snprintf(text.text, sizeof text.text, "%d", score);
    return text;
}

int64_t commentary_elapsed_ms(const ProtocolSession *session)
{
    return (int64_t)((clock_wall() - session->asked_at) * 1000);
}

static MovesText line_text(const ProtocolSession *session, const AnalysedLine *line)
{
    Cell moves[MAX_PLIES];
    for (int i = 0; i < line->moves.count; i++)
        moves[i] = as_on_screen(session, line->moves.cells[i]);
    return moves_text_spaced(moves, line->moves.count);
}

static void say_block(const ProtocolSession *session, const Analysis *result, int rank)
{
    const AnalysedLine *line = &result->lines[rank];
    Buffer points = { 0 };
    for (int i = 0; i < line->moves.count; i++)
        buffer_printf(&points, " %s", protocol_point_text(line->moves.cells[i]).text);

    protocol_say(session, "INFO PV %d", rank);
    protocol_say(session, "INFO NUMPV %d", result->line_count);
    protocol_say(session, "INFO DEPTH %d", result->depth);
    protocol_say(session, "INFO TOTALNODES %" PRIu64, result->nodes);
    protocol_say(session, "INFO TOTALTIME %" PRId64, commentary_elapsed_ms(session));
    protocol_say(session, "INFO EVAL %s", score_text(line->score).text);
    protocol_say(session, "INFO WINRATE %.6f", score_expectation(line->score));
    protocol_say(session, "INFO BESTLINE%s", buffer_text(&points));
    protocol_say(session, "INFO PV DONE");
    buffer_free(&points);
}

static void say_summary(const ProtocolSession *session, const Analysis *result)
{
    protocol_say(session, "MESSAGE depth %d ev %s n %" PRIu64 " tm %" PRId64 " pv %s", result->depth,
                 score_text(result->lines[0].score).text, result->nodes, commentary_elapsed_ms(session),
                 line_text(session, &result->lines[0]).text);
}

static bool has_values(const Analysis *result)
{
    return result->line_count > 0 && result->lines[0].score != SCORE_NONE;
}

static void say_detail(const ProtocolSession *session, const Analysis *result)
{
    if (shows(session, DETAIL_REALTIME)) {
        protocol_say(session, "MESSAGE REALTIME REFRESH");
        protocol_say(session, "MESSAGE REALTIME BEST %s",
                     protocol_point_text(result->lines[0].moves.cells[0]).text);
    }
    for (int rank = 0; shows(session, DETAIL_BLOCKS) && rank < result->line_count; rank++)
        if (result->lines[rank].score != SCORE_NONE)
            say_block(session, result, rank);
}

void commentary_on_depth(void *context, const Analysis *so_far)
{
    const ProtocolSession *session = context;
    if (!has_values(so_far) || session->settings.show_detail <= 0)
        return;
    say_detail(session, so_far);
    say_summary(session, so_far);
}

void commentary_on_result(const ProtocolSession *session, const Analysis *result)
{
    if (!has_values(result))
        return;
    say_detail(session, result);
    for (int rank = 0; result->line_count > 1 && rank < result->line_count; rank++)
        protocol_say(session, "MESSAGE (%d) %s | %d | %s", rank + 1,
                     score_text(result->lines[rank].score).text, result->depth,
                     line_text(session, &result->lines[rank]).text);
    say_summary(session, result);
}

void commentary_on_known_move(const ProtocolSession *session, const char *source, Cell move)
{
    protocol_say(session, "MESSAGE %s move %s", source, cell_text(as_on_screen(session, move)).text);
}

void protocol_say_stone(const ProtocolSession *session, const char *what, Cell cell)
{
    protocol_say(session, "MESSAGE %s %d %d", what, cell_x(cell), protocol_row(cell));
}
