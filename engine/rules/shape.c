#include "engine/rules/shape.h"

#include "engine/rules/shape_tables.h"

const char *shape_name(Shape shape)
{
    static const char *const NAMES[SHAPES] = {
        "dead",        "one",       "closed two",  "open two", "closed three", "open three",
        "closed four", "open four", "double four", "overline", "five",
    };
    return NAMES[shape];
}

Shape pattern_shape(Pattern pattern, GameKind game, Colour colour)
{
    return (Shape)PATTERN_SHAPES[game][colour][pattern];
}

/* Up to the first blocked cell, and the fifth cell only if it holds a stone. */
static int side_drawn_length(unsigned side)
{
    for (int i = 0; i < PATTERN_REACH; i++)
        if (((side >> 2 * i) & 3U) == LINE_EDGE)
            return i + 1;
    return side >> 2 * (PATTERN_REACH - 1) ? PATTERN_REACH : PATTERN_REACH - 1;
}

void pattern_text(Pattern pattern, char text[PATTERN_TEXT_SIZE])
{
    static const char SYMBOLS[] = ".XO#";
    const uint16_t *sides = PATTERN_SIDES[pattern];
    for (int i = side_drawn_length(sides[0]) - 1; i >= 0; i--)
        *text++ = SYMBOLS[(sides[0] >> 2 * i) & 3];
    *text++ = '*';
    for (int i = 0; i < side_drawn_length(sides[1]); i++)
        *text++ = SYMBOLS[(sides[1] >> 2 * i) & 3];
    *text = '\0';
}
