/* Turns a game's clock and limits into what one move may spend. */
#ifndef TENGEN_ENGINE_SERVICE_TIME_MANAGER_H
#define TENGEN_ENGINE_SERVICE_TIME_MANAGER_H

#include "engine/search/search.h"

#define TIME_UNSET INT64_MIN
#define TIME_MANAGER_UNSET                                                                                   \
    {                                                                                                        \
        .timeout_turn = TIME_UNSET, .timeout_match = TIME_UNSET, .time_left = TIME_UNSET                     \
    }

/* Far above any real limit, and far enough below overflow. */
#define TIME_LARGEST_VALUE ((int64_t)1 << 48)

/* The limits have the names and meanings of the Gomocup protocol. Start from TIME_MANAGER_UNSET. */
typedef struct {
    int64_t timeout_turn, timeout_match, time_left, time_increment; /* milliseconds */
    int64_t max_node, max_depth;
    bool has_spent; /* time_left is what remains of a game, not news for the next one */
} TimeManager;

/* These keep the game's clock for a caller that does not set time_left. */
void time_manager_start_game(TimeManager *time);
void time_manager_spend(TimeManager *time, int64_t milliseconds);

/* The nodes, depth and time for a move at this ply, of which `spent_ms` have gone already. */
SearchLimits time_manager_limits(const TimeManager *time, int ply, int64_t spent_ms);

/* Whether the move may arrive late. */
bool time_manager_is_pressed(const TimeManager *time, int ply, int64_t spent_ms);

#endif
