/* player_parse(): a SPEC is KEY=VALUE items between commas. */
#include <ctype.h>
#include <glib.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/parse.h"
#include "base/shipped.h"
#include "base/suggest.h"
#include "base/text.h"
#include "selfplay/jobs/player.h"

enum { MAX_ITEMS = 256 };

static const char OPTION_PREFIX[] = "option.";
static const char *const KEYS[] = { "weights", "nodes", "depth",  "time",    "tc",
                                    "book",    "hash",  "engine", "timeout", "scale" };

typedef struct {
    char *key, *value;
} Item;

typedef struct {
    Item items[MAX_ITEMS];
    int count;
} Spec;

static const char *spec_value(const Spec *spec, const char *key)
{
    for (int i = 0; i < spec->count; i++)
        if (strcasecmp(spec->items[i].key, key) == 0)
            return spec->items[i].value;
    return NULL;
}

static bool is_option(const char *key)
{
    return strncasecmp(key, OPTION_PREFIX, sizeof OPTION_PREFIX - 1) == 0;
}

static bool spec_add(Spec *spec, char *text, Error *err)
{
    char *equals = strchr(text, '=');
    if (!equals)
        return error_set(err, "'%s' is not KEY=VALUE, such as nodes=5000 (write \\, for a comma in a value)",
                         text);
    *equals = '\0';
    Item item = { text_trim(text), text_trim(equals + 1) };
    for (char *letter = item.key; *letter && !is_option(item.key); letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (!*item.value)
        return error_set(err, "%s has no value", item.key);
    if (spec_value(spec, item.key))
        return error_set(err, "%s is given twice", item.key);
    if (spec->count == MAX_ITEMS)
        return error_set(err, "it has over %d items", MAX_ITEMS);
    spec->items[spec->count++] = item;
    return true;
}

/* Ends the item at `text`, in place, and returns the next one or NULL. */
static char *cut_item(char *text)
{
    char *kept = text;
    for (; *text && *text != ','; text++) {
        text += text[0] == '\\' && text[1] == ',';
        *kept++ = *text;
    }
    char *next = *text ? text + 1 : NULL;
    *kept = '\0';
    return next;
}

static bool spec_split(Spec *spec, char *text, Error *err)
{
    while (text) {
        char *next = cut_item(text);
        char *item = text_trim(text);
        if (*item && !spec_add(spec, item, err))
            return false;
        text = next;
    }
    return true;
}

/* The folder is made absolute, so that the run can resume from anywhere. The name stays as it is: an
 * engine may look for its files beside a link. */
static bool set_engine(OutsideSettings *outside, char *program, Error *err)
{
    Path path;
    char *slash = strrchr(program, '/');
    if (slash && slash != program) {
        *slash = '\0';
        if (!path_absolute(&path, program, err) || !path_join(&path, path.text, slash + 1, err))
            return false;
        program = path.text;
    }
    if (!g_utf8_validate(program, -1, NULL))
        return error_set(err, "the path is not UTF-8");
    if (snprintf(outside->path, sizeof outside->path, "%s", program) >= (int)sizeof outside->path)
        return error_set(err, "the path has over %d characters", OUTSIDE_PATH_MAX - 1);
    return true;
}

static bool unknown_key(const char *key, Error *err)
{
    Suggestion suggestion = { .typed = key };
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        suggestion_offer(&suggestion, KEYS[i]);
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++)
        suggestion_offer(&suggestion, SEARCH_PARAM_SPECS[i].name);
    if (suggestion.best)
        return error_set(err, "there is no such key; did you mean %s?", suggestion.best);
    return error_set(err, "there is no such key; a player takes %s", PLAYER_SPEC_HELP);
}

static bool set_for_tengen(Player *player, Item item, Error *err)
{
    const ParamSpec *param = search_param_find(item.key);
    if (!param && strcmp(item.key, "hash") != 0)
        return unknown_key(item.key, err);
    if (player_is_outside(player))
        return error_set(err, "this is for Tengen itself; give an outside engine option.NAME=VALUE");
    int value = 0;
    if (!parse_int(item.value, param ? param->min : 1, param ? param->max : PLAYER_HASH_MIB_MAX, &value, err))
        return false;
    if (param)
        search_params_set(&player->params, param, value);
    else
        player->table_bytes = (size_t)value << 20;
    return true;
}

