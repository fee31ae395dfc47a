#include "selfplay/store/run_info.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/random.h"

enum { RUN_FORMAT_VERSION = 1, MAX_DIFFERENCES = 4, MAX_QUOTED = 100 };
enum { UNRECORDED_MEMORY_MIB = 16 }; /* the fixed size from before it was a setting */

/* Of the values and not their text, which differs between versions of the JSON library. */
static uint64_t hash_json(json_t *value)
{
    uint64_t hash = random_mix((uint64_t)json_typeof(value) + 1);
    if (json_is_object(value)) {
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
            hash += hash_text(json_object_iter_key(at), hash_json(json_object_iter_value(at)));
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            hash = random_derive(hash, hash_json(json_array_get(value, i)));
    } else if (json_is_string(value)) {
        hash = hash_text(json_string_value(value), hash);
    } else if (json_is_integer(value)) {
        hash = random_derive(hash, (uint64_t)json_integer_value(value));
    } else if (json_is_real(value)) {
        double real = json_real_value(value);
        uint64_t bits = 0;
        memcpy(&bits, &real, sizeof bits);
        hash = random_derive(hash, bits);
    }
    return hash;
}

static uint64_t identify(const RunInfo *run)
{
    uint64_t id = hash_text(run->kind, hash_json(run->settings));
    return random_derive(random_derive(id, run->game), (uint64_t)run->engine_revision);
}

RunInfo run_info_create(const char *kind, GameKind game, json_t *settings)
{
    RunInfo run = { .game = game, .engine_revision = ENGINE_REVISION, .settings = json_incref(settings) };
    (void)snprintf(run.kind, sizeof run.kind, "%s", kind);
    run.id = identify(&run);
    return run;
}

int run_info_memory_mib(const RunInfo *run)
{
    json_int_t recorded = json_integer_value(json_object_get(run->settings, RUN_MEMORY_KEY));
    return recorded > 0 && recorded <= RUN_MEMORY_MIB_MAX ? (int)recorded : UNRECORDED_MEMORY_MIB;
}

void run_info_free(RunInfo *run)
{
    json_decref(run->settings);
    json_decref(run->upgrades);
    run->settings = run->upgrades = NULL;
}

void run_info_encode(const RunInfo *run, Buffer *out)
{
    char id[17];
    (void)snprintf(id, sizeof id, "%016" PRIx64, run->id);
    json_t *root =
        json_pack("{ss si ss ss ss si sO sO*}", "format", "tengen run", "version", RUN_FORMAT_VERSION, "id",
                  id, "command", run->kind, "game", game_kind_name(run->game), "engine_revision",
                  run->engine_revision, "settings", run->settings, "upgrades", run->upgrades);
    char *text = root ? json_dumps(root, JSON_INDENT(2)) : NULL;
    if (text)
        buffer_printf(out, "%s\n", text);
    else
        out->failed = true;
    free(text);
    json_decref(root);
}

static bool unpack(json_t *root, RunInfo *run, Error *err)
{
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version > RUN_FORMAT_VERSION)
        return error_set(err, "format version %lld needs a newer Tengen", version);
    const char *id = NULL;
    const char *kind = NULL;
    const char *game = NULL;
    json_t *settings = NULL;
    json_error_t problem;
    if (json_unpack_ex(root, &problem, 0, "{ss ss ss si so}", "id", &id, "command", &kind, "game", &game,
                       "engine_revision", &run->engine_revision, "settings", &settings) != 0)
        return error_set(err, "damaged: %s", problem.text);
    (void)snprintf(run->kind, sizeof run->kind, "%s", kind);
    run->game = strcmp(game, game_kind_name(GAME_RENJU)) == 0 ? GAME_RENJU : GAME_FREESTYLE;
    run->settings = json_incref(settings);
    run->upgrades = json_incref(json_object_get(root, "upgrades"));
    run->id = identify(run);
    if (json_is_object(settings) && run->id == strtoull(id, NULL, 16))
        return true;
    run_info_free(run);
    return error_set(err, "damaged or edited: the settings do not match the id");
}

bool run_info_decode(const void *text, size_t size, RunInfo *run, Error *err)
{
    *run = (RunInfo){ 0 };
    json_error_t problem;
    json_t *root = json_loadb(text ? text : "", size, 0, &problem);
    if (!root)
        return error_set(err, "damaged at line %d: %s", problem.line, problem.text);
    bool ok = unpack(root, run, err);
    json_decref(root);
    return ok;
}

typedef struct {
    Buffer text;
    int count;
} Differences;

static void append_value(Buffer *out, const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(10));
    buffer_printf(out, "%.*s%s", MAX_QUOTED, text ? text : "unset",
                  text && strlen(text) > MAX_QUOTED ? "..." : "");
    free(text);
}

static void compare(Differences *list, const char *name, json_t *found, json_t *wanted);

static void compare_member(Differences *list, const char *parent, const char *key, json_t *found,
                           json_t *wanted)
{
    char name[128];
    (void)snprintf(name, sizeof name, "%s%s%s", parent, *parent ? "." : "", key);
    compare(list, name, json_object_get(found, key), json_object_get(wanted, key));
}

static void compare(Differences *list, const char *name, json_t *found, json_t *wanted)
{
    if (json_is_object(found) && json_is_object(wanted)) {
        for (void *at = json_object_iter(found); at; at = json_object_iter_next(found, at))
            compare_member(list, name, json_object_iter_key(at), found, wanted);
        for (void *at = json_object_iter(wanted); at; at = json_object_iter_next(wanted, at))
            if (!json_object_get(found, json_object_iter_key(at)))
                compare_member(list, name, json_object_iter_key(at), found, wanted);
    } else if (!json_equal(found, wanted) && list->count++ < MAX_DIFFERENCES) {
        buffer_printf(&list->text, "%s%s ", list->count > 1 ? "; " : "", name);
        append_value(&list->text, found);
        buffer_append_text(&list->text, ", not ");
        append_value(&list->text, wanted);
    }
}

bool run_info_expect(const RunInfo *found, const RunInfo *wanted, Error *err)
{
    if (strcmp(found->kind, wanted->kind) != 0)
        return error_set(err, "was made by 'tengen %s', not 'tengen %s'", found->kind, wanted->kind);
    if (found->game != wanted->game)
        return error_set(err, "has game %s, not %s", game_kind_name(found->game),
                         game_kind_name(wanted->game));
    if (found->engine_revision != wanted->engine_revision)
        return error_set(err, "was played by another version of Tengen (engine revision %d, not %d)",
                         found->engine_revision, wanted->engine_revision);
    if (json_equal(found->settings, wanted->settings))
        return true;
    Differences list = { 0 };
    compare(&list, "", found->settings, wanted->settings);
    error_write(err, "has %s", list.count > 0 ? buffer_text(&list.text) : "other settings");
    buffer_free(&list.text);
    return false;
}
