#include "engine/rules/symmetry.h"

#include "engine/rules/shape_tables.h"

void symmetric_key_toggle(SymmetricKey *key, Colour colour, Cell cell)
{
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        key->keys[symmetry] ^= MOVE_KEYS[colour][symmetry_apply(symmetry, cell)];
}

SymmetricKey symmetric_key_of(const Cell *cells, int count)
{
    SymmetricKey key = { 0 };
    for (int i = 0; i < count; i++)
        symmetric_key_toggle(&key, (Colour)(i & 1), cells[i]);
    return key;
}

uint64_t symmetric_key_canonical(const SymmetricKey *key, int *symmetry)
{
    int least = 0;
    for (int other = 1; other < SYMMETRIES; other++)
        if (key->keys[other] < key->keys[least])
            least = other;
    if (symmetry)
        *symmetry = least;
    return key->keys[least];
}

Cell symmetric_key_representative(const SymmetricKey *key, Cell cell)
{
    Cell lowest = cell;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        if (key->keys[symmetry] == key->keys[0] && symmetry_apply(symmetry, cell) < lowest)
            lowest = symmetry_apply(symmetry, cell);
    return lowest;
}
