#include "book/graph/signatures.h"

#include "base/array.h"
#include "base/hash.h"
#include "engine/rules/symmetry.h"

/* Among 1.5 million games, two are mistaken for one in 1 book of 250. */
static const uint64_t LARGEST_SIGNATURE = (UINT64_C(1) << 48) - 1;

uint64_t game_signature(const Cell *cells, int count)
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

static int compare_signatures(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

bool signatures_encode(const KeySet *set, Buffer *out, Error *err)
{
    ARRAY(uint64_t) sorted = { 0 };
    for (size_t slot = 0; slot < set->capacity; slot++)
        if (set->slots[slot] && !ARRAY_PUSH(&sorted, set->slots[slot])) {
            ARRAY_FREE(&sorted);
            return error_out_of_memory(err);
        }
    ARRAY_SORT(&sorted, compare_signatures);
    buffer_append_varint(out, sorted.count);
    for (size_t i = 0; i < sorted.count; i++)
        buffer_append_varint(out, sorted.items[i] - (i ? sorted.items[i - 1] : 0));
    ARRAY_FREE(&sorted);
    return buffer_check(out, err);
}

bool signatures_decode(KeySet *set, Reader *in, Error *err)
{
    size_t count = reader_count(in, 1);
    uint64_t signature = 0;
    for (size_t i = 0; i < count && !in->failed; i++) {
        uint64_t gap = reader_varint_max(in, LARGEST_SIGNATURE - signature);
        in->failed |= gap == 0;
        signature += gap;
        if (!in->failed && !key_set_add(set, signature, NULL, err))
            return false;
    }
    return reader_finished(in) || error_set(err, "the data is damaged (in the list of games)");
}
