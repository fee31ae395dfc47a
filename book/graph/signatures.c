#include "book/graph/signatures.h"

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

bool signatures_encode(const KeySet *set, Buffer *out, Error *err)
{
    g_autofree uint64_t *sorted = key_set_sorted(set);
    buffer_append_varint(out, set->count);
    for (size_t i = 0; i < set->count; i++)
        buffer_append_varint(out, sorted[i] - (i ? sorted[i - 1] : 0));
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
        key_set_add(set, signature);
    }
    return reader_finished(in) || error_set(err, "the data is damaged (in the list of games)");
}
