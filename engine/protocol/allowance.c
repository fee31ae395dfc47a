#include "engine/protocol/allowance.h"

#include <string.h>

#include "base/array.h"
#include "engine/protocol/words.h"

enum {
    DEFAULT_TURN_MS = 5000, /* when the manager sets no limit at all */
    QUICK_NODES = 300,      /* "as fast as possible" */
    MAX_MARGIN_MS = 50,     /* for the pipes, and for waiting to be scheduled */
    QUICK_MOVE_MS = 4,      /* kept on the clock for each move that the game could still last */
    CLOCK_RESERVE_MS = 200,
    TIGHT_MS = 200,
    MOVES_AHEAD_MOST = 24,
    MOVES_AHEAD_LEAST = 12,
    NODES_PER_MS = 4000,      /* only to size the table */
    PROCESS_BYTES = 24 << 20, /* all but the table: code, weights, board, an open book */
    MIN_TABLE_BYTES = 64 << 10,
    DEFAULT_TABLE_CAP = 256 << 20,
};

/* Far above any real limit, and far enough below overflow. */
static const int64_t LARGEST_VALUE = (int64_t)1 << 48;

#define KEY(field)                                                                                           \
    {                                                                                                        \
#field, offsetof(Allowance, field)                                                                   \
    }
static const struct {
    const char *name;
    size_t offset;
} KEYS[] = {
    KEY(timeout_turn), KEY(timeout_match), KEY(time_left), KEY(time_increment), KEY(max_node),
    KEY(max_depth),    KEY(max_memory),    KEY(hash_size), KEY(thread_num),     KEY(show_detail),
};

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static void store(Allowance *allowance, size_t key, int64_t value)
{
    memcpy((char *)allowance + KEYS[key].offset, &value, sizeof value);
}

Allowance allowance_unset(void)
{
    Allowance allowance = { 0 };
    for (size_t key = 0; key < COUNT_OF(KEYS); key++)
        store(&allowance, key, ALLOWANCE_UNSET);
    return allowance;
}

bool allowance_read(Allowance *allowance, const char *text, bool *bad)
{
    for (size_t key = 0; key < COUNT_OF(KEYS); key++) {
        if (!protocol_scan_keyword(&text, KEYS[key].name))
            continue;
        int64_t value = 0;
        *bad = !protocol_scan_integer(&text, &value) || *text != '\0';
        if (!*bad && KEYS[key].offset == offsetof(Allowance, time_left))
            allowance->has_spent = false;
        if (!*bad)
            store(allowance, key, larger(-LARGEST_VALUE, smaller(value, LARGEST_VALUE)));
        return true;
    }
    return false;
}

/* ALLOWANCE_UNSET if the game has no clock. */
static int64_t clock_left(const Allowance *allowance)
{
    if (allowance->time_left == ALLOWANCE_UNSET)
        return allowance->timeout_match > 0 ? allowance->timeout_match : ALLOWANCE_UNSET;
    bool unlimited =
        allowance->time_left == INT32_MAX || (allowance->timeout_match == 0 && allowance->time_left <= 0);
    return unlimited ? ALLOWANCE_UNSET : allowance->time_left;
}

void allowance_start_game(Allowance *allowance)
{
    if (allowance->has_spent)
        allowance->time_left = ALLOWANCE_UNSET;
    allowance->has_spent = false;
}

void allowance_spend(Allowance *allowance, int64_t milliseconds)
{
    int64_t left = clock_left(allowance);
    if (left != ALLOWANCE_UNSET)
        allowance->time_left =
            smaller(LARGEST_VALUE, left - milliseconds + larger(0, allowance->time_increment));
    allowance->has_spent = true;
}

static int64_t less_margin(int64_t milliseconds)
{
    return milliseconds - smaller(milliseconds / 3, MAX_MARGIN_MS) - milliseconds / 100;
}

/* Games are decided early, so the early moves are not starved for the sake of late ones. */
static int64_t share_of_clock(const Allowance *allowance, int64_t left, int ply)
{
    int64_t usable =
        left - smaller(left / 4, CLOCK_RESERVE_MS) - larger(0, BOARD_POINTS - ply) / 2 * QUICK_MOVE_MS;
    int64_t share = usable / larger(MOVES_AHEAD_LEAST, MOVES_AHEAD_MOST - ply / 4);
    return smaller(usable, share + larger(0, allowance->time_increment));
}

/* INT64_MAX for none. Rapfi's users send a zero turn limit with a node limit, and mean the nodes. */
static int64_t move_milliseconds(const Allowance *allowance, int ply)
{
    int64_t left = clock_left(allowance);
    int64_t milliseconds = left == ALLOWANCE_UNSET ? INT64_MAX : share_of_clock(allowance, left, ply);
    if (allowance->timeout_turn > 0)
        return smaller(milliseconds, less_margin(allowance->timeout_turn));
    if (allowance->max_node > 0)
        return milliseconds;
    if (allowance->timeout_turn != ALLOWANCE_UNSET)
        return 0;
    return left == ALLOWANCE_UNSET && allowance->max_depth <= 0 ? DEFAULT_TURN_MS : milliseconds;
}

SearchLimits allowance_limits(const Allowance *allowance, int ply, int64_t spent_ms)
{
    SearchLimits limits = { .nodes = (uint64_t)larger(0, allowance->max_node),
                            .depth = (int)larger(0, smaller(allowance->max_depth, BOARD_POINTS)) };
    int64_t milliseconds = move_milliseconds(allowance, ply);
    if (milliseconds == INT64_MAX)
        return limits;
    if (milliseconds > spent_ms)
        limits.milliseconds = milliseconds - spent_ms;
    else if (!limits.nodes || limits.nodes > QUICK_NODES)
        limits.nodes = QUICK_NODES;
    return limits;
}

bool allowance_is_pressed(const Allowance *allowance, int ply, int64_t spent_ms)
{
    int64_t milliseconds = move_milliseconds(allowance, ply);
    return milliseconds < TIGHT_MS || spent_ms - MAX_MARGIN_MS / 2 > milliseconds;
}

size_t allowance_table_cap(const Allowance *allowance)
{
    int64_t cap = DEFAULT_TABLE_CAP;
    if (allowance->hash_size > 0)
        cap = smaller(allowance->hash_size, 1 << ALLOWANCE_MAX_HASH_LOG2) * 1024;
    if (allowance->max_memory > 0)
        cap = smaller(cap, allowance->max_memory - PROCESS_BYTES);
    return (size_t)larger(cap, MIN_TABLE_BYTES);
}

/* A table larger than the search can fill only costs time, in page faults. */
size_t allowance_table_bytes(const Allowance *allowance, SearchLimits limits)
{
    size_t cap = allowance_table_cap(allowance);
    int64_t nodes = limits.milliseconds ? limits.milliseconds * NODES_PER_MS : INT64_MAX;
    if (limits.nodes)
        nodes = smaller(nodes, (int64_t)limits.nodes);
    if (nodes == INT64_MAX || allowance->hash_size > 0)
        return cap;
    size_t suited = search_table_bytes((uint64_t)nodes);
    return suited < cap ? suited : cap;
}
