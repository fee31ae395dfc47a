/* A set of 64-bit keys. Start from `KeySet set = { 0 };`. */
#ifndef TENGEN_BASE_KEY_SET_H
#define TENGEN_BASE_KEY_SET_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct {
    size_t count;
    uint64_t *slots; /* zero marks an empty one */
    size_t capacity;
    bool has_zero;
} KeySet;

bool key_set_has(const KeySet *set, uint64_t key);

/* Fails only when out of memory. `is_new`, if not NULL, tells whether the key was absent. */
bool key_set_add(KeySet *set, uint64_t key, bool *is_new, Error *err);

void key_set_free(KeySet *set); /* leaves it empty and usable */

#endif
