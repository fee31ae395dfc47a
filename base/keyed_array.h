/* A paged array whose items begin with a 64-bit hash, by which they are found. Four bytes a slot: the item's
 * number, and in the bits left over some more of its key, so that a search seldom reads another item. Only
 * the first item may have the key 0. */
#ifndef TENGEN_BASE_KEYED_ARRAY_H
#define TENGEN_BASE_KEYED_ARRAY_H

#include "base/paged_array.h"

#define NO_ITEM UINT32_MAX

typedef struct {
    PagedArray items, slots;
} KeyedArray;

KeyedArray keyed_array_of(size_t item_size);
void keyed_array_free(KeyedArray *array);

static inline uint64_t keyed_array_key(const KeyedArray *array, uint32_t item)
{
    return *(const uint64_t *)paged_array_at(&array->items, item);
}

/* The item whose key has the same bits under `mask`, which covers the upper half; or NO_ITEM. */
uint32_t keyed_array_find(const KeyedArray *array, uint64_t key, uint64_t mask);

/* Start fetching what a search will read first, and then next. Items lie in no order, so a large array
 * spends its time waiting for memory unless it asks ahead. */
void keyed_array_prefetch_slot(const KeyedArray *array, uint64_t key);
void keyed_array_prefetch_item(const KeyedArray *array, uint64_t key);

/* Adds an item that is zero but for its key. NO_ITEM when out of memory. When the slots fill up, which is
 * each time the array has doubled, every item is read. */
uint32_t keyed_array_add(KeyedArray *array, uint64_t key);

/* For items that were appended to `items` directly. False when out of memory. */
bool keyed_array_reindex(KeyedArray *array);

/* They take this shelf and the next. */
bool keyed_array_save(KeyedArray *array, Database *database, int shelf, Error *err);
bool keyed_array_restore(KeyedArray *array, Database *database, int shelf, Error *err);

#endif
