#include "engine/search/horizon.h"

enum { VCF_NODES_MAX = 120 }; /* a position full of fours would otherwise try every order */

typedef struct {
    Searcher *searcher;
    Board *board;
    Colour attacker, defender;
    uint64_t last_node;
} Chase;

static Tactic chase_from(const Chase *chase, CellSet fours, int fours_left);

/* Whether a four here also prepares another. */
static bool builds_on(const Chase *chase, Cell cell)
{
    int lines = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        lines += board_shape(chase->board, chase->attacker, cell, direction) >= SHAPE_CLOSED_THREE;
    return lines >= 2;
}

/* After a four at `cell` and its block. */
static int continue_chase(const Chase *chase, Cell cell, int fours_left)
{
    Tactic tactic = tactics_at_once(chase->board);
    if (tactic.plies)
        return tactic.plies > 0 ? tactic.plies : 0;

    CellSet fours = board_four_cells(chase->board, chase->attacker);
    CellSet wanted = cell_set_union(STAR_CELLS[cell],
                                    board_threat_cells(chase->board, chase->attacker, THREAT_FOUR_THREE));
    if (tactic.move != CELL_NONE) {
        wanted = (CellSet){ 0 };
        cell_set_add(&wanted, tactic.move);
    }
    return chase_from(chase, cell_set_intersection(fours, wanted), fours_left).plies;
}

/* The plies to a five after a four at `cell`, counting that move, or 0. */
static int try_four(const Chase *chase, Cell cell, int fours_left)
{
    Board *board = chase->board;
    bool trap_possible = chase->defender == BLACK && (board_has_threat(board, BLACK, THREAT_FOUL) ||
                                                      board_has_threat(board, BLACK, THREAT_DOUBLE_THREE));
    bool answers_four = board_has_threat(board, chase->defender, THREAT_FIVE);
    bool promising = answers_four || builds_on(chase, cell);
    if ((!promising && !trap_possible) || !board_allows(board, chase->attacker, cell))
        return 0;

    CellSet completions = board_completions(board, chase->attacker, cell);
    Cell block = cell_set_pop(&completions);
    if (cell_set_any(completions) || !board_allows(board, chase->defender, block))
        return 3;
    Threat counter = board_threat(board, chase->defender, block);
    if (!promising || counter >= THREAT_OPEN_FOUR || fours_left == 0)
        return 0;
    bool three_is_real = chase->attacker == WHITE || board->game != GAME_RENJU;
    if (three_is_real && counter < THREAT_FOUR &&
        board_threat(board, chase->attacker, cell) == THREAT_FOUR_THREE)
        return 5;

    searcher_play(chase->searcher, cell);
    searcher_play(chase->searcher, block);
    int plies = continue_chase(chase, cell, fours_left - 1);
    board_undo(board);
    board_undo(board);
    return plies ? plies + 2 : 0;
}

static Tactic chase_from(const Chase *chase, CellSet fours, int fours_left)
{
    CellSet forks =
        cell_set_intersection(fours, board_threat_cells(chase->board, chase->attacker, THREAT_FOUR_THREE));
    Cell cells[BOARD_POINTS];
    int count = cell_set_list(forks, cells);
    count += cell_set_list(cell_set_without(fours, forks), cells + count);
    for (int i = 0; i < count && chase->searcher->nodes < chase->last_node; i++) {
        int plies = try_four(chase, cells[i], fours_left);
        if (plies)
            return (Tactic){ plies, cells[i] };
    }
    return (Tactic){ 0, CELL_NONE };
}

Tactic horizon_find_vcf(Searcher *searcher)
{
    Colour attacker = board_turn(searcher->board);
    CellSet fours = board_four_cells(searcher->board, attacker);
    if (!cell_set_any(fours))
        return (Tactic){ 0, CELL_NONE };
    Chase chase = { searcher, searcher->board, attacker, colour_other(attacker),
                    searcher->nodes + VCF_NODES_MAX };
    return chase_from(&chase, fours, searcher->params.vcf_fours);
}
