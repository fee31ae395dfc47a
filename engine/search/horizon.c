#include "engine/search/horizon.h"

enum { VCF_NODES_MAX = 120 }; /* a position full of fours would otherwise try every order */

typedef struct {
    Searcher *searcher;
    Board *board;
    Colour attacker, defender;
    uint64_t last_node;
} HorizonVcf;

static Tactic try_fours(const HorizonVcf *vcf, CellSet fours, int fours_left);

/* Whether a four here also prepares another. */
static bool builds_on(const HorizonVcf *vcf, Cell cell)
{
    int lines = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        lines += board_shape(vcf->board, vcf->attacker, cell, direction) >= SHAPE_CLOSED_THREE;
    return lines >= 2;
}

/* After a four at `cell` and its block. */
static int continue_vcf(const HorizonVcf *vcf, Cell cell, int fours_left)
{
    Tactic tactic = tactics_at_once(vcf->board);
    if (tactic.plies)
        return tactic.plies > 0 ? tactic.plies : 0;

    CellSet fours = board_four_cells(vcf->board, vcf->attacker);
    CellSet wanted =
        cell_set_union(STAR_CELLS[cell], board_threat_cells(vcf->board, vcf->attacker, THREAT_FOUR_THREE));
    if (tactic.move != CELL_NONE) {
        wanted = (CellSet){ 0 };
        cell_set_add(&wanted, tactic.move);
    }
    return try_fours(vcf, cell_set_intersection(fours, wanted), fours_left).plies;
}

/* The plies to a five after a four at `cell`, counting that move, or 0. */
static int try_four(const HorizonVcf *vcf, Cell cell, int fours_left)
{
    Board *board = vcf->board;
    bool trap_possible = vcf->defender == BLACK && (board_has_threat(board, BLACK, THREAT_FOUL) ||
                                                    board_has_threat(board, BLACK, THREAT_DOUBLE_THREE));
    bool answers_four = board_has_threat(board, vcf->defender, THREAT_FIVE);
    bool promising = answers_four || builds_on(vcf, cell);
    if ((!promising && !trap_possible) || !board_allows(board, vcf->attacker, cell))
        return 0;

    CellSet completions = board_completions(board, vcf->attacker, cell);
    Cell block = cell_set_pop(&completions);
    if (cell_set_any(completions) || !board_allows(board, vcf->defender, block))
        return 3;
    Threat counter = board_threat(board, vcf->defender, block);
    if (!promising || counter >= THREAT_OPEN_FOUR || fours_left == 0)
        return 0;
    bool three_is_real = vcf->attacker == WHITE || board->game != GAME_RENJU;
    if (three_is_real && counter < THREAT_FOUR &&
        board_threat(board, vcf->attacker, cell) == THREAT_FOUR_THREE)
        return 5;

    searcher_play(vcf->searcher, cell);
    searcher_play(vcf->searcher, block);
    int plies = continue_vcf(vcf, cell, fours_left - 1);
    board_undo(board);
    board_undo(board);
    return plies ? plies + 2 : 0;
}

static Tactic try_fours(const HorizonVcf *vcf, CellSet fours, int fours_left)
{
    CellSet forks =
        cell_set_intersection(fours, board_threat_cells(vcf->board, vcf->attacker, THREAT_FOUR_THREE));
    Cell cells[BOARD_POINTS];
    int count = cell_set_list(forks, cells);
    count += cell_set_list(cell_set_without(fours, forks), cells + count);
    for (int i = 0; i < count && vcf->searcher->nodes < vcf->last_node; i++) {
        int plies = try_four(vcf, cells[i], fours_left);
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
    HorizonVcf vcf = { searcher, searcher->board, attacker, colour_other(attacker),
                       searcher->nodes + VCF_NODES_MAX };
    return try_fours(&vcf, fours, searcher->params.vcf_fours);
}
