#include "engine/solve/candidates.h"

/* A cell's four table entries are summed, so each field has room for four. */
enum {
    WORTH_MASK = 0x3FF,
    ONE_TWO = 1 << 10,   /* counts lines with an open two */
    ONE_THREE = 1 << 13, /* counts lines with a closed three or better */

    NEAR_LAST_ATTACK = 12,
    SURE_WORTH = 105,      /* an attack worth this much has the lowest cost */
    WORTH_OF_HALVING = 16, /* so much more worth halves the cost */
    BEST_DEFENCE_WORTH = 160,
    WORTH_OF_DEFENCE_COST = 16,
};

/* The worth of making a shape, and of taking the point where the opponent would. */
static const uint8_t MAKES[SHAPES] = {
    [SHAPE_ONE] = 1,         [SHAPE_CLOSED_TWO] = 6,   [SHAPE_OPEN_TWO] = 18,  [SHAPE_CLOSED_THREE] = 18,
    [SHAPE_OPEN_THREE] = 30, [SHAPE_CLOSED_FOUR] = 26, [SHAPE_OPEN_FOUR] = 60, [SHAPE_DOUBLE_FOUR] = 60,
};
static const uint8_t SPOILS[SHAPES] = {
    [SHAPE_CLOSED_TWO] = 1,  [SHAPE_OPEN_TWO] = 4,   [SHAPE_CLOSED_THREE] = 4, [SHAPE_OPEN_THREE] = 8,
    [SHAPE_CLOSED_FOUR] = 8, [SHAPE_OPEN_FOUR] = 16, [SHAPE_DOUBLE_FOUR] = 16,
};

void move_order_init(MoveOrder *move_order)
{
    for (GameKind game = 0; game < GAME_KINDS; game++) {
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
                Shape own = PATTERN_SHAPES[game][colour][pattern];
                Shape other = PATTERN_SHAPES[game][colour_other(colour)][pattern];
                int kind = own >= SHAPE_CLOSED_THREE ? ONE_THREE : own == SHAPE_OPEN_TWO ? ONE_TWO : 0;
                move_order->of_pattern[game][colour][pattern] = (uint16_t)(MAKES[own] + SPOILS[other] + kind);
            }
        }
    }
}

static inline int ordering_score(const MoveOrder *move_order, const Board *board, Colour colour, Cell cell)
{
    const uint16_t *table = move_order->of_pattern[board->game][colour];
    const Pattern *patterns = board_patterns(board, cell);
    return table[patterns[0]] + table[patterns[1]] + table[patterns[2]] + table[patterns[3]];
}

/* Exponential in the lack of worth, by straight pieces. */
static uint16_t attack_cost(int worth)
{
    int lack = worth < SURE_WORTH ? SURE_WORTH - worth : 0;
    return (uint16_t)(((WORTH_OF_HALVING + lack % WORTH_OF_HALVING) << lack / WORTH_OF_HALVING) / 4);
}

static CellSet legal_cells(const Board *board, CellSet cells)
{
    cells = cell_set_intersection(cells, board_empty_cells(board));
    return board_turn(board) == BLACK ? cell_set_without(cells, board_forbidden_cells(board)) : cells;
}

/* Against an open three, the attacker has time only for a four or a block. */
static CellSet timely_cells(const VcfSearch *search)
{
    const Board *board = search->board;
    Colour attacker = board_turn(board);
    Colour defender = colour_other(attacker);
    CellSet cells = board_near_cells(board);
    CELL_SET_FOR_EACH (cell, board_threat_cells(board, defender, THREAT_OPEN_FOUR)) {
        CellSet blocks = cell_set_intersection(search->stars[cell], board_four_cells(board, defender));
        if (board_allows(board, defender, cell))
            cells = cell_set_intersection(cells, cell_set_union(blocks, board_four_cells(board, attacker)));
    }
    return cells;
}

int candidate_attacks(const MoveOrder *move_order, const VcfSearch *search, VcfEffort effort,
                      GraphEdge *edges)
{
    const Board *board = search->board;
    Colour attacker = board_turn(board);
    CellSet fives = board_threat_cells(board, colour_other(attacker), THREAT_FIVE);
    if (cell_set_any(fives)) {
        edges[0] = (GraphEdge){ .move = cell_set_first(fives) };
        return cell_set_count(fives) == 1 && board_allows(board, attacker, edges[0].move);
    }

    /* An open two threatens only if a four can cross it. */
    CellSet near_fours = { 0 };
    CELL_SET_FOR_EACH (cell, board_four_cells(board, attacker))
        near_fours = cell_set_union(near_fours, search->stars[cell]);
    const CellSet *near_last = &search->stars[board_recent_move(board, 2)];

    CellSet cells = effort == VCF_QUICK ? timely_cells(search) : cell_set_whole_board();
    Cell list[BOARD_POINTS];
    int listed = cell_set_list(legal_cells(board, cells), list);
    int count = 0;
    for (int i = 0; i < listed; i++) {
        int sum = ordering_score(move_order, board, attacker, list[i]);
        int needed = cell_set_has(&near_fours, list[i]) ? ONE_TWO : ONE_THREE;
        edges[count] = (GraphEdge){ .move = list[i], .cost = (uint16_t)(sum & WORTH_MASK) };
        count += sum >= needed || effort == VCF_COMPLETE;
    }
    for (int i = 0; i < count; i++)
        edges[i].cost =
            attack_cost(edges[i].cost + NEAR_LAST_ATTACK * cell_set_has(near_last, edges[i].move));
    return count;
}

int candidate_defences(const MoveOrder *move_order, const Board *board, CellSet cells, GraphEdge *edges)
{
    int count = 0;
    CELL_SET_FOR_EACH (cell, legal_cells(board, cells)) {
        int worth = (ordering_score(move_order, board, BLACK, cell) & WORTH_MASK) +
                    (ordering_score(move_order, board, WHITE, cell) & WORTH_MASK);
        int lack = worth < BEST_DEFENCE_WORTH ? BEST_DEFENCE_WORTH - worth : 0;
        edges[count++] = (GraphEdge){ .move = cell, .cost = (uint16_t)(lack / WORTH_OF_DEFENCE_COST) };
    }
    return count;
}
