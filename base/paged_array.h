/* A growable array that can be kept in a database. Its pages are then read when first used, and written only
 * if they have changed, so a save costs what was touched since the last.
 *
 * A page that cannot be read holds zeros, and the database remembers the failure. Until it is first saved or
 * restored, any number of threads may read the array; from then on, one. */
#ifndef TENGEN_BASE_PAGED_ARRAY_H
#define TENGEN_BASE_PAGED_ARRAY_H

#include "base/array.h"
#include "base/database.h"

typedef struct PageCache PageCache;

typedef struct {
    uint8_t *items;
    size_t count, capacity, item_size;
    int page_bits;         /* a page has two to this power of items */
    size_t stored;         /* items from here on are in memory only */
    uint64_t *page_hashes; /* as stored; 0 for a page that is not in memory */
    PageCache *cache;
} PagedArray;

PagedArray paged_array_of(size_t item_size);
void paged_array_free(PagedArray *array); /* leaves it empty and usable */

/* Reads the pages of these items, so that they can be used from one pointer. */
void *paged_array_range(const PagedArray *array, size_t first, size_t count);

/* Valid until the array next grows or is saved. */
static inline void *paged_array_at(const PagedArray *array, size_t index)
{
    if (index < array->stored && !array->page_hashes[index >> array->page_bits])
        return paged_array_range(array, index, 1);
    return array->items + index * array->item_size;
}

static inline void paged_array_prefetch(const PagedArray *array, size_t index)
{
    __builtin_prefetch(array->items + index * array->item_size);
}

/* Appends zeroed items and returns the first, or NULL when out of memory. */
void *paged_array_extend(PagedArray *array, size_t count);

/* Arrays in one database need different `shelf` numbers, from 1. Rows below 2^40 are left for other uses.
 * Both leave a failure in the database, but for lack of memory. */
bool paged_array_save(PagedArray *array, Database *database, int shelf, Error *err);
bool paged_array_restore(PagedArray *array, Database *database, int shelf, Error *err);

#endif
