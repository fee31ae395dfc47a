/* What a stone on an empty cell would make.
 *
 * The four cells to either side on one line form a Pattern. Mirror images are one pattern, stones hidden
 * behind stones of both colours are ignored, and the fifth cell counts only where an overline would spoil
 * a three or better of Black's. A pattern gives each colour a Shape on that line, and a cell's four
 * shapes give its Threat. Weights are indexed by pattern, so the numbering is part of the weights format. */
#ifndef TENGEN_ENGINE_RULES_SHAPE_H
#define TENGEN_ENGINE_RULES_SHAPE_H

#include "engine/rules/cell_set.h"

typedef enum {
    SHAPE_DEAD, /* no room for a five */
    SHAPE_ONE,
    SHAPE_CLOSED_TWO,
    SHAPE_OPEN_TWO,
    SHAPE_CLOSED_THREE,
    SHAPE_OPEN_THREE, /* on this line alone: Black's may still be false */
    SHAPE_CLOSED_FOUR,
    SHAPE_OPEN_FOUR,
    SHAPE_DOUBLE_FOUR, /* two fours on one line, as in X.X*X.X */
    SHAPE_OVERLINE,    /* only for Black in Renju; otherwise a five */
    SHAPE_FIVE,
    SHAPES,
} Shape;

/* A cell has exactly one threat for each colour. For Black in Renju, a cell with two open threes
 * (THREAT_DOUBLE_THREE or higher) may be forbidden: ask board_is_forbidden(). */
typedef enum {
    THREAT_NONE,
    THREAT_THREE,
    THREAT_DOUBLE_THREE,
    THREAT_FOUR, /* a closed four and no open three */
    THREAT_FOUR_THREE,
    THREAT_OPEN_FOUR, /* or a double four, where that is allowed */
    THREAT_FIVE,
    THREAT_FOUL, /* Black's overline or double four in Renju */
    THREATS,
} Threat;

typedef uint16_t Pattern;

enum {
    PATTERN_REACH = 5,
    PATTERN_COUNT = 2084,
    PATTERN_TEXT_SIZE = 2 * PATTERN_REACH + 2,
};

const char *shape_name(Shape shape);

Shape pattern_shape(Pattern pattern, GameKind game, Colour colour);

/* Draws it as in `#.XX*.O..`: X is Black, O White, * the cell, and # the edge or an enemy of the stones
 * inside it. Different patterns draw differently. */
void pattern_text(Pattern pattern, char text[PATTERN_TEXT_SIZE]);

#endif
