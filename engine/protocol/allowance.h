/* The limits that a manager sets with INFO, and what they allow one move. */
#ifndef TENGEN_ENGINE_PROTOCOL_ALLOWANCE_H
#define TENGEN_ENGINE_PROTOCOL_ALLOWANCE_H

#include "engine/search/search.h"

#define ALLOWANCE_UNSET INT64_MIN

/* Each is as the manager gave it, or ALLOWANCE_UNSET. */
typedef struct {
    int64_t timeout_turn, timeout_match, time_left, time_increment; /* milliseconds */
    int64_t max_node, max_depth;
    int64_t max_memory; /* bytes */
    int64_t hash_size;  /* KiB */
    int64_t thread_num, show_detail;
    bool has_spent; /* time_left is what remains of a game, not news for the next one */
} Allowance;

enum { ALLOWANCE_MAX_HASH_LOG2 = 24 }; /* of KiB */

Allowance allowance_unset(void);

/* Reads "key value". False if the key is not one of the above; a value that is no number sets `*bad`. */
bool allowance_read(Allowance *allowance, const char *text, bool *bad);

/* These keep the game's clock for a manager that does not send time_left. */
void allowance_start_game(Allowance *allowance);
void allowance_spend(Allowance *allowance, int64_t milliseconds);

/* The nodes, depth and time for a move at this ply, of which `spent_ms` have gone already. */
SearchLimits allowance_limits(const Allowance *allowance, int ply, int64_t spent_ms);

/* Whether the move may reach the manager late. c-gomoku-cli grants a late move its grace, but not one
 * that follows a late MESSAGE. */
bool allowance_is_pressed(const Allowance *allowance, int ply, int64_t spent_ms);

/* The largest table that keeps the process within max_memory, and the one to use for `limits`. */
size_t allowance_table_cap(const Allowance *allowance);
size_t allowance_table_bytes(const Allowance *allowance, SearchLimits limits);

#endif
