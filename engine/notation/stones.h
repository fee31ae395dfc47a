/* A position given as stones in no playing order: "black: h8 i9; white: h9 g7; turn: white". */
#ifndef TENGEN_ENGINE_NOTATION_STONES_H
#define TENGEN_ENGINE_NOTATION_STONES_H

#include "base/error.h"
#include "engine/rules/cell.h"

bool stones_are_listed(const char *text);

/* Gives moves that reach the position, with passes where one side has more stones. If some order of Black's
 * stones leaves the game unfinished under replay_puzzle(), they are in such an order. */
bool stones_parse(const char *text, MoveList *moves, Error *err);

#endif
