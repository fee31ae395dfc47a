#include "engine/referee/stones.h"

#include "engine/rules/symmetry.h"

static int compare(const Stones *a, const Stones *b)
{
    for (int i = 0; i < 8; i++) {
        uint64_t first = a->of[i / 4].words[i % 4];
        uint64_t second = b->of[i / 4].words[i % 4];
        if (first != second)
            return first < second ? -1 : 1;
    }
    return 0;
}

bool stones_equal(const Stones *a, const Stones *b)
{
    return compare(a, b) == 0;
}

static Stones turned(const MoveList *moves, int first, int second)
{
    Stones stones = { 0 };
    for (int ply = 0; ply < moves->count; ply++)
        if (moves->cells[ply] != CELL_PASS)
            cell_set_add(&stones.of[ply % 2],
                         symmetry_apply(second, symmetry_apply(first, moves->cells[ply])));
    return stones;
}

UprightStones stones_upright(const MoveList *moves)
{
    UprightStones upright = { turned(moves, 0, 0), .own_turns = 1 };
    bool is_symmetric = false;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Stones stones = turned(moves, symmetry, 0);
        int order = compare(&stones, &upright.stones);
        is_symmetric |= order == 0;
        if (order < 0)
            upright = (UprightStones){ stones, symmetry, 1 };
    }
    for (int symmetry = 1; is_symmetric && symmetry < SYMMETRIES; symmetry++) {
        Stones stones = turned(moves, upright.symmetry, symmetry);
        upright.own_turns |= (unsigned)stones_equal(&stones, &upright.stones) << symmetry;
    }
    return upright;
}

CellSet stones_twins(const UprightStones *upright, Cell cell)
{
    CellSet twins = { 0 };
    for (int turn = 0; turn < SYMMETRIES; turn++)
        if (upright->own_turns >> turn & 1)
            cell_set_add(&twins,
                         symmetry_apply(symmetry_inverse(upright->symmetry),
                                        symmetry_apply(turn, symmetry_apply(upright->symmetry, cell))));
    return twins;
}
