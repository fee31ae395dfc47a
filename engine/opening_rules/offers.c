#include "engine/opening_rules/offers.h"

#include "engine/opening_rules/rule.h"
#include "engine/rules/symmetry.h"

/* One of the board's symmetries, then a shift. */
typedef struct {
    int symmetry, dx, dy;
} Motion;

static Cell motion_apply(Motion motion, Cell cell)
{
    if (!cell_on_board(cell))
        return cell;
    Cell turned = symmetry_apply(motion.symmetry, cell);
    int x = cell_x(turned) + motion.dx;
    int y = cell_y(turned) + motion.dy;
    return point_on_board(x, y) ? cell_at(x, y) : (Cell)CELL_NONE;
}

static bool motion_keeps_pair(Motion motion, Cell a, Cell b)
{
    Cell to_a = motion_apply(motion, a);
    Cell to_b = motion_apply(motion, b);
    return (to_a == a && to_b == b) || (to_a == b && to_b == a);
}

CellSet offer_twins(const Cell moves[4], Cell move)
{
    CellSet twins = { 0 };
    cell_set_add(&twins, move);
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Cell turned = symmetry_apply(symmetry, moves[0]);
        for (int target = 0; target < FIFTH_PLY; target += 2) { /* the first stone lands on a black one */
            Motion motion = { symmetry, cell_x(moves[target]) - cell_x(turned),
                              cell_y(moves[target]) - cell_y(turned) };
            Cell twin = motion_apply(motion, move);
            if (twin != CELL_NONE && motion_keeps_pair(motion, moves[0], moves[2]) &&
                motion_keeps_pair(motion, moves[1], moves[3]))
                cell_set_add(&twins, twin);
        }
    }
    return twins;
}
