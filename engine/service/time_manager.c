#include "engine/service/time_manager.h"

#include <glib.h>

enum {
    DEFAULT_TURN_MS = 5000, /* when the manager sets no limit at all */
    QUICK_NODES = 300,      /* "as fast as possible" */
    MAX_MARGIN_MS = 50,     /* for the pipes, and for waiting to be scheduled */
    QUICK_MOVE_MS = 4,      /* kept on the clock for each move that the game could still last */
    CLOCK_RESERVE_MS = 200,
    TIGHT_MS = 200,
    MOVES_AHEAD_MOST = 24,
    MOVES_AHEAD_LEAST = 12,
};

/* TIME_UNSET if the game has no clock. */
static int64_t clock_left(const TimeManager *time)
{
    if (time->time_left == TIME_UNSET)
        return time->timeout_match > 0 ? time->timeout_match : TIME_UNSET;
    bool unlimited = time->time_left == INT32_MAX || (time->timeout_match == 0 && time->time_left <= 0);
    return unlimited ? TIME_UNSET : time->time_left;
}

void time_manager_start_game(TimeManager *time)
{
    if (time->has_spent)
        time->time_left = TIME_UNSET;
    time->has_spent = false;
}

void time_manager_spend(TimeManager *time, int64_t milliseconds)
{
    int64_t left = clock_left(time);
    if (left != TIME_UNSET)
        time->time_left = MIN(TIME_LARGEST_VALUE, left - milliseconds + MAX(0, time->time_increment));
    time->has_spent = true;
}

static int64_t less_margin(int64_t milliseconds)
{
    return milliseconds - MIN(milliseconds / 3, MAX_MARGIN_MS) - milliseconds / 100;
}

/* Games are decided early, so the early moves are not starved for the sake of late ones. */
static int64_t share_of_clock(const TimeManager *time, int64_t left, int ply)
{
    int64_t usable = left - MIN(left / 4, CLOCK_RESERVE_MS) - MAX(0, BOARD_POINTS - ply) / 2 * QUICK_MOVE_MS;
    int64_t share = usable / MAX(MOVES_AHEAD_LEAST, MOVES_AHEAD_MOST - ply / 4);
    return MIN(usable, share + MAX(0, time->time_increment));
}

/* INT64_MAX for none. Rapfi's users send a zero turn limit with a node limit, and mean the nodes. */
static int64_t move_milliseconds(const TimeManager *time, int ply)
{
    int64_t left = clock_left(time);
    int64_t milliseconds = left == TIME_UNSET ? INT64_MAX : share_of_clock(time, left, ply);
    if (time->timeout_turn > 0)
        return MIN(milliseconds, less_margin(time->timeout_turn));
    if (time->max_node > 0)
        return milliseconds;
    if (time->timeout_turn != TIME_UNSET)
        return 0;
    return left == TIME_UNSET && time->max_depth <= 0 ? DEFAULT_TURN_MS : milliseconds;
}

SearchLimits time_manager_limits(const TimeManager *time, int ply, int64_t spent_ms)
{
    SearchLimits limits = { .nodes = (uint64_t)MAX(0, time->max_node),
                            .depth = (int)CLAMP(time->max_depth, 0, BOARD_POINTS) };
    int64_t milliseconds = move_milliseconds(time, ply);
    if (milliseconds == INT64_MAX)
        return limits;
    if (milliseconds > spent_ms)
        limits.milliseconds = milliseconds - spent_ms;
    else if (!limits.nodes || limits.nodes > QUICK_NODES)
        limits.nodes = QUICK_NODES;
    return limits;
}

bool time_manager_is_pressed(const TimeManager *time, int ply, int64_t spent_ms)
{
    int64_t milliseconds = move_milliseconds(time, ply);
    return milliseconds < TIGHT_MS || spent_ms - MAX_MARGIN_MS / 2 > milliseconds;
}
