#include "base/key_set.h"

#include "base/array.h"

_Static_assert(sizeof(gsize) >= sizeof(uint64_t), "keys are stored in place of pointers");

// NOLINTBEGIN(performance-no-int-to-ptr)
bool key_set_has(const KeySet *set, uint64_t key)
{
    return set->keys && g_hash_table_contains(set->keys, GSIZE_TO_POINTER(key));
}

bool key_set_add(KeySet *set, uint64_t key)
{
    if (!set->keys)
        set->keys = g_hash_table_new(NULL, NULL);
    bool is_new = g_hash_table_add(set->keys, GSIZE_TO_POINTER(key));
    set->count += is_new;
    return is_new;
}
// NOLINTEND(performance-no-int-to-ptr)

void key_set_free(KeySet *set)
{
    g_clear_pointer(&set->keys, g_hash_table_unref);
    set->count = 0;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

uint64_t *key_set_sorted(const KeySet *set)
{
    g_autofree gpointer *pointers = set->keys ? g_hash_table_get_keys_as_array(set->keys, NULL) : NULL;
    uint64_t *keys = g_new(uint64_t, set->count);
    for (size_t i = 0; pointers && i < set->count; i++)
        keys[i] = GPOINTER_TO_SIZE(pointers[i]);
    array_sort(keys, set->count, sizeof *keys, compare_keys);
    return keys;
}
