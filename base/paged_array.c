#include "base/paged_array.h"

#include <glib.h>
#include <string.h>

#include "base/hash.h"

enum {
    PAGE_BYTES = 512, /* at most: items are mostly used one at a time, far apart */
    SHELF_BITS = 40,
    CACHE_SHARES = 4, /* an array may keep this fraction of the database's cache */
    MEMORY_PAGE_BYTES = 4096,
};

struct PageCache {
    Database *database;
    int64_t count_row;     /* the pages follow it */
    ARRAY(uint64_t) pages; /* those in memory */
};

PagedArray paged_array_of(size_t item_size)
{
    PagedArray array = { .item_size = item_size };
    while (item_size << (array.page_bits + 1) <= PAGE_BYTES)
        array.page_bits++;
    return array;
}

void paged_array_free(PagedArray *array)
{
    if (array->cache) {
        database_release(array->cache->database);
        ARRAY_FREE(&array->cache->pages);
    }
    g_free(array->cache);
    free(array->page_hashes);
    free(array->items);
    *array = paged_array_of(array->item_size);
}

static size_t page_bytes(const PagedArray *array)
{
    return array->item_size << array->page_bits;
}

static size_t pages_for(const PagedArray *array, size_t count)
{
    return (count + ((size_t)1 << array->page_bits) - 1) >> array->page_bits;
}

static uint8_t *page_at(const PagedArray *array, size_t page)
{
    return array->items + page * page_bytes(array);
}

static int64_t row_of(const PagedArray *array, size_t page)
{
    return array->cache->count_row + 1 + (int64_t)page;
}

static uint64_t hash_of(const PagedArray *array, size_t page)
{
    return hash_bytes(page_at(array, page), page_bytes(array), 0) | 1;
}

void *paged_array_range(const PagedArray *array, size_t first, size_t count)
{
    size_t end = pages_for(array, MIN(first + count, array->stored));
    for (size_t page = first >> array->page_bits; page < end; page++) {
        if (array->page_hashes[page])
            continue;
        database_read_exactly(array->cache->database, row_of(array, page), page_at(array, page),
                              page_bytes(array));
        array->page_hashes[page] = hash_of(array, page);
        ARRAY_ADD(&array->cache->pages, page);
    }
    return array->items + first * array->item_size;
}

/* Memory that is never touched costs nothing, so there is room for the pages that are not read. */
static bool reserve(PagedArray *array, size_t count)
{
    size_t whole_pages = pages_for(array, count) << array->page_bits;
    return whole_pages <= array->capacity ||
           array_grow(&array->items, &array->capacity, whole_pages, array->item_size);
}

void *paged_array_extend(PagedArray *array, size_t count)
{
    size_t first = array->count;
    if (!reserve(array, first + count))
        return NULL;
    size_t old_pages = pages_for(array, first);
    size_t new_pages = pages_for(array, first + count) - old_pages;
    if (new_pages)
        memset(page_at(array, old_pages), 0, new_pages * page_bytes(array));
    array->count += count;
    return paged_array_range(array, first, count);
}

static void attach(PagedArray *array, Database *database, int shelf)
{
    array->cache = g_new0(PageCache, 1);
    array->cache->database = database_hold(database);
    array->cache->count_row = (int64_t)shelf << SHELF_BITS;
}

static bool forget_pages(PagedArray *array, Error *err)
{
    g_clear_pointer(&array->items, free);
    free(array->page_hashes);
    ARRAY_FREE(&array->cache->pages);
    size_t pages = pages_for(array, array->count);
    array->capacity = 0;
    array->stored = pages << array->page_bits;
    array->page_hashes = calloc(pages + 1, sizeof *array->page_hashes);
    /* Growing a small block would copy it, and so touch all of it. */
    return (array->page_hashes && reserve(array, array->count + array->count / 4 + 1)) ||
           error_out_of_memory(err);
}

static bool take_in_new_pages(PagedArray *array, Error *err)
{
    size_t pages = pages_for(array, array->count);
    uint64_t *hashes = realloc(array->page_hashes, (pages + 1) * sizeof *hashes);
    if (!hashes)
        return error_out_of_memory(err);
    array->page_hashes = hashes;
    for (size_t page = array->stored >> array->page_bits; page < pages; page++) {
        hashes[page] = 0;
        if (!ARRAY_PUSH(&array->cache->pages, page))
            return error_out_of_memory(err);
    }
    array->stored = pages << array->page_bits;
    return true;
}

bool paged_array_save(PagedArray *array, Database *database, int shelf, Error *err)
{
    if (!array->cache)
        attach(array, database, shelf);
    if (!take_in_new_pages(array, err))
        return false;
    PageCache *cache = array->cache;
    ARRAY_SORT(&cache->pages, array_compare_u64);
    size_t resident = 0;
    size_t last_block = SIZE_MAX;
    for (size_t i = 0; i < cache->pages.count; i++) {
        size_t page = cache->pages.items[i];
        uint64_t hash = hash_of(array, page);
        if (hash != array->page_hashes[page])
            database_write(database, row_of(array, page), page_at(array, page), page_bytes(array));
        array->page_hashes[page] = hash;
        size_t block = page * page_bytes(array) / MEMORY_PAGE_BYTES;
        resident += block != last_block ? MEMORY_PAGE_BYTES : 0;
        last_block = block;
    }
    uint64_t count = array->count;
    database_write(database, cache->count_row, &count, sizeof count);
    return resident <= database_cache_bytes(database) / CACHE_SHARES || forget_pages(array, err);
}

bool paged_array_restore(PagedArray *array, Database *database, int shelf, Error *err)
{
    PagedArray old = *array;
    *array = paged_array_of(old.item_size);
    paged_array_free(&old);
    attach(array, database, shelf);
    uint64_t count = 0;
    database_read_exactly(database, array->cache->count_row, &count, sizeof count);
    array->count = count;
    return database_check(database, err) && forget_pages(array, err);
}
