/* What a search thought of the moves that it did not play, in the small form that games keep. */
#ifndef TENGEN_ENGINE_SEARCH_ALTERNATIVES_H
#define TENGEN_ENGINE_SEARCH_ALTERNATIVES_H

#include "engine/rules/cell.h"

enum { ALTERNATIVES_MAX = 4 };

/* Best first, with scores for the side to move. A move that is not listed fell outside the search's margin,
 * or behind a full list, or is a listed move's twin in a symmetric position. A forced move, and one with a
 * decisive score, has none. */
typedef struct {
    uint8_t count;
    Cell cells[ALTERNATIVES_MAX];
    int16_t scores[ALTERNATIVES_MAX];
    int16_t concession; /* how far the move played fell short of the best score, for variety's sake */
} Alternatives;

#endif
