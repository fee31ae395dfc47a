#include "base/keyed_array.h"

enum { FEWEST_SLOTS = 128, PREFETCH_AHEAD = 16 };

/* Where a search begins, and what the slots that it wants have in their upper bits. */
typedef struct {
    size_t slot;
    uint32_t tag;
    uint32_t number_mask;
} Probe;

KeyedArray keyed_array_of(size_t item_size)
{
    return (KeyedArray){ paged_array_of(item_size), paged_array_of(sizeof(uint32_t)) };
}

void keyed_array_free(KeyedArray *array)
{
    paged_array_free(&array->items);
    paged_array_free(&array->slots);
}

/* A key may be the least of several hashes, so its top bits are not even, and need mixing. */
static Probe probe_for(const KeyedArray *array, uint64_t key)
{
    uint64_t mixed = (uint64_t)((uint32_t)(key >> 32) * UINT32_C(0x9E3779B1)) * array->slots.count;
    return (Probe){ mixed >> 32, (uint32_t)mixed, (uint32_t)(array->slots.count - 1) };
}

static uint32_t *slot_at(const KeyedArray *array, size_t slot)
{
    return paged_array_at(&array->slots, slot & (array->slots.count - 1));
}

static uint32_t next_candidate(const KeyedArray *array, Probe *probe)
{
    for (uint32_t slot; (slot = *slot_at(array, probe->slot++)) != 0;)
        if ((slot & ~probe->number_mask) == probe->tag)
            return (slot & probe->number_mask) - 1;
    return NO_ITEM;
}

uint32_t keyed_array_find(const KeyedArray *array, uint64_t key, uint64_t mask)
{
    if (array->slots.count == 0)
        return NO_ITEM;
    for (Probe probe = probe_for(array, key);;) {
        uint32_t item = next_candidate(array, &probe);
        if (item == NO_ITEM || ((keyed_array_key(array, item) ^ key) & mask) == 0)
            return item;
    }
}

void keyed_array_prefetch_slot(const KeyedArray *array, uint64_t key)
{
    paged_array_prefetch(&array->slots, probe_for(array, key).slot);
}

void keyed_array_prefetch_item(const KeyedArray *array, uint64_t key)
{
    Probe probe = probe_for(array, key);
    uint32_t item = next_candidate(array, &probe);
    if (item != NO_ITEM)
        paged_array_prefetch(&array->items, item);
}

static void index_item(KeyedArray *array, uint32_t item)
{
    Probe probe = probe_for(array, keyed_array_key(array, item));
    while (*slot_at(array, probe.slot))
        probe.slot++;
    *slot_at(array, probe.slot) = probe.tag | (item + 1);
}

static bool has_room(size_t items, size_t slots)
{
    return items * 5 <= slots * 4;
}

bool keyed_array_reindex(KeyedArray *array)
{
    size_t count = array->items.count;
    size_t slots = FEWEST_SLOTS;
    while (!has_room(count, slots))
        slots *= 2;
    paged_array_free(&array->slots);
    if (slots - 1 > UINT32_MAX || !paged_array_extend(&array->slots, slots))
        return false;
    for (uint32_t item = 0; item < count; item++) {
        if (item + PREFETCH_AHEAD < count)
            keyed_array_prefetch_slot(array, keyed_array_key(array, item + PREFETCH_AHEAD));
        /* Items that could not be read would all fall into one slot. */
        if (item == 0 || keyed_array_key(array, item) != 0)
            index_item(array, item);
    }
    return true;
}

uint32_t keyed_array_add(KeyedArray *array, uint64_t key)
{
    uint32_t item = (uint32_t)array->items.count;
    uint64_t *added = paged_array_extend(&array->items, 1);
    if (!added)
        return NO_ITEM;
    *added = key;
    if (!has_room(array->items.count, array->slots.count))
        return keyed_array_reindex(array) ? item : NO_ITEM;
    index_item(array, item);
    return item;
}

bool keyed_array_save(KeyedArray *array, Database *database, int shelf, Error *err)
{
    return paged_array_save(&array->items, database, shelf, err) &&
           paged_array_save(&array->slots, database, shelf + 1, err);
}

bool keyed_array_restore(KeyedArray *array, Database *database, int shelf, Error *err)
{
    return paged_array_restore(&array->items, database, shelf, err) &&
           paged_array_restore(&array->slots, database, shelf + 1, err);
}
