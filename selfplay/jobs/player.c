#include "selfplay/jobs/player.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

/* What a search without a node limit is taken to need. */
enum { UNLIMITED_TABLE_NODES = 1000000, NODES_A_MILLISECOND = 1000 };

Player player_builtin(const Weights *weights, uint64_t nodes)
{
    return (Player){
        .weights = weights, .weights_id = weights_id(weights), .params = weights->params, .nodes = nodes
    };
}

int player_move_milliseconds(const Player *player)
{
    enum { MOVES_A_GAME = 24 };
    return player->milliseconds || !player->clock_ms
               ? player->milliseconds
               : 1 + player->clock_ms / MOVES_A_GAME + player->increment_ms;
}

size_t player_table_bytes(const Player *player, uint64_t nodes, size_t max_bytes)
{
    if (player->table_bytes > 0)
        return player->table_bytes;
    if (nodes == 0)
        nodes = MAX((uint64_t)UNLIMITED_TABLE_NODES,
                    (uint64_t)player_move_milliseconds(player) * NODES_A_MILLISECOND);
    return MIN(search_table_bytes(nodes), max_bytes);
}

static bool set_unless_zero(json_t *object, const char *key, json_int_t value)
{
    return value == 0 || json_object_set_new(object, key, json_integer(value)) == 0;
}

static bool set_text(json_t *object, const char *key, const char *text)
{
    return json_object_set_new(object, key, json_string(text)) == 0;
}

static bool add_outside(json_t *settings, const OutsideSettings *outside)
{
    bool ok =
        set_text(settings, "engine", outside->path) && set_unless_zero(settings, "scale", outside->scale);
    for (int i = 0; ok && i < outside->option_count; i++) {
        char key[OUTSIDE_NAME_MAX + 8];
        (void)snprintf(key, sizeof key, "option.%s", outside->options[i].name);
        ok = set_text(settings, key, outside->options[i].value);
    }
    return ok && set_unless_zero(settings, "timeout", outside->timeout_ms);
}

/* Those that the weights' id does not already cover. */
static bool add_params(json_t *settings, const Player *player)
{
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++) {
        const ParamSpec *spec = &SEARCH_PARAM_SPECS[i];
        int value = search_params_get(&player->params, spec);
        if (player->weights && value == search_params_get(&player->weights->params, spec))
            continue;
        if (json_object_set_new(settings, spec->name, json_integer(value)) != 0)
            return false;
    }
    return true;
}

json_t *player_settings(const Player *player)
{
    char id[17];
    (void)snprintf(id, sizeof id, "%016" PRIx64, player->weights_id);
    json_t *settings = json_object();
    if (settings && set_text(settings, "weights", id) &&
        set_unless_zero(settings, "nodes", (json_int_t)player->nodes) &&
        set_unless_zero(settings, "depth", player->depth) &&
        set_unless_zero(settings, "time", player->milliseconds) &&
        set_unless_zero(settings, "clock", player->clock_ms) &&
        set_unless_zero(settings, "increment", player->increment_ms) &&
        (!player->book[0] ||
         json_object_set_new(settings, "book", json_sprintf("%016" PRIx64, player->book_id)) == 0) &&
        set_unless_zero(settings, "table_bytes", (json_int_t)player->table_bytes) &&
        add_params(settings, player) &&
        (!player_is_outside(player) || add_outside(settings, &player->outside)))
        return settings;
    json_decref(settings);
    return NULL;
}
