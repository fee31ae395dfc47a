/* Who plays or searches: Tengen with some weights and parameters, or an outside engine. */
#ifndef TENGEN_SELFPLAY_JOBS_PLAYER_H
#define TENGEN_SELFPLAY_JOBS_PLAYER_H

#include <jansson.h>

#include "selfplay/outside/outside.h"

#define PLAYER_NODES_MAX UINT64_C(1000000000000)
enum { PLAYER_DEPTH_MAX = 200, PLAYER_HASH_MIB_MAX = 65536, PLAYER_CLOCK_MS_MAX = 1000000000 };

/* Plain data: copy one and change its parameters, options or limits to make another. */
typedef struct {
    const Weights *weights; /* borrowed; NULL in a plan read from a file */
    uint64_t weights_id;
    SearchParams params; /* these play, not the weights' own */
    /* Limits for a move. Zero means none, but at least one is set. */
    uint64_t nodes;
    int depth;
    int milliseconds;            /* makes games unrepeatable */
    int clock_ms, increment_ms;  /* a time control, which does so too */
    char book[OUTSIDE_PATH_MAX]; /* an absolute path, or empty */
    uint64_t book_id;            /* a hash of the file */
    size_t table_bytes;          /* 0: search_table_bytes() of the job's nodes */
    OutsideSettings outside;     /* with an empty path for Tengen itself */
} Player;

/* Tengen with these weights and their own parameters. Hashes the weights, so copy the result rather
 * than call this for each of many players. */
Player player_builtin(const Weights *weights, uint64_t nodes);

/* Reads a SPEC such as "weights=W,nodes=5000" or "engine=PATH,nodes=5000,option.NAME=VALUE".
 * `default_nodes` applies if it sets no limit. On success the caller owns `*weights`, which the
 * player borrows. */
bool player_parse(const char *spec, GameKind game, uint64_t default_nodes, Player *player, Weights **weights,
                  Error *err);

/* The keys of a SPEC, for help texts. */
#define PLAYER_SPEC_HELP                                                                                     \
    "weights=FILE, nodes=N, depth=N, time=MS, tc=SECONDS+SECONDS, book=BOOK, hash=MIB or a search "          \
    "parameter; for another program "                                                                        \
    "engine=PATH, option.NAME=VALUE, timeout=MS, scale=N"

static inline bool player_is_outside(const Player *player)
{
    return player->outside.path[0] != '\0';
}

static inline bool player_is_timed(const Player *player)
{
    return player->milliseconds > 0 || player->clock_ms > 0;
}

/* For one search that is no part of a game; 0 for no limit. */
int player_move_milliseconds(const Player *player);

static inline bool player_has_limit(const Player *player)
{
    return player->nodes > 0 || player->depth > 0 || player_is_timed(player);
}

/* The hash table for this player's searches of `nodes` nodes, where 0 means no limit. A size that the player
 * gives itself is not held to `max_bytes`. */
size_t player_table_bytes(const Player *player, uint64_t nodes, size_t max_bytes);

/* A new object with all that decides the player's moves, for a campaign's settings. It names the
 * weights by id. Returns NULL when out of memory. */
json_t *player_settings(const Player *player);

#endif