static bool set_for_outside(Player *player, Item item, Error *err)
{
    OutsideSettings *outside = &player->outside;
    if (!player_is_outside(player))
        return error_set(err, "this needs engine=PATH");
    if (is_option(item.key))
        return outside_settings_set_option(outside, item.key + sizeof OPTION_PREFIX - 1, item.value, err);
    return parse_int(item.value, 1, INT_MAX,
                     strcmp(item.key, "scale") == 0 ? &outside->scale : &outside->timeout_ms, err);
}

static bool set_book(Player *player, const char *name, Error *err)
{
    Path path;
    if (!(name_means_default(name) ? default_book_path(&path, err) : path_format(&path, err, "%s", name)) ||
        !path_absolute(&path, path.text, err))
        return false;
    if (g_strlcpy(player->book, path.text, sizeof player->book) >= sizeof player->book)
        return error_set(err, "the path has over %d characters", OUTSIDE_PATH_MAX - 1);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path.text, false, &problem);
    if (!file)
        return error_set(err, "%s", problem->message);
    player->book_id = hash_bytes(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), 0);
    return true;
}

/* "60" or "10+0.1", in seconds. */
static bool set_clock(Player *player, char *text, Error *err)
{
    if (player_is_outside(player))
        return error_set(err, "this is for Tengen itself; give an outside engine time=MS");
    char *plus = strchr(text, '+');
    double seconds[2] = { 0 };
    if (plus)
        *plus = '\0';
    if (!parse_real(text, 0.001, PLAYER_CLOCK_MS_MAX / 1000.0, &seconds[0], err) ||
        (plus && !parse_real(plus + 1, 0, PLAYER_CLOCK_MS_MAX / 1000.0, &seconds[1], err)))
        return false;
    player->clock_ms = (int)lround(1000 * seconds[0]);
    player->increment_ms = (int)lround(1000 * seconds[1]);
    return true;
}

static bool set_item(Player *player, Item item, Error *err)
{
    if (strcmp(item.key, "weights") == 0 || strcmp(item.key, "engine") == 0)
        return true;
    if (strcmp(item.key, "nodes") == 0)
        return parse_u64(item.value, 1, PLAYER_NODES_MAX, &player->nodes, err);
    if (strcmp(item.key, "depth") == 0)
        return parse_int(item.value, 1, PLAYER_DEPTH_MAX, &player->depth, err);
    if (strcmp(item.key, "time") == 0)
        return parse_int(item.value, 1, INT_MAX, &player->milliseconds, err);
    if (strcmp(item.key, "tc") == 0)
        return set_clock(player, item.value, err);
    if (strcmp(item.key, "book") == 0)
        return set_book(player, item.value, err);
    if (is_option(item.key) || strcmp(item.key, "timeout") == 0 || strcmp(item.key, "scale") == 0)
        return set_for_outside(player, item, err);
    return set_for_tengen(player, item, err);
}

static bool apply(const Spec *spec, Player *player, Error *err)
{
    for (int i = 0; i < spec->count; i++)
        if (strcmp(spec->items[i].key, "engine") == 0 &&
            !set_engine(&player->outside, spec->items[i].value, err))
            return error_context(err, "engine");
    for (int i = 0; i < spec->count; i++)
        if (!set_item(player, spec->items[i], err))
            return error_context(err, "%s", spec->items[i].key);
    return true;
}

static bool build(char *text, GameKind game, Player *player, Weights **weights, Error *err)
{
    Spec spec = { 0 };
    if (!g_utf8_validate(text, -1, NULL))
        return error_set(err, "it is not UTF-8");
    if (!spec_split(&spec, text, err))
        return false;
    *weights = weights_open(spec_value(&spec, "weights"), game, err);
    if (!*weights)
        return false;
    *player = player_builtin(*weights, 0);
    return apply(&spec, player, err);
}

bool player_parse(const char *spec, GameKind game, uint64_t default_nodes, Player *player, Weights **weights,
                  Error *err)
{
    *weights = NULL;
    g_autofree char *text = g_strdup(spec);
    bool ok = build(text, game, player, weights, err);
    if (ok && !player_has_limit(player))
        player->nodes = default_nodes;
    if (ok && (player_has_limit(player) || error_set(err, "it needs a limit, such as nodes=5000")))
        return true;
    weights_destroy(*weights);
    *weights = NULL;
    return error_context(err, "player '%.200s'", spec);
}
