/* A set of cells, one bit each. */
#ifndef TENGEN_ENGINE_RULES_CELL_SET_H
#define TENGEN_ENGINE_RULES_CELL_SET_H

#include "engine/rules/cell.h"

typedef struct {
    uint64_t words[4];
} CellSet;

static inline CellSet cell_set_whole_board(void)
{
    const uint64_t four_rows = 0x7FFF7FFF7FFF7FFFU;
    return (CellSet){ { four_rows, four_rows, four_rows, four_rows >> CELL_STRIDE } };
}

static inline bool cell_set_has(const CellSet *set, Cell cell)
{
    return (set->words[cell >> 6] >> (cell & 63)) & 1U;
}

static inline void cell_set_add(CellSet *set, Cell cell)
{
    set->words[cell >> 6] |= (uint64_t)1 << (cell & 63);
}

static inline void cell_set_remove(CellSet *set, Cell cell)
{
    set->words[cell >> 6] &= ~((uint64_t)1 << (cell & 63));
}

static inline bool cell_set_any(CellSet set)
{
    return (set.words[0] | set.words[1] | set.words[2] | set.words[3]) != 0;
}

static inline int cell_set_count(CellSet set)
{
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += __builtin_popcountll(set.words[i]);
    return count;
}

static inline CellSet cell_set_union(CellSet a, CellSet b)
{
    for (int i = 0; i < 4; i++)
        a.words[i] |= b.words[i];
    return a;
}

static inline CellSet cell_set_intersection(CellSet a, CellSet b)
{
    for (int i = 0; i < 4; i++)
        a.words[i] &= b.words[i];
    return a;
}

static inline CellSet cell_set_without(CellSet a, CellSet b)
{
    for (int i = 0; i < 4; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

/* Removes and returns the lowest cell, or CELL_NONE if the set is empty. */
static inline Cell cell_set_pop(CellSet *set)
{
    unsigned filled = (unsigned)(set->words[0] != 0) | (unsigned)(set->words[1] != 0) << 1 |
                      (unsigned)(set->words[2] != 0) << 2 | (unsigned)(set->words[3] != 0) << 3;
    if (!filled)
        return CELL_NONE;
    int word = __builtin_ctz(filled);
    int bit = __builtin_ctzll(set->words[word]);
    set->words[word] &= set->words[word] - 1;
    return (Cell)(word * 64 + bit);
}

static inline Cell cell_set_first(CellSet set)
{
    return cell_set_pop(&set);
}

/* Writes the cells in rising order and returns their number. */
static inline int cell_set_list(CellSet set, Cell *cells)
{
    int count = 0;
    for (int i = 0; i < 4; i++)
        for (uint64_t word = set.words[i]; word; word &= word - 1)
            cells[count++] = (Cell)(i * 64 + __builtin_ctzll(word));
    return count;
}

/* Loops over a copy of `set`, declaring `cell`. Leave by `return`, not `break`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `cell` names a variable
#define CELL_SET_FOR_EACH(cell, set)                                                                         \
    for (CellSet cell##_rest = (set); cell_set_any(cell##_rest);)                                            \
        for (Cell cell = cell_set_pop(&cell##_rest); cell != CELL_NONE; cell = cell_set_pop(&cell##_rest))
// NOLINTEND(bugprone-macro-parentheses)

#endif
