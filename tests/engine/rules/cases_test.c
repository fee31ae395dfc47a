/* Positions with known answers, put to both the fast board and the referee. */
#include "base/array.h"
#include "engine/rules/symmetry.h"
#include "tests/support/rules.h"

static const char *referee_verdict(const Board *board, Cell cell)
{
    Referee referee = test_referee_of(board);
    Ruling ruling = referee_judge(&referee, BLACK, cell);
    return ruling == RULING_FIVE ? "win" : ruling == RULING_LEGAL ? "legal" : "forbidden";
}

static const char *board_verdict(Board *board, Cell cell)
{
    bool forbidden = board_is_forbidden(board, cell);
    board_play(board, cell);
    Outcome outcome = board_outcome(board);
    board_undo(board);
    cr_assert_eq(forbidden, outcome == OUTCOME_WHITE_WINS);
    return forbidden ? "forbidden" : outcome == OUTCOME_BLACK_WINS ? "win" : "legal";
}

Test(rule_cases, every_rule_holds_in_every_orientation)
{
    char *table = strdup(test_read("tests/cases/rules.tsv"));
    char *rest = strchr(table, '\n') + 1;
    static Board board;
    int rows = 0;
    for (const char *row[5]; test_next_row(&rest, row, 5); rows++) {
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            MoveList moves = test_stones(row[0], row[1], BLACK);
            for (int i = 0; i < moves.count; i++)
                moves.cells[i] = symmetry_apply(symmetry, moves.cells[i]);
            board_setup(&board, GAME_RENJU, moves.cells, moves.count);
            Cell cell = symmetry_apply(symmetry, test_cell(row[2]));
            cr_expect_str_eq(referee_verdict(&board, cell), row[3], "referee: %s", row[4]);
            cr_expect_str_eq(board_verdict(&board, cell), row[3], "board: %s", row[4]);
        }
    }
    cr_assert_eq(rows, 20);
    free(table);
}

static bool forbidden_points_are(const Board *board, MoveList points)
{
    CellSet expected = { 0 };
    for (int i = 0; i < points.count; i++)
        cell_set_add(&expected, points.cells[i]);
    Referee referee = test_referee_of(board);
    CellSet listed = board_forbidden_cells(board);
    bool right = memcmp(&listed, &expected, sizeof listed) == 0;
    CELL_SET_FOR_EACH (cell, board_empty_cells(board)) {
        bool forbidden = cell_set_has(&expected, cell);
        right &= forbidden == board_is_forbidden(board, cell);
        right &= forbidden == !ruling_is_legal(referee_judge(&referee, BLACK, cell));
    }
    return right;
}

Test(rule_cases, every_forbidden_point_is_found_and_no_other)
{
    char *table = strdup(test_read("tests/cases/forbidden.tsv"));
    char *rest = strchr(table, '\n') + 1;
    static Board board;
    int rows = 0;
    for (const char *row[3]; test_next_row(&rest, row, 3); rows++) {
        MoveList moves = test_moves(row[0]);
        board_setup(&board, GAME_RENJU, moves.cells, moves.count);
        cr_expect(forbidden_points_are(&board, test_moves(row[1])), "%s: %s", row[0], row[1]);
    }
    cr_assert_eq(rows, 2565);
    free(table);
}

/* Drawn from the top left corner of the board. X is Black and O White. A Black stone makes five at 5, an
 * overline at 6, a double four at 4 and a double three at 3; at + and every other point it is just legal. */
static const struct {
    const char *name;
    const char *rows[10];
} DIAGRAMS[] = {
    // clang-format off
    { "double threes, joined and split",
      { ". . . . . . . . . . . . .",
        ". . . . . . . . . . . . .",
        ". . 3 X X . . . . 3 . X X",
        ". . X . . . . . . . . . .",
        ". . X . . . . . . X . . .",
        ". . . . . . . . . X . . ." } },
    { "the edge closes a three",
      { ". . . . .",
        ". . . . .",
        "+ X X . .",
        "X . . . .",
        "X . . . ." } },
    { "a three needs room for a straight four",
      { ". . . . . . .",
        ". . . . . . .",
        "O . X + X . O",
        ". . . X . . .",
        ". . . X . . ." } },
    { "four-three is legal",
      { ". . . . . .",
        ". . . . . .",
        "O X X X + .",
        ". . . . X .",
        ". . . . X ." } },
    { "double four on two lines",
      { "O X X X 4 .",
        ". . . . . .",
        ". . . . X .",
        ". . . . X .",
        ". . . . X ." } },
    { "double fours on one line",
      { "X . X 4 X . X . . . .",
        ". . . . . . . . . . .",
        "O O O O . O O O O . .",
        ". . . . . . . . . . .",
        "X X . 4 X . X X . . .",
        ". . . . . . . . . . .",
        "O O O O . O O O O . .",
        ". . . . . . . . . . .",
        "X X X . 4 . X X X . ." } },
    { "an overline, and five beside one",
      { "X X X 6 X X . . . . . X . .",
        ". . . . . . . . . . . X . .",
        ". . . . . . . . . X X 5 X X",
        ". . . . . . . . . . . X . .",
        ". . . . . . . . . . . X . .",
        ". . . . . . . . . . . X . ." } },
    { "a four that would be six is no four",
      { "X . X X + X O",
        ". . . . X . .",
        ". . . . X . .",
        ". . . . X . .",
        ". . . . O . ." } },
    // clang-format on
};

static Legality legality_of_mark(char mark)
{
    return mark == '3'   ? MOVE_DOUBLE_THREE
           : mark == '4' ? MOVE_DOUBLE_FOUR
           : mark == '6' ? MOVE_OVERLINE
                         : MOVE_LEGAL;
}

static void read_diagram(const char *const *rows, Board *board, char marks[CELL_SLOTS])
{
    board_init(board, GAME_RENJU);
    for (int row = 0; rows[row]; row++) {
        for (size_t column = 0; column < strlen(rows[row]); column += 2) {
            Cell cell = cell_at((int)column / 2, BOARD_SIZE - 1 - row);
            marks[cell] = rows[row][column];
            if (marks[cell] == 'X' || marks[cell] == 'O') {
                board_play(board, marks[cell] == 'X' ? cell : (Cell)CELL_PASS);
                board_play(board, marks[cell] == 'O' ? cell : (Cell)CELL_PASS);
            }
        }
    }
    /* Far away, so that the game does not seem to have ended by two passes. */
    board_play(board, CELL_PASS);
    board_play(board, test_cell("o1"));
}

Test(rule_cases, diagrams)
{
    static Board board;
    for (size_t i = 0; i < COUNT_OF(DIAGRAMS); i++) {
        char marks[CELL_SLOTS] = { 0 };
        read_diagram(DIAGRAMS[i].rows, &board, marks);
        CELL_SET_FOR_EACH (cell, board_empty_cells(&board)) {
            Legality expected = legality_of_mark(marks[cell]);
            const char *verdict = marks[cell] == '5' ? "win" : expected == MOVE_LEGAL ? "legal" : "forbidden";
            const char *place = test_format("%s: %s", DIAGRAMS[i].name, cell_text(cell).text);
            cr_expect_eq(board_legality(&board, cell), expected, "%s", place);
            cr_expect_str_eq(board_verdict(&board, cell), verdict, "%s", place);
            cr_expect_str_eq(referee_verdict(&board, cell), verdict, "%s", place);
        }
    }
}
