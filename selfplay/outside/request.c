#include "selfplay/outside/request.h"

#include <inttypes.h>
#include <string.h>

#include "engine/protocol/words.h"

/* A zero turn limit means "at once" to most engines. These are Yixin-Board's words for no clock. */
enum { NO_CLOCK_TURN_MS = 2000000, NO_CLOCK_MATCH_MS = 100000000, NO_DEPTH_LIMIT = BOARD_POINTS };

void request_game(Buffer *out, GameKind game)
{
    buffer_printf(out, "INFO rule %d\nINFO thread_num 1\n", game == GAME_RENJU ? PROTOCOL_RULE_RENJU : 0);
}

static void request_limits(Buffer *out, SentState *sent, SearchLimits limits)
{
    if (!sent->has_limits || sent->milliseconds != limits.milliseconds)
        buffer_printf(out, "INFO timeout_turn %" PRId64 "\nINFO timeout_match %d\nINFO time_left %d\n",
                      limits.milliseconds ? limits.milliseconds : NO_CLOCK_TURN_MS, NO_CLOCK_MATCH_MS,
                      NO_CLOCK_MATCH_MS);
    if (sent->nodes != limits.nodes)
        buffer_printf(out, "INFO max_node %" PRIu64 "\n", limits.nodes);
    if (sent->depth != limits.depth)
        buffer_printf(out, "INFO max_depth %d\n", limits.depth ? limits.depth : NO_DEPTH_LIMIT);
    sent->has_limits = true;
    sent->milliseconds = limits.milliseconds;
    sent->nodes = limits.nodes;
    sent->depth = limits.depth;
}

/* Detail costs the engine time, so it is off again for ordinary moves. */
static void request_mode(Buffer *out, SentState *sent, bool detail)
{
    if (sent->shows_detail != detail)
        buffer_printf(out, "INFO show_detail %d\n", detail ? 2 : 0);
    if (sent->has_blocks)
        buffer_append_text(out, "YXBLOCKRESET\n");
    sent->shows_detail = detail;
    sent->has_blocks = false;
}

/* Engines see a pass where a side has two stones in a row, so only a last one is spelt out. */
static void request_stones(Buffer *out, const char *command, const MoveList *moves)
{
    buffer_printf(out, "%s\n", command);
    for (int ply = 0; ply < moves->count; ply++)
        if (moves->cells[ply] != CELL_PASS || ply == moves->count - 1)
            buffer_printf(out, "%s,%d\n", protocol_point_text(moves->cells[ply]).text,
                          1 + (moves->count - ply) % 2);
    buffer_append_text(out, "DONE\n");
}

static bool adds_one_stone(const MoveList *known, const MoveList *moves)
{
    return known->count > 0 && moves->count == known->count + 1 && moves->cells[known->count] != CELL_PASS &&
           memcmp(known->cells, moves->cells, (size_t)known->count) == 0;
}

void request_move(Buffer *out, SentState *sent, const Board *board, SearchLimits limits)
{
    const MoveList *moves = &board->moves;
    request_mode(out, sent, false);
    request_limits(out, sent, limits);
    if (adds_one_stone(&sent->position, moves))
        buffer_printf(out, "TURN %s\n", protocol_point_text(moves->cells[moves->count - 1]).text);
    else
        request_stones(out, "BOARD", moves);
    sent->position.count = 0;
}

void request_analysis(Buffer *out, SentState *sent, const Board *board, SearchLimits limits, CellSet blocked)
{
    request_mode(out, sent, true);
    request_limits(out, sent, limits);
    request_stones(out, "YXBOARD", &board->moves);
    sent->position.count = 0;
    sent->has_blocks = cell_set_any(blocked);
    if (sent->has_blocks) {
        buffer_append_text(out, "YXBLOCK\n");
        CELL_SET_FOR_EACH (cell, blocked)
            buffer_printf(out, "%s\n", protocol_point_text(cell).text);
        buffer_append_text(out, "DONE\n");
    }
    buffer_printf(out, "YXNBEST %d\n", limits.lines);
}

void request_answered(SentState *sent, const Board *board, Cell move)
{
    sent->position = board->moves;
    sent->position.cells[sent->position.count++] = move;
}
