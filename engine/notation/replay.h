/* Moves from outside, checked against the rules. An error names the move and its number, but no file. */
#ifndef TENGEN_ENGINE_NOTATION_REPLAY_H
#define TENGEN_ENGINE_NOTATION_REPLAY_H

#include "base/error.h"
#include "engine/rules/board.h"

/* Plays any byte, if the rules let it stand on the board. A forbidden stone does: it ends the game.
 * On failure `board` is unchanged. */
bool replay_move(Board *board, Cell cell, Error *err);

/* Empties the board and plays `count` moves by replay_move(). */
bool replay_moves(Board *board, GameKind game, const Cell *cells, int count, Error *err);

/* How the game ended, such as "Black wins with five", or NULL if it goes on. */
const char *replay_ending(const Board *board);

/* Fails, saying how the game ended, unless it can go on. */
bool replay_check_unfinished(const Board *board, Error *err);

/* The MOVES argument: a move list, an opening's code or name, or the stones of stones.h. A lone D1-D13 or
 * I1-I13 is an opening, and "" the empty board. The game may be over. */
bool position_parse(const char *text, GameKind game, Board *board, Error *err);

/* Only its moves, not yet checked against the rules. */
bool position_spell(const char *text, MoveList *moves, Error *err);

/* position_parse(), for a position to search or play from. */
bool position_parse_unfinished(const char *text, GameKind game, Board *board, Error *err);

/* A puzzle's stones are often listed in no playing order. These two let Black's double three or double four
 * lapse when a move follows it, as an unclaimed one does over the board. `lapsed`, if not NULL, receives the
 * number of the first such move, or 0. */
bool replay_puzzle(Board *board, GameKind game, const MoveList *moves, int *lapsed, Error *err);
bool puzzle_parse(const char *text, GameKind game, Board *board, int *lapsed, Error *err);

#endif
