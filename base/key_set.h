/* A set of 64-bit hashes, in a GHashTable. Start from `KeySet set = { 0 };`. */
#ifndef TENGEN_BASE_KEY_SET_H
#define TENGEN_BASE_KEY_SET_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    size_t count;
    GHashTable *keys;
} KeySet;

bool key_set_has(const KeySet *set, uint64_t key);
bool key_set_add(KeySet *set, uint64_t key); /* true if it is new */
void key_set_free(KeySet *set);              /* leaves it empty and usable */

/* The `count` keys in rising order, so that no result depends on the table's own. The caller frees them. */
uint64_t *key_set_sorted(const KeySet *set);

#endif
