#include "book/graph/signatures.h"

#include <glib.h>

#include "base/hash.h"
#include "engine/rules/symmetry.h"

/* Among 1.5 million games, two are mistaken for one in 1 book of 250. */
static const uint64_t LARGEST_SIGNATURE = (UINT64_C(1) << 48) - 1;

/* A set wants its keys in their upper bits. */
enum { KEY_SHIFT = 16 };

static uint64_t game_signature(const Cell *cells, int count)
{
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        Cell turned[MAX_PLIES] = { 0 };
        for (int i = 0; i < count; i++)
            turned[i] = symmetry_apply(symmetry, cells[i]);
        uint64_t hash = hash_bytes(turned, (size_t)count, 0);
        least = hash < least ? hash : least;
    }
    uint64_t signature = least & LARGEST_SIGNATURE;
    return signature ? signature : 1;
}

bool signatures_add_game(KeyedArray *set, const Cell *cells, int count, bool *is_new, Error *err)
{
    uint64_t key = game_signature(cells, count) << KEY_SHIFT;
    *is_new = keyed_array_find(set, key, UINT64_MAX) == NO_ITEM;
    return !*is_new || keyed_array_add(set, key) != NO_ITEM || error_out_of_memory(err);
}

bool signatures_encode(const KeyedArray *set, Buffer *out, Error *err)
{
    size_t count = set ? set->items.count : 0;
    g_autofree uint64_t *sorted = g_new(uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = keyed_array_key(set, i) >> KEY_SHIFT;
    array_sort(sorted, count, sizeof *sorted, array_compare_u64);
    buffer_append_varint(out, count);
    for (size_t i = 0; i < count; i++)
        buffer_append_varint(out, sorted[i] - (i ? sorted[i - 1] : 0));
    return buffer_check(out, err);
}

bool signatures_decode(KeyedArray *set, Reader *in, Error *err)
{
    size_t count = reader_count(in, 1);
    uint64_t signature = 0;
    for (size_t i = 0; i < count && !in->failed; i++) {
        uint64_t gap = reader_varint_max(in, LARGEST_SIGNATURE - signature);
        in->failed |= gap == 0;
        signature += gap;
        if (keyed_array_add(set, signature << KEY_SHIFT) == NO_ITEM)
            return error_out_of_memory(err);
    }
    return reader_finished(in) || error_set(err, "the data is damaged (in the list of games)");
}
