/* Positions for the tests of the rules and the solver. */
#ifndef TENGEN_TESTS_SUPPORT_RULES_H
#define TENGEN_TESTS_SUPPORT_RULES_H

#include "base/random.h"
#include "engine/notation/moves.h"
#include "engine/referee/referee.h"
#include "engine/rules/board.h"
#include "tests/support/support.h"

Cell test_cell(const char *text);
MoveList test_moves(const char *text);

/* Moves that leave these stones ("h8 i9", or "-" for none) with `turn` to move, passing where needed.
 * They need not be a legal game. */
MoveList test_stones(const char *black, const char *white, Colour turn);

/* Writes the board's stones and turn into a referee, without judging how they got there. */
Referee test_referee_of(const Board *board);

/* Cuts the next tab-separated row of a table, in place. Returns false at the end. */
bool test_next_row(char **rest, const char **columns, int count);

/* A random empty cell in the square of this side whose bottom left is `corner`, or CELL_NONE. */
Cell test_random_cell(Random *random, const Board *board, Cell corner, int side);

/* A legal, unfinished position of up to `plies` moves, crowded into a random square, in which nobody has a
 * four. Each side scatters some moves elsewhere, so that the other's stones join up. */
void test_crowded_position(Random *random, Board *board, GameKind game, int plies, int side);

#endif
