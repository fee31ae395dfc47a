/* The rules, written to be read rather than to be fast. The referee looks at nothing but the stones and
 * shares no code or table with the engine's board, so each is a check on the other.
 * A Referee is a plain value: copy it to try a move. */
#ifndef TENGEN_ENGINE_REFEREE_REFEREE_H
#define TENGEN_ENGINE_REFEREE_REFEREE_H

#include "engine/rules/cell.h"

typedef enum {
    RULING_LEGAL,
    RULING_FIVE, /* legal, and wins */
    RULING_OVERLINE,
    RULING_DOUBLE_FOUR,
    RULING_DOUBLE_THREE,
    RULING_IMPOSSIBLE, /* off the board, on a stone, a pass among the first three moves, or after the end */
} Ruling;

typedef enum { REFEREE_PLAYING, REFEREE_BLACK_WON, REFEREE_WHITE_WON, REFEREE_DRAWN } RefereeState;

typedef struct {
    GameKind game;
    RefereeState state;
    Colour turn;
    int move_count, stone_count;
    bool just_passed;
    uint8_t stones[CELL_SLOTS]; /* a Colour for each Cell; a diagram may be set up by writing here */
} Referee;

void referee_init(Referee *referee, GameKind game);

/* What a stone of `colour` on this empty cell would be, whoever is to move. Restores `referee`. */
Ruling referee_judge(Referee *referee, Colour colour, Cell cell);

/* Whether that ruling would be RULING_FIVE. */
bool referee_makes_five(const Referee *referee, Colour colour, Cell cell);

/* Whether a line holds four of the colour's stones within four points of this one, which is one of them.
 * If not, it is part of no four. */
bool referee_may_be_four(const Referee *referee, Colour colour, Cell cell);

/* Whether White stones, anywhere, could turn this legal Black move into a foul. They can only spoil lines, so
 * it takes two threes of which some are false for now. Restores `referee`. */
bool referee_may_become_foul(Referee *referee, Cell cell);

/* Plays a stone or CELL_PASS for the side to move; accepts any byte. A foul is placed, and loses.
 * An impossible move changes nothing. */
Ruling referee_play(Referee *referee, Cell cell);

static inline bool ruling_is_legal(Ruling ruling)
{
    return ruling == RULING_LEGAL || ruling == RULING_FIVE;
}

#endif
