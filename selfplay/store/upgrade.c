#include "selfplay/store/upgrade.h"

#include <glib.h>
#include <string.h>

#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

enum { ID_DIGITS = 16 };

bool weights_were_built_in(uint64_t id)
{
    /* Each release that replaces the built-in weights adds the ids of those it replaces. */
    static const uint64_t IDS[] = { 0x7550e240d0b9b4bf, 0x0f24a788750c2a4e, 0xc8fccb4897c442d6,
                                    0xfdd0a46cf3f53139 };
    for (size_t i = 0; i < COUNT_OF(IDS); i++)
        if (IDS[i] == id)
            return true;
    return false;
}

RunEra run_era_of_round(const RunInfo *run, uint32_t round)
{
    RunEra era = { .engine_revision = run->engine_revision, .settings = run->settings };
    for (size_t i = 0; i < json_array_size(run->upgrades); i++) {
        RunEra next = { 0 };
        json_int_t first_round = 0;
        json_int_t first_job = 0;
        if (json_unpack(json_array_get(run->upgrades, i), "{si sI sI so}", "engine_revision",
                        &next.engine_revision, "first_round", &first_round, "first_job", &first_job,
                        "settings", &next.settings) == 0 &&
            first_round <= round)
            era = (RunEra){ next.engine_revision, (uint32_t)first_round, (uint64_t)first_job, next.settings };
    }
    return era;
}

RunEra run_latest_era(const RunInfo *run)
{
    return run_era_of_round(run, UINT32_MAX);
}

void run_add_era(RunInfo *run, RunEra era)
{
    if (!run->upgrades)
        run->upgrades = json_array();
    json_array_append_new(run->upgrades, json_pack("{si sI sI sO}", "engine_revision", era.engine_revision,
                                                   "first_round", (json_int_t)era.first_round, "first_job",
                                                   (json_int_t)era.first_job, "settings", era.settings));
}

typedef struct {
    const char *folder;
    GameKind game;
    const char *const *engine_settings;
} Comparison;

/* Settings name weights by id under the key "weights" or "from", or in words that end in "weights ID". */
static bool read_weights_id(const char *key, const json_t *value, uint64_t *id)
{
    const char *text = json_string_value(value);
    if (!text || strlen(text) < ID_DIGITS)
        return false;
    *id = g_ascii_strtoull(text + strlen(text) - ID_DIGITS, NULL, 16);
    return strcmp(key, "weights") == 0 || strcmp(key, "from") == 0 || strstr(text, "weights ");
}

/* Frees the weights. */
static bool have_id(Weights *weights, uint64_t id)
{
    bool same = weights && weights_id(weights) == id;
    weights_destroy(weights);
    return same;
}

/* A later engine may give the same file another id, so the folder's copy decides. It has none of weights
 * that never played. */
static bool weights_continue(const Comparison *comparison, uint64_t old_id, uint64_t new_id)
{
    Path copy;
    if (weights_were_built_in(old_id) && have_id(weights_open(NULL, comparison->game, NULL), new_id))
        return true;
    return folder_weights_path(&copy, comparison->folder, old_id, NULL) &&
           (!path_exists(copy.text) || have_id(weights_load(copy.text, NULL), new_id));
}

/* Settings leave these out unless the user gives them, so their absence says something. */
static bool is_optional(const char *key)
{
    static const char *const KEYS[] = {
        "nodes", "depth", "time", "engine", "scale", "timeout", "jitter", NULL
    };
    return g_strv_contains(KEYS, key) || g_str_has_prefix(key, "option.");
}

static bool may_differ(const Comparison *comparison, const char *name, const char *key, const json_t *old,
                       const json_t *new)
{
    uint64_t old_id = 0;
    uint64_t new_id = 0;
    if (comparison->engine_settings && g_strv_contains(comparison->engine_settings, name))
        return true;
    if (!old || !new)
        return !is_optional(key);
    return !json_equal(old, new) && read_weights_id(key, old, &old_id) &&
           read_weights_id(key, new, &new_id) && weights_continue(comparison, old_id, new_id);
}

/* Gives `old` the values of `new` wherever the change of engine explains the difference. */
static void reconcile(const Comparison *comparison, const char *prefix, json_t *old, json_t *new)
{
    json_t *both = json_copy(old);
    json_object_update(both, new);
    for (void *at = json_object_iter(both); at; at = json_object_iter_next(both, at)) {
        const char *key = json_object_iter_key(at);
        g_autofree char *name = g_strconcat(prefix, *prefix ? "." : "", key, NULL);
        json_t *old_value = json_object_get(old, key);
        json_t *new_value = json_object_get(new, key);
        if (!may_differ(comparison, name, key, old_value, new_value)) {
            if (json_is_object(old_value) && json_is_object(new_value))
                reconcile(comparison, name, old_value, new_value);
        } else if (new_value) {
            json_object_set(old, key, new_value);
        } else {
            json_object_del(old, key);
        }
    }
    json_decref(both);
}

bool upgrade_check(const char *folder, const RunInfo *found, const RunInfo *wanted,
                   const char *const *engine_settings, bool *upgrade, Error *err)
{
    RunEra era = run_latest_era(found);
    RunInfo latest = *found;
    latest.settings = json_deep_copy(era.settings);
    latest.engine_revision = MAX(era.engine_revision, wanted->engine_revision);
    *upgrade =
        era.engine_revision < wanted->engine_revision || !json_object_get(era.settings, RUN_MEMORY_KEY);
    json_object_set_new(latest.settings, RUN_MEMORY_KEY, json_integer(run_info_memory_mib(found)));
    if (*upgrade)
        reconcile(&(Comparison){ folder, found->game, engine_settings }, "", latest.settings,
                  wanted->settings);
    bool ok = run_info_expect(&latest, wanted, err);
    json_decref(latest.settings);
    return ok;
}
