/* The transposition table. Each search has a stamp; entries stamped before the last table_forget() count as
 * empty in every way, so forgetting costs nothing and a game never depends on the one before.
 * Threads may find and store at once, without locks: an entry torn between two writers fails its check. */
#ifndef TENGEN_ENGINE_SEARCH_TRANSPOSITION_H
#define TENGEN_ENGINE_SEARCH_TRANSPOSITION_H

#include <stdatomic.h>
#include <stddef.h>

#include "engine/rules/cell.h"

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    int16_t score; /* a win counts its plies from this position */
    int16_t depth;
    int16_t network_score;
    Cell move;
    uint8_t bound : 2;
    uint8_t scored : 1;
    uint8_t no_vcf : 1;
    uint8_t faces_three : 1;
} TableEntry;

typedef struct {
    _Atomic uint64_t label; /* the stamp, above a check of the key and the entry */
    _Atomic uint64_t entry;
} TableSlot;

enum { BUCKET_SLOTS = 4 };

typedef struct {
    _Alignas(64) TableSlot slots[BUCKET_SLOTS];
} TableBucket;

typedef struct {
    void *memory;
    TableBucket *buckets;
    size_t mask;
    uint32_t stamp, first_stamp;
    bool on_huge_pages;
} TranspositionTable;

/* Uses the largest power of two that fits, and at least one bucket. */
bool table_init(TranspositionTable *table, size_t bytes);
void table_destroy(TranspositionTable *table);

void table_forget(TranspositionTable *table);
void table_begin_search(TranspositionTable *table);

/* Moves to huge pages if a search of this size would touch most of the table anyway. */
void table_expect_nodes(TranspositionTable *table, uint64_t nodes);

static inline void table_prefetch(const TranspositionTable *table, uint64_t key)
{
    __builtin_prefetch(&table->buckets[key & table->mask]);
}

/* Leaves `entry` as it is if the position is absent. */
bool table_find(const TranspositionTable *table, uint64_t key, TableEntry *entry);
void table_store(TranspositionTable *table, uint64_t key, TableEntry entry);

#endif
