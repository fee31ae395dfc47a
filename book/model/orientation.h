/* Cells to and from a position's canonical orientation, in which a book keeps them. */
#ifndef TENGEN_BOOK_MODEL_ORIENTATION_H
#define TENGEN_BOOK_MODEL_ORIENTATION_H

#include "book/model/position.h"
#include "engine/rules/symmetry.h"

/* The same cell for all moves that the position's own symmetry makes equal. */
Cell cell_to_canonical(const SymmetricKey *key, Cell cell);

/* The lowest of the moves that a canonical cell stands for. */
Cell cell_from_canonical(const SymmetricKey *key, Cell cell);

/* All of them. */
CellSet cells_from_canonical(const SymmetricKey *key, Cell cell);

/* Turns the position's `outside_move` and `proof_move`. */
void position_from_canonical(const SymmetricKey *key, BookPosition *position);

/* The key after the side to move at `ply` plays `cell`. */
static inline SymmetricKey symmetric_key_after(const SymmetricKey *key, int ply, Cell cell)
{
    SymmetricKey after = *key;
    symmetric_key_toggle(&after, ply % 2 ? WHITE : BLACK, cell);
    return after;
}

#endif
