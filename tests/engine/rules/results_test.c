/* How games end, for both the fast board and the referee. */
#include "tests/support/rules.h"

static Board board;
static Referee referee;

static void expect_outcome(GameKind game, MoveList moves, Outcome expected)
{
    static const RefereeState STATES[] = { [OUTCOME_UNFINISHED] = REFEREE_PLAYING,
                                           [OUTCOME_BLACK_WINS] = REFEREE_BLACK_WON,
                                           [OUTCOME_WHITE_WINS] = REFEREE_WHITE_WON,
                                           [OUTCOME_DRAW] = REFEREE_DRAWN };
    board_init(&board, game);
    referee_init(&referee, game);
    for (int i = 0; i < moves.count; i++) {
        cr_assert_eq(board_outcome(&board), OUTCOME_UNFINISHED, "before move %d", i + 1);
        cr_assert_neq(referee_play(&referee, moves.cells[i]), RULING_IMPOSSIBLE, "move %d", i + 1);
        board_play(&board, moves.cells[i]);
    }
    cr_expect_eq(board_outcome(&board), expected, "%s", moves_text(moves.cells, moves.count).text);
    cr_expect_eq(referee.state, STATES[expected], "%s", moves_text(moves.cells, moves.count).text);
}

static void expect_outcomes(const char *moves, Outcome in_renju, Outcome in_freestyle)
{
    expect_outcome(GAME_FREESTYLE, test_moves(moves), in_freestyle);
    expect_outcome(GAME_RENJU, test_moves(moves), in_renju);
}

static void expect_refused(Cell cell, Legality why)
{
    cr_expect_eq(board_legality(&board, cell), why);
    cr_expect_eq(referee_play(&referee, cell), RULING_IMPOSSIBLE);
    cr_expect_eq(referee.move_count, board.moves.count);
}

Test(rule_results, five_wins_and_ends_the_game)
{
    expect_outcomes("a1 h8 b2 h9 c3 h10 d4 h11", OUTCOME_UNFINISHED, OUTCOME_UNFINISHED);
    expect_outcomes("a1 h8 b2 h9 c3 h10 d4 h11 e5", OUTCOME_BLACK_WINS, OUTCOME_BLACK_WINS);
    expect_outcomes("a1 h8 b2 h9 c3 h10 d4 h11 o15 h12", OUTCOME_WHITE_WINS, OUTCOME_WHITE_WINS);
    expect_refused(test_cell("e5"), MOVE_AFTER_END);
    expect_refused(CELL_PASS, MOVE_AFTER_END);
}

Test(rule_results, lines_do_not_wrap_round_the_edge)
{
    expect_outcomes("m1 h8 n1 h10 o1 h12 a2 j8 b2", OUTCOME_UNFINISHED, OUTCOME_UNFINISHED);
}

Test(rule_results, an_overline_wins_except_for_black_in_renju)
{
    expect_outcomes("a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8", OUTCOME_WHITE_WINS, OUTCOME_BLACK_WINS);
    expect_outcomes("a1 a8 c1 b8 f1 c8 i1 e8 l1 f8 o1 d8", OUTCOME_WHITE_WINS, OUTCOME_WHITE_WINS);
}

Test(rule_results, forks_are_fouls_only_for_black_in_renju)
{
    expect_outcomes("f8 a1 g8 c1 h9 e1 h10 g1 h8", OUTCOME_WHITE_WINS, OUTCOME_UNFINISHED);
    expect_outcomes("e8 a1 g8 c1 i8 e1 k8 g1 h8", OUTCOME_WHITE_WINS, OUTCOME_UNFINISHED);
    expect_outcomes("a1 f8 d1 g8 g1 h9 j1 h10 m1 h8", OUTCOME_UNFINISHED, OUTCOME_UNFINISHED);
    expect_outcomes("a1 e8 d1 g8 g1 i8 j1 k8 m1 h8", OUTCOME_UNFINISHED, OUTCOME_UNFINISHED);
}

Test(rule_results, having_to_block_is_no_excuse)
{
    expect_outcomes("h8 g6 f6 g5 f7 g4 h7 g3 g2 a1 g7", OUTCOME_WHITE_WINS, OUTCOME_UNFINISHED);
}

Test(rule_results, passes_start_at_the_fourth_move_and_two_in_a_row_draw)
{
    expect_outcomes("h8 h9", OUTCOME_UNFINISHED, OUTCOME_UNFINISHED);
    expect_refused(CELL_PASS, MOVE_EARLY_PASS);
    expect_outcomes("h8 h9 h10 pass a1 pass b1 c1 pass", OUTCOME_UNFINISHED, OUTCOME_UNFINISHED);
    cr_expect_eq(board_legality(&board, CELL_PASS), MOVE_LEGAL);
    expect_outcomes("h8 h9 h10 pass pass", OUTCOME_DRAW, OUTCOME_DRAW);
    expect_refused(test_cell("a1"), MOVE_AFTER_END);
}

Test(rule_results, only_empty_points_can_be_played)
{
    expect_outcomes("h8", OUTCOME_UNFINISHED, OUTCOME_UNFINISHED);
    expect_refused(CELL_CENTRE, MOVE_OCCUPIED);
    for (int byte = 0; byte < CELL_SLOTS; byte++)
        if (!cell_on_board((Cell)byte) && byte != CELL_PASS)
            expect_refused((Cell)byte, MOVE_OFF_BOARD);
}

/* No line has three stones of one colour in a row in this tiling, which has 113 Black points. */
static Colour tiling_colour(Cell cell)
{
    return (Colour)((cell_x(cell) / 2 + cell_y(cell)) % 2);
}

static MoveList filling_game(CellSet black, Cell last)
{
    CellSet sets[2] = { black, cell_set_without(cell_set_whole_board(), black) };
    cell_set_remove(&sets[BLACK], last);
    MoveList moves = { 0 };
    while (cell_set_any(cell_set_union(sets[BLACK], sets[WHITE])) || moves.count % 2 == WHITE) {
        Cell cell = cell_set_pop(&sets[moves.count % 2]);
        moves.cells[moves.count++] = cell == CELL_NONE ? (Cell)CELL_PASS : cell;
    }
    moves.cells[moves.count++] = last;
    return moves;
}

Test(rule_results, a_full_board_draws_unless_the_last_stone_wins)
{
    CellSet black = { 0 };
    CELL_SET_FOR_EACH (cell, cell_set_whole_board())
        if (tiling_colour(cell) == BLACK)
            cell_set_add(&black, cell);
    expect_outcome(GAME_RENJU, filling_game(black, test_cell("a1")), OUTCOME_DRAW);
    cr_expect_eq(board.stone_count, BOARD_POINTS);

    cell_set_add(&black, test_cell("c1"));
    cell_set_add(&black, test_cell("d1"));
    cell_set_remove(&black, test_cell("f1"));
    cell_set_remove(&black, test_cell("n15"));
    expect_outcome(GAME_RENJU, filling_game(black, test_cell("c1")), OUTCOME_BLACK_WINS);
    cr_expect_eq(board.stone_count, BOARD_POINTS);
}
