/* `win` and `none` against their definitions, searched at full width. That is possible only on a board with
 * few empty points, so these positions are nearly full. */
#include "tests/support/solving.h"

enum { GAPS = 11, MEMO_SLOTS = 1 << 18 };

typedef struct {
    Board *board;
    Colour attacker;
    struct {
        uint64_t key;
        bool wins;
    } memo[2][MEMO_SLOTS]; /* by method */
} Definition;

static bool attacker_wins(Definition *definition, SolveMethod method);

static bool wins_after(Definition *definition, SolveMethod method, Cell move)
{
    board_play(definition->board, move);
    bool wins = attacker_wins(definition, method);
    board_undo(definition->board);
    return wins;
}

static bool wins_against_all(Definition *definition, SolveMethod method)
{
    Board *board = definition->board;
    CELL_SET_FOR_EACH (cell, board_empty_cells(board))
        if (board_legality(board, cell) == MOVE_LEGAL && !wins_after(definition, method, cell))
            return false;
    return wins_after(definition, method, CELL_PASS);
}

static bool attack_wins(Definition *definition, SolveMethod method, Cell attack)
{
    Board *board = definition->board;
    board_play(board, attack);
    bool threatens = method == SOLVE_VCF ? board_has_threat(board, definition->attacker, THREAT_FIVE)
                                         : wins_after(definition, SOLVE_VCF, CELL_PASS);
    bool wins = threatens && wins_against_all(definition, method);
    board_undo(board);
    return wins;
}

static bool some_attack_wins(Definition *definition, SolveMethod method)
{
    Board *board = definition->board;
    CELL_SET_FOR_EACH (cell, board_empty_cells(board))
        if (board_legality(board, cell) == MOVE_LEGAL && attack_wins(definition, method, cell))
            return true;
    return false;
}

/* The attacker is to move. */
static bool attacker_wins(Definition *definition, SolveMethod method)
{
    const Board *board = definition->board;
    if (board_outcome(board) != OUTCOME_UNFINISHED)
        return false;
    if (board_has_threat(board, definition->attacker, THREAT_FIVE))
        return true;
    uint64_t key = board_key(board);
    if (definition->memo[method][key % MEMO_SLOTS].key != key) {
        bool wins = some_attack_wins(definition, method);
        definition->memo[method][key % MEMO_SLOTS].key = key;
        definition->memo[method][key % MEMO_SLOTS].wins = wins;
    }
    return definition->memo[method][key % MEMO_SLOTS].wins;
}

static bool place_unless_four(Board *board, Colour colour, Cell cell)
{
    if (board_threat(board, colour, cell) >= THREAT_FOUR || !board_allows(board, colour, cell))
        return false;
    if (board_turn(board) != colour)
        board_play(board, CELL_PASS);
    board_play(board, cell);
    return true;
}

/* A central square of random stones and gaps, in a tiling that has no three in a row. Nobody has a four. */
static void fill_board(Random *random, Board *board)
{
    do {
        MoveList start = test_moves("a1 c1 b1"); /* which may not be passes */
        board_setup(board, GAME_RENJU, start.cells, start.count);
        int black_share = 2 + random_int(random, 7);
        CellSet gaps = { 0 };
        while (cell_set_count(gaps) < GAPS)
            cell_set_add(&gaps, test_random_cell(random, board, cell_at(5, 5), 5));
        CELL_SET_FOR_EACH (cell, cell_set_without(board_empty_cells(board), gaps)) {
            bool central = abs(cell_x(cell) - 7) <= 3 && abs(cell_y(cell) - 7) <= 3;
            bool last = cell == cell_at(BOARD_SIZE - 1, BOARD_SIZE - 1);
            Colour colour = (Colour)(central || last ? random_int(random, 10) >= black_share
                                                     : (cell_x(cell) / 2 + cell_y(cell)) % 2);
            if (!place_unless_four(board, colour, cell))
                place_unless_four(board, colour_other(colour), cell);
        }
    } while (BOARD_POINTS - board->stone_count > GAPS + 1);
}

Test(solver_definition, verdicts_equal_a_full_width_search)
{
    TestSolver *test = test_solver_create(8 << 20);
    Definition *definitions = calloc(2, sizeof *definitions);
    Random random = random_seeded(7);
    int wins[2] = { 0 };
    int long_failures = 0;
    for (int position = 0; position < 100; position++) {
        fill_board(&random, &test->board);
        for (int question = 0; question < 4; question++) {
            Definition *definition = &definitions[question / 2];
            definition->board = &test->board;
            definition->attacker = (Colour)(question / 2);
            SolveMethod method = question % 2 ? SOLVE_VCT : SOLVE_VCF;
            bool expected = definition->attacker == board_turn(&test->board)
                                ? attacker_wins(definition, method)
                                : wins_against_all(definition, method);
            Solution solution = test_solve_checked(test, definition->attacker, method, SOLVE_NO_LIMIT);
            cr_expect_eq(solution.verdict, expected ? VERDICT_WIN : VERDICT_NONE, "question %d: %s", question,
                         moves_text(test->board.moves.cells, test->board.moves.count).text);
            wins[method] += expected;
            long_failures += !expected && solution.nodes > 200;
        }
    }
    cr_expect(wins[SOLVE_VCF] >= 5 && wins[SOLVE_VCT] >= wins[SOLVE_VCF] + 3 && long_failures >= 5);
    free(definitions);
    test_solver_destroy(test);
}
