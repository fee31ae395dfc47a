#include "engine/search/transposition.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"

enum { DEPTH_PER_SEARCH_OF_AGE = 128, BUCKETS_A_PAGE = 4096 / sizeof(TableBucket) };

bool table_init(TranspositionTable *table, size_t bytes)
{
    size_t count = 1;
    while (count <= bytes / sizeof(TableBucket) / 2)
        count *= 2;
    /* calloc, unlike aligned_alloc and memset, leaves the pages of a large table untouched. */
    void *memory = calloc((count + 1) * sizeof(TableBucket), 1);
    if (!memory)
        return false;
    size_t padding = (0 - (uintptr_t)memory) % sizeof(TableBucket);
    *table =
        (TranspositionTable){ memory, (TableBucket *)((char *)memory + padding), count - 1, 1, 1, false };
    return true;
}

void table_destroy(TranspositionTable *table)
{
    free(table->memory);
}

void table_forget(TranspositionTable *table)
{
    if (table->stamp > UINT32_MAX / 2) {
        memset(table->buckets, 0, (table->mask + 1) * sizeof(TableBucket));
        table->stamp = 0;
    }
    table->first_stamp = ++table->stamp;
}

void table_begin_search(TranspositionTable *table)
{
    table->stamp++;
}

void table_expect_nodes(TranspositionTable *table, uint64_t nodes)
{
    if (table->on_huge_pages || nodes / 2 <= table->mask / BUCKETS_A_PAGE)
        return;
    pages_prefer_huge(table->buckets, (table->mask + 1) * sizeof(TableBucket));
    table->on_huge_pages = true;
}

static uint32_t check_of(uint64_t key, uint64_t entry)
{
    return (uint32_t)((key ^ entry) >> 32) ^ (uint32_t)entry;
}

static TableEntry unpacked(uint64_t bits)
{
    _Static_assert(sizeof(TableEntry) == sizeof bits, "an entry is read and written whole");
    TableEntry entry;
    memcpy(&entry, &bits, sizeof entry);
    return entry;
}

/* The slot that holds `key`, whose entry is then in `bits`; or NULL. */
static TableSlot *find_slot(const TranspositionTable *table, uint64_t key, uint64_t *bits)
{
    TableSlot *slots = table->buckets[key & table->mask].slots;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        uint64_t label = atomic_load_explicit(&slots[i].label, memory_order_relaxed);
        *bits = atomic_load_explicit(&slots[i].entry, memory_order_relaxed);
        if ((uint32_t)label == check_of(key, *bits) && label >> 32 >= table->first_stamp)
            return &slots[i];
    }
    return NULL;
}

bool table_find(const TranspositionTable *table, uint64_t key, TableEntry *entry)
{
    uint64_t bits = 0;
    if (!find_slot(table, key, &bits))
        return false;
    *entry = unpacked(bits);
    return true;
}

static TableSlot *least_useful(const TranspositionTable *table, TableSlot *slots)
{
    int least = 0;
    int64_t least_worth = INT64_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        uint32_t stamp = (uint32_t)(atomic_load_explicit(&slots[i].label, memory_order_relaxed) >> 32);
        int depth = unpacked(atomic_load_explicit(&slots[i].entry, memory_order_relaxed)).depth;
        int64_t worth = depth - (int64_t)(table->stamp - stamp) * DEPTH_PER_SEARCH_OF_AGE;
        worth = stamp < table->first_stamp ? INT64_MIN : worth;
        least = worth < least_worth ? i : least;
        least_worth = worth < least_worth ? worth : least_worth;
    }
    return &slots[least];
}

void table_store(TranspositionTable *table, uint64_t key, TableEntry entry)
{
    uint64_t bits = 0;
    TableSlot *slot = find_slot(table, key, &bits);
    if (!slot)
        slot = least_useful(table, table->buckets[key & table->mask].slots);
    memcpy(&bits, &entry, sizeof bits);
    atomic_store_explicit(&slot->label, (uint64_t)table->stamp << 32 | check_of(key, bits),
                          memory_order_relaxed);
    atomic_store_explicit(&slot->entry, bits, memory_order_relaxed);
}
