#include "book/model/orientation.h"

Cell cell_to_canonical(const SymmetricKey *key, Cell cell)
{
    uint64_t canonical = symmetric_key_canonical(key, NULL);
    Cell lowest = CELL_NONE;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        if (key->keys[symmetry] == canonical && symmetry_apply(symmetry, cell) < lowest)
            lowest = symmetry_apply(symmetry, cell);
    return lowest;
}

CellSet cells_from_canonical(const SymmetricKey *key, Cell cell)
{
    uint64_t canonical = symmetric_key_canonical(key, NULL);
    CellSet cells = { 0 };
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        if (key->keys[symmetry] == canonical)
            cell_set_add(&cells, symmetry_apply(symmetry_inverse(symmetry), cell));
    return cells;
}

Cell cell_from_canonical(const SymmetricKey *key, Cell cell)
{
    return cell_set_first(cells_from_canonical(key, cell));
}

void position_from_canonical(const SymmetricKey *key, BookPosition *position)
{
    if (position->outside_move != CELL_NONE)
        position->outside_move = cell_from_canonical(key, position->outside_move);
    if (position->proof_move != CELL_NONE)
        position->proof_move = cell_from_canonical(key, position->proof_move);
}
