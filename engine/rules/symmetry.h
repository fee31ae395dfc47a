/* The eight symmetries of the board, and a position's key under them. Files store both. */
#ifndef TENGEN_ENGINE_RULES_SYMMETRY_H
#define TENGEN_ENGINE_RULES_SYMMETRY_H

#include "engine/rules/cell.h"

enum { SYMMETRIES = 8 };

/* Bit 0 mirrors x, bit 1 mirrors y, then bit 2 swaps them. 0 is the identity. A pass stays a pass. */
static inline Cell symmetry_apply(int symmetry, Cell cell)
{
    if (!cell_on_board(cell))
        return cell;
    int x = (symmetry & 1) ? BOARD_SIZE - 1 - cell_x(cell) : cell_x(cell);
    int y = (symmetry & 2) ? BOARD_SIZE - 1 - cell_y(cell) : cell_y(cell);
    return (symmetry & 4) ? cell_at(y, x) : cell_at(x, y);
}

static inline int symmetry_inverse(int symmetry)
{
    return symmetry == 5 || symmetry == 6 ? symmetry ^ 3 : symmetry;
}

/* The stones and the side to move, hashed in each orientation. Zero is the empty board. */
typedef struct {
    uint64_t keys[SYMMETRIES];
} SymmetricKey;

/* Plays a move of `colour`, or takes it back. */
void symmetric_key_toggle(SymmetricKey *key, Colour colour, Cell cell);

/* The key after `count` moves from the empty board. */
SymmetricKey symmetric_key_of(const Cell *cells, int count);

/* The same for all eight orientations. `symmetry`, if not NULL, receives the lowest symmetry that
 * turns this position into the canonical one. */
uint64_t symmetric_key_canonical(const SymmetricKey *key, int *symmetry);

/* The lowest cell that is the same move as `cell`, given the position's own symmetries. */
Cell symmetric_key_representative(const SymmetricKey *key, Cell cell);

#endif
