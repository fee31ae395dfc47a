/* Fouls and results. The tables settle everything but a double three, which needs imagined stones. */
#include "engine/rules/board.h"

#include "engine/rules/line.h"

enum { FIRST_PASS_PLY = 3 };

/* Black stones that are not on the board, newest first. */
typedef struct Imagined {
    Cell cell;
    const struct Imagined *earlier;
} Imagined;

static uint64_t imagined_window(const Board *board, const Imagined *stones, Cell cell, int direction)
{
    int number = line_number(cell, direction);
    uint64_t line = board->lines[direction][number];
    for (; stones; stones = stones->earlier)
        if (line_number(stones->cell, direction) == number)
            line |= line_stone(BLACK, stones->cell, direction);
    return line >> line_shift(cell, direction);
}

static Shape black_shape(Pattern pattern)
{
    return (Shape)PATTERN_SHAPES[GAME_RENJU][BLACK][pattern];
}

static Threat black_threat(const Pattern patterns[DIRECTIONS])
{
    return (Threat)(threat_entry(GAME_RENJU, BLACK, threat_key(GAME_RENJU, patterns)) & THREAT_MASK);
}

static void imagined_patterns(const Board *board, const Imagined *stones, Cell cell,
                              Pattern patterns[DIRECTIONS])
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        patterns[direction] = window_pattern(imagined_window(board, stones, cell, direction));
}

static bool makes_two_real_threes(const Board *board, const Imagined *stones,
                                  const Pattern patterns[DIRECTIONS]);

/* Whether the first gap that way from the newest stone is a playable point for a straight four. */
static bool gap_makes_straight_four(const Board *board, const Imagined *stones, int direction, int way)
{
    Cell gap = stones->cell;
    uint64_t window = 0;
    do {
        gap = cell_along(gap, direction, way);
        if (gap == CELL_NONE)
            return false;
        window = imagined_window(board, stones, gap, direction);
    } while (window_centre(window) == LINE_BLACK);
    if (window_centre(window) != LINE_EMPTY || black_shape(window_pattern(window)) != SHAPE_OPEN_FOUR)
        return false;

    Pattern patterns[DIRECTIONS];
    imagined_patterns(board, stones, gap, patterns);
    Imagined with_gap = { gap, stones };
    return black_threat(patterns) == THREAT_OPEN_FOUR && !makes_two_real_threes(board, &with_gap, patterns);
}

/* `patterns` are those of the newest stone's cell. */
static bool makes_two_real_threes(const Board *board, const Imagined *stones,
                                  const Pattern patterns[DIRECTIONS])
{
    int spare = -2; /* how many of the threes may be false */
    for (int direction = 0; direction < DIRECTIONS; direction++)
        spare += black_shape(patterns[direction]) == SHAPE_OPEN_THREE;
    for (int direction = 0; direction < DIRECTIONS && spare >= 0; direction++)
        if (black_shape(patterns[direction]) == SHAPE_OPEN_THREE &&
            !gap_makes_straight_four(board, stones, direction, -1) &&
            !gap_makes_straight_four(board, stones, direction, 1))
            spare--;
    return spare >= 0;
}

/* Reads only the cell's patterns and imagines the stone, so it also judges the stone just played. */
static Legality black_foul(const Board *board, Cell cell)
{
    const Pattern *patterns = board_patterns(board, cell);
    unsigned entry = threat_entry(board->game, BLACK, threat_key(board->game, patterns));
    if (!(entry & THREAT_SUSPECT))
        return MOVE_LEGAL;
    if ((entry & THREAT_MASK) != THREAT_FOUL) {
        Imagined stone = { cell, NULL };
        return makes_two_real_threes(board, &stone, patterns) ? MOVE_DOUBLE_THREE : MOVE_LEGAL;
    }
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (black_shape(patterns[direction]) == SHAPE_OVERLINE)
            return MOVE_OVERLINE;
    return MOVE_DOUBLE_FOUR;
}

bool board_is_forbidden(const Board *board, Cell cell)
{
    return black_foul(board, cell) != MOVE_LEGAL;
}

CellSet board_forbidden_cells(const Board *board)
{
    CellSet forbidden = board_threat_cells(board, BLACK, THREAT_FOUL);
    CellSet suspects = cell_set_union(board_threat_cells(board, BLACK, THREAT_DOUBLE_THREE),
                                      cell_set_union(board_threat_cells(board, BLACK, THREAT_FOUR_THREE),
                                                     board_threat_cells(board, BLACK, THREAT_OPEN_FOUR)));
    CELL_SET_FOR_EACH (cell, suspects)
        if (board_is_forbidden(board, cell))
            cell_set_add(&forbidden, cell);
    return forbidden;
}

Outcome board_outcome(const Board *board)
{
    Cell last = board_recent_move(board, 1);
    if (last == CELL_NONE)
        return OUTCOME_UNFINISHED;
    if (last == CELL_PASS)
        return board_recent_move(board, 2) == CELL_PASS ? OUTCOME_DRAW : OUTCOME_UNFINISHED;

    Colour mover = colour_other(board_turn(board));
    if (board_threat(board, mover, last) == THREAT_FIVE)
        return mover == BLACK ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS;
    if (!board_allows(board, mover, last))
        return OUTCOME_WHITE_WINS;
    return board->stone_count == BOARD_POINTS ? OUTCOME_DRAW : OUTCOME_UNFINISHED;
}

Legality board_legality(const Board *board, Cell cell)
{
    if (cell != CELL_PASS && !cell_on_board(cell))
        return MOVE_OFF_BOARD;
    if (board_outcome(board) != OUTCOME_UNFINISHED)
        return MOVE_AFTER_END;
    if (cell == CELL_PASS)
        return board->moves.count < FIRST_PASS_PLY ? MOVE_EARLY_PASS : MOVE_LEGAL;
    if (board_stone(board, cell) != EMPTY)
        return MOVE_OCCUPIED;
    return board_turn(board) == BLACK ? black_foul(board, cell) : MOVE_LEGAL;
}

const char *legality_text(Legality legality)
{
    static const char *const TEXTS[] = {
        [MOVE_LEGAL] = "it is legal",
        [MOVE_OFF_BOARD] = "it is off the board",
        [MOVE_OCCUPIED] = "the point is occupied",
        [MOVE_OVERLINE] = "an overline is forbidden for Black",
        [MOVE_DOUBLE_FOUR] = "a double four is forbidden for Black",
        [MOVE_DOUBLE_THREE] = "a double three is forbidden for Black",
        [MOVE_EARLY_PASS] = "the first three moves cannot be passes",
        [MOVE_AFTER_END] = "the game is already over",
    };
    return TEXTS[legality];
}
