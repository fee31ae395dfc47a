/* The constant tables behind the board. generator/ computes them at build time.
 *
 * A side is the five cells next to a cell, two bits each (a LineCell). A half is a side with everything
 * that cannot matter removed, and two halves make a Pattern. */
#ifndef TENGEN_ENGINE_RULES_SHAPE_TABLES_H
#define TENGEN_ENGINE_RULES_SHAPE_TABLES_H

#include "engine/rules/shape.h"

typedef enum { LINE_EMPTY, LINE_BLACK, LINE_WHITE, LINE_EDGE } LineCell;

enum {
    SIDE_BITS = 2 * PATTERN_REACH,
    SIDES = 1 << SIDE_BITS,
    HALVES = 68,
    HALVES_ROW = 128,           /* indexed by a shift */
    PATTERN_FIRST_THREAT = 835, /* lower patterns hold no open three or better in either game */
    THREAT_KEY_BITS = 3,        /* for one line */
    THREAT_KEYS = 1 << (DIRECTIONS * THREAT_KEY_BITS),
    THREAT_MASK = 15,
    THREAT_SUSPECT = 16, /* a foul, or two open threes that may be one */
};

/* By side. The nearest cell is in the highest bits of the side before, and the lowest of the side after. */
extern const uint8_t HALF_BEFORE[SIDES];
extern const uint8_t HALF_AFTER[SIDES];

/* By a new stone's colour and side: the empty cells there whose pattern it may change, a bit each. */
extern const uint8_t WATCHERS_BEFORE[2][SIDES];
extern const uint8_t WATCHERS_AFTER[2][SIDES];

extern const Pattern PATTERN_OF_HALVES[HALVES][HALVES_ROW];
extern const uint16_t PATTERN_SIDES[PATTERN_COUNT][2]; /* an example, with the nearest cells lowest */
extern const uint8_t PATTERN_SHAPES[GAME_KINDS][2][PATTERN_COUNT];

/* Where a second stone makes five. Bits 0 to 3 are the four cells before, 4 to 7 the four after. */
extern const uint8_t COMPLETIONS_OF_HALVES[GAME_KINDS][2][HALVES][HALVES];

/* One line's share of a threat key: Black's in the low 16 bits, White's in the high. */
extern const uint32_t PATTERN_THREAT_BITS[GAME_KINDS][PATTERN_COUNT];
extern const uint8_t THREAT_OF_KEY[2][THREAT_KEYS]; /* without and with fouls */

extern const CellSet NEAR_CELLS[CELL_SLOTS];
extern const CellSet STAR_CELLS[CELL_SLOTS];    /* up to four steps away along a line */
extern const CellSet PATTERN_CELLS[CELL_SLOTS]; /* the cell, and up to PATTERN_REACH steps */

/* Numbers the offsets between two cells, alike under symmetry. 0 is five or more apart, or off the board. */
enum { OFFSET_KINDS = 15 };
extern const uint8_t OFFSET_KIND[CELL_SLOTS][CELL_SLOTS];

/* Each includes the change of turn, which is all that a pass makes. Books store keys made of these. */
extern const uint64_t MOVE_KEYS[2][CELL_SLOTS];

static inline uint32_t threat_key(GameKind game, const Pattern patterns[DIRECTIONS])
{
    const uint32_t *bits = PATTERN_THREAT_BITS[game];
    return bits[patterns[0]] | bits[patterns[1]] << THREAT_KEY_BITS |
           bits[patterns[2]] << 2 * THREAT_KEY_BITS | bits[patterns[3]] << 3 * THREAT_KEY_BITS;
}

/* A Threat, perhaps with THREAT_SUSPECT. */
static inline unsigned threat_entry(GameKind game, Colour colour, uint32_t key)
{
    return colour == BLACK ? THREAT_OF_KEY[game == GAME_RENJU][key & 0xFFFFU] : THREAT_OF_KEY[0][key >> 16];
}

#endif
