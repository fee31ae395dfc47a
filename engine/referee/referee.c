#include "engine/referee/referee.h"

#include <string.h>

enum { FIVE = 5, REACH = FIVE - 1, FIRST_PASS = 3 };

/* One of the four lines through `origin`. Its points are named by their signed distance from there. */
typedef struct {
    Cell origin;
    int direction;
} Line;

/* Adjacent stones of one colour on a line. */
typedef struct {
    int first, last;
} Run;

static Cell line_cell(Line line, int at)
{
    return cell_along(line.origin, line.direction, at);
}

static bool line_holds(const Referee *referee, Line line, int at, Colour colour)
{
    Cell cell = line_cell(line, at);
    return cell != CELL_NONE && referee->stones[cell] == colour;
}

/* The run that a stone at `at` is, or would be, part of. */
static inline Run run_through(const Referee *referee, Line line, int at, Colour colour)
{
    Run run = { at, at };
    while (line_holds(referee, line, run.first - 1, colour))
        run.first--;
    while (line_holds(referee, line, run.last + 1, colour))
        run.last++;
    return run;
}

static int run_length(Run run)
{
    return run.last - run.first + 1;
}

static bool run_has_origin(Run run)
{
    return run.first <= 0 && run.last >= 0;
}

/* The run's stones but one, as bits. This tells one four or three on a line from another. */
static unsigned run_stones_without(Run run, int left_out)
{
    unsigned stones = 0;
    for (int at = run.first; at <= run.last; at++)
        if (at != left_out)
            stones |= 1U << (at + REACH);
    return stones;
}

static bool has_fouls(const Referee *referee, Colour colour)
{
    return referee->game == GAME_RENJU && colour == BLACK;
}

bool referee_makes_five(const Referee *referee, Colour colour, Cell cell)
{
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int length = run_length(run_through(referee, (Line){ cell, direction }, 0, colour));
        if (length == FIVE || (length > FIVE && !has_fouls(referee, colour)))
            return true;
    }
    return false;
}

static bool completes_five(const Referee *referee, Line line, int at)
{
    return line_holds(referee, line, at, EMPTY) && run_length(run_through(referee, line, at, BLACK)) == FIVE;
}

/* A four is four stones that one more stone turns into a five. */
static bool completes_four_at_origin(Referee *referee, Line line, int at)
{
    return completes_five(referee, line, at) && run_has_origin(run_through(referee, line, at, BLACK));
}

/* A three is three stones that one more stone turns into a straight four. */
static bool completes_three_at_origin(Referee *referee, Line line, int at)
{
    if (!line_holds(referee, line, at, EMPTY))
        return false;
    Run run = run_through(referee, line, at, BLACK);
    if (run_length(run) != 4 || !run_has_origin(run))
        return false;

    Cell cell = line_cell(line, at);
    referee->stones[cell] = BLACK;
    bool straight =
        completes_five(referee, line, run.first - 1) && completes_five(referee, line, run.last + 1);
    referee->stones[cell] = EMPTY;
    return straight;
}

/* It is real if that stone is neither a five nor a foul. */
static bool completes_real_three_at_origin(Referee *referee, Line line, int at)
{
    return completes_three_at_origin(referee, line, at) &&
           referee_judge(referee, BLACK, line_cell(line, at)) == RULING_LEGAL;
}

static int stones_within_reach(const Referee *referee, Line line, Colour colour)
{
    int count = 0;
    for (int at = -REACH; at <= REACH; at++)
        count += line_holds(referee, line, at, colour);
    return count;
}

bool referee_may_be_four(const Referee *referee, Colour colour, Cell cell)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (stones_within_reach(referee, (Line){ cell, direction }, colour) >= 4)
            return true;
    return false;
}

/* Counts the fours or threes through the Black stone on `cell`. The same stones count once, even if they
 * can be completed at either end. */
static int count_shapes(Referee *referee, Cell cell, bool (*completes)(Referee *, Line, int))
{
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Line line = { cell, direction };
        if (stones_within_reach(referee, line, BLACK) < 3)
            continue;
        unsigned previous = 0;
        for (int at = -REACH; at <= REACH; at++) {
            if (!completes(referee, line, at))
                continue;
            unsigned stones = run_stones_without(run_through(referee, line, at, BLACK), at);
            count += stones != previous;
            previous = stones;
        }
    }
    return count;
}

static Ruling judge_black_stone(Referee *referee, Cell cell)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (run_length(run_through(referee, (Line){ cell, direction }, 0, BLACK)) > FIVE)
            return RULING_OVERLINE;
    if (count_shapes(referee, cell, completes_four_at_origin) >= 2)
        return RULING_DOUBLE_FOUR;
    if (count_shapes(referee, cell, completes_real_three_at_origin) >= 2)
        return RULING_DOUBLE_THREE;
    return RULING_LEGAL;
}

Ruling referee_judge(Referee *referee, Colour colour, Cell cell)
{
    if (referee_makes_five(referee, colour, cell))
        return RULING_FIVE;
    if (!has_fouls(referee, colour))
        return RULING_LEGAL;

    referee->stones[cell] = BLACK;
    Ruling ruling = judge_black_stone(referee, cell);
    referee->stones[cell] = EMPTY;
    return ruling;
}

bool referee_may_become_foul(Referee *referee, Cell cell)
{
    referee->stones[cell] = BLACK;
    bool two_threes =
        has_fouls(referee, BLACK) && count_shapes(referee, cell, completes_three_at_origin) >= 2;
    referee->stones[cell] = EMPTY;
    return two_threes;
}

void referee_init(Referee *referee, GameKind game)
{
    *referee = (Referee){ .game = game, .state = REFEREE_PLAYING, .turn = BLACK };
    memset(referee->stones, EMPTY, sizeof referee->stones);
}

static bool is_possible(const Referee *referee, Cell cell)
{
    if (referee->state != REFEREE_PLAYING)
        return false;
    if (cell == CELL_PASS)
        return referee->move_count >= FIRST_PASS;
    return cell_on_board(cell) && referee->stones[cell] == EMPTY;
}

Ruling referee_play(Referee *referee, Cell cell)
{
    if (!is_possible(referee, cell))
        return RULING_IMPOSSIBLE;

    bool passes = cell == CELL_PASS;
    Ruling ruling = passes ? RULING_LEGAL : referee_judge(referee, referee->turn, cell);
    if (!passes) {
        referee->stones[cell] = (uint8_t)referee->turn;
        referee->stone_count++;
    }

    if (ruling == RULING_FIVE)
        referee->state = referee->turn == BLACK ? REFEREE_BLACK_WON : REFEREE_WHITE_WON;
    else if (ruling != RULING_LEGAL)
        referee->state = REFEREE_WHITE_WON;
    else if (referee->stone_count == BOARD_POINTS || (passes && referee->just_passed))
        referee->state = REFEREE_DRAWN;

    referee->just_passed = passes;
    referee->move_count++;
    referee->turn = colour_other(referee->turn);
    return ruling;
}
