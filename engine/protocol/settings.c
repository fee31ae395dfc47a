#include "engine/protocol/settings.h"

#include <glib.h>

#include "engine/protocol/words.h"

enum {
    NODES_PER_MS = 4000,      /* only to size the table */
    PROCESS_BYTES = 24 << 20, /* all but the table: code, weights, board, an open book */
    HELPER_BYTES = 4 << 20,   /* for each thread after the first */
    MIN_TABLE_BYTES = 64 << 10,
    DEFAULT_TABLE_CAP = 256 << 20,
};

static SettingRead read_param(ManagerSettings *settings, const char *text)
{
    for (const ParamSpec *spec = SEARCH_PARAM_SPECS; spec < SEARCH_PARAM_SPECS + SEARCH_PARAM_COUNT; spec++) {
        if (!protocol_scan_keyword(&text, spec->name))
            continue;
        int64_t value = 0;
        if (!protocol_scan_integer(&text, &value) || *text || value < spec->min || value > spec->max)
            return SETTING_BAD;
        search_params_set(&settings->params, spec, (int)value);
        G_STRUCT_MEMBER(int, &settings->params_set, spec->offset) = 1;
        return SETTING_PARAM;
    }
    return SETTING_UNKNOWN;
}

SettingRead manager_settings_read(ManagerSettings *settings, const char *text)
{
    TimeManager *time = &settings->time;
    const struct {
        const char *name;
        int64_t *value;
    } keys[] = {
        { "timeout_turn", &time->timeout_turn }, { "timeout_match", &time->timeout_match },
        { "time_left", &time->time_left },       { "time_increment", &time->time_increment },
        { "max_node", &time->max_node },         { "max_depth", &time->max_depth },
        { "max_memory", &settings->max_memory }, { "hash_size", &settings->hash_size },
        { "thread_num", &settings->thread_num }, { "show_detail", &settings->show_detail },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!protocol_scan_keyword(&text, keys[i].name))
            continue;
        int64_t value = 0;
        if (!protocol_scan_integer(&text, &value) || *text)
            return SETTING_BAD;
        *keys[i].value = CLAMP(value, -TIME_LARGEST_VALUE, TIME_LARGEST_VALUE);
        time->has_spent &= keys[i].value != &time->time_left;
        return SETTING_LIMIT;
    }
    return read_param(settings, text);
}

SearchParams manager_settings_params(const ManagerSettings *settings, SearchParams params)
{
    for (const ParamSpec *spec = SEARCH_PARAM_SPECS; spec < SEARCH_PARAM_SPECS + SEARCH_PARAM_COUNT; spec++)
        if (search_params_get(&settings->params_set, spec))
            search_params_set(&params, spec, search_params_get(&settings->params, spec));
    return params;
}

/* Helpers may take a quarter of max_memory. */
int manager_settings_threads(const ManagerSettings *settings)
{
    int64_t most =
        settings->max_memory > 0 ? 1 + settings->max_memory / 4 / HELPER_BYTES : SEARCH_MAX_THREADS;
    return (int)CLAMP(settings->thread_num, 1, MIN(most, SEARCH_MAX_THREADS));
}

size_t manager_settings_table_cap(const ManagerSettings *settings)
{
    int64_t cap = DEFAULT_TABLE_CAP;
    if (settings->hash_size > 0)
        cap = MIN(settings->hash_size, 1 << MAX_HASH_SIZE_LOG2) * 1024;
    if (settings->max_memory > 0)
        cap = MIN(cap, settings->max_memory - PROCESS_BYTES -
                           (int64_t)(manager_settings_threads(settings) - 1) * HELPER_BYTES);
    return (size_t)MAX(cap, MIN_TABLE_BYTES);
}

/* A table larger than the search can fill only costs time, in page faults. */
size_t manager_settings_table_bytes(const ManagerSettings *settings, int ply)
{
    size_t cap = manager_settings_table_cap(settings);
    SearchLimits limits = time_manager_limits(&settings->time, ply, 0);
    uint64_t thread_ms =
        (uint64_t)MIN(limits.milliseconds, INT32_MAX) * (uint64_t)manager_settings_threads(settings);
    uint64_t nodes = thread_ms ? thread_ms * NODES_PER_MS : UINT64_MAX;
    if (limits.nodes)
        nodes = MIN(nodes, limits.nodes);
    return nodes == UINT64_MAX || settings->hash_size > 0 ? cap : MIN(search_table_bytes(nodes), cap);
}
