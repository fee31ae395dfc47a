#include "engine/search/transposition.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH_PER_SEARCH_OF_AGE = 128 };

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
    *table = (TranspositionTable){ memory, (TableBucket *)((char *)memory + padding), count - 1, 1, 1 };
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

static bool holds(const TranspositionTable *table, const TableEntry *entry, uint64_t key)
{
    return entry->check == (uint32_t)(key >> 32) && entry->stamp >= table->first_stamp;
}

const TableEntry *table_find(const TranspositionTable *table, uint64_t key)
{
    const TableEntry *entries = table->buckets[key & table->mask].entries;
    for (int i = 0; i < BUCKET_ENTRIES; i++)
        if (holds(table, &entries[i], key))
            return &entries[i];
    return NULL;
}

static TableEntry *least_useful(const TranspositionTable *table, TableEntry *entries)
{
    int least = 0;
    int64_t least_worth = INT64_MAX;
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        int64_t age = table->stamp - entries[i].stamp;
        int64_t worth = entries[i].depth - age * DEPTH_PER_SEARCH_OF_AGE;
        worth = entries[i].stamp < table->first_stamp ? INT64_MIN : worth;
        least = worth < least_worth ? i : least;
        least_worth = worth < least_worth ? worth : least_worth;
    }
    return &entries[least];
}

void table_store(TranspositionTable *table, uint64_t key, TableEntry entry)
{
    TableEntry *entries = table->buckets[key & table->mask].entries;
    const TableEntry *same = table_find(table, key);
    entry.check = (uint32_t)(key >> 32);
    entry.stamp = table->stamp;
    *(same ? &entries[same - entries] : least_useful(table, entries)) = entry;
}
