#include "base/key_set.h"

#include <stdlib.h>

#include "base/random.h"

enum { FIRST_CAPACITY = 64 };

/* The slot that holds the key, or the empty one where it belongs. */
static size_t slot_of(const uint64_t *slots, size_t capacity, uint64_t key)
{
    size_t slot = random_mix(key) & (capacity - 1);
    while (slots[slot] && slots[slot] != key)
        slot = (slot + 1) & (capacity - 1);
    return slot;
}

static bool grow(KeySet *set)
{
    size_t capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    uint64_t *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            slots[slot_of(slots, capacity, set->slots[i])] = set->slots[i];
    free(set->slots);
    set->slots = slots;
    set->capacity = capacity;
    return true;
}

bool key_set_has(const KeySet *set, uint64_t key)
{
    if (key == 0)
        return set->has_zero;
    return set->capacity && set->slots[slot_of(set->slots, set->capacity, key)] == key;
}

bool key_set_add(KeySet *set, uint64_t key, bool *is_new, Error *err)
{
    bool absent = !key_set_has(set, key);
    if (is_new)
        *is_new = absent;
    if (!absent)
        return true;
    if (4 * set->count >= 3 * set->capacity && !grow(set))
        return error_out_of_memory(err);
    if (key == 0)
        set->has_zero = true;
    else
        set->slots[slot_of(set->slots, set->capacity, key)] = key;
    set->count++;
    return true;
}

void key_set_free(KeySet *set)
{
    free(set->slots);
    *set = (KeySet){ 0 };
}
