/* What an opening rule asks of a proof. A proof is about a colour, so swaps play no part. Where the number of
 * fifth moves is declared, Black must have the most that can be. Where Black may choose, it plays a single
 * fifth move. */
#ifndef TENGEN_BOOK_PROVE_DEMANDS_H
#define TENGEN_BOOK_PROVE_DEMANDS_H

#include "engine/opening_rules/rule.h"
#include "engine/rules/cell_set.h"

/* Fails for a rule that no proof can satisfy. */
bool demands_check(const OpeningRule *rule, Colour winner, Error *err);

/* The points that the rule lets the side to move play, and CELL_PASS if the loser may pass. It says nothing
 * of occupied or forbidden points. */
CellSet demands_moves(const OpeningRule *rule, Colour winner, const MoveList *moves);

/* How many different winning moves the winner, who is to move, must show. */
int demands_offers(const OpeningRule *rule, Colour winner, int ply);

/* Whether the rule has no say from this ply on. */
bool demands_are_over(const OpeningRule *rule, int ply);

#endif
