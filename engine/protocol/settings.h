/* The numbers that a manager sets with INFO. */
#ifndef TENGEN_ENGINE_PROTOCOL_SETTINGS_H
#define TENGEN_ENGINE_PROTOCOL_SETTINGS_H

#include "engine/service/time_manager.h"

enum { MAX_HASH_SIZE_LOG2 = 24 /* of KiB */ };

/* Set `time` to TIME_MANAGER_UNSET, and zero the rest. */
typedef struct {
    TimeManager time;
    int64_t max_memory; /* bytes */
    int64_t hash_size;  /* KiB */
    int64_t thread_num, show_detail;
    SearchParams params, params_set; /* a parameter that was set is 1 in the second */
} ManagerSettings;

typedef enum { SETTING_UNKNOWN, SETTING_BAD, SETTING_LIMIT, SETTING_PARAM } SettingRead;

/* Reads "key value". */
SettingRead manager_settings_read(ManagerSettings *settings, const char *text);

/* `params`, with those that the manager set. */
SearchParams manager_settings_params(const ManagerSettings *settings, SearchParams params);

int manager_settings_threads(const ManagerSettings *settings);

/* The largest table that keeps the process within max_memory, and the one to use for a move at this ply. */
size_t manager_settings_table_cap(const ManagerSettings *settings);
size_t manager_settings_table_bytes(const ManagerSettings *settings, int ply);

#endif
