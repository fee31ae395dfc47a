/* The 26 openings: D1 to D13, then I1 to I13. */
#ifndef TENGEN_ENGINE_NOTATION_OPENINGS_H
#define TENGEN_ENGINE_NOTATION_OPENINGS_H

#include "engine/rules/symmetry.h"

enum { OPENING_COUNT = 26, OPENING_PLIES = 3 };

typedef struct {
    const char *code;   /* "D4" */
    const char *romaji; /* "Kagetsu" */
    const char *pinyin; /* with tones */
    const char *kanji;
    const char *chinese; /* simplified */
    Cell cells[OPENING_PLIES];
} Opening;

extern const Opening OPENINGS[OPENING_COUNT];

/* By code (D4, 4D) or any name, whatever the case, accents and spaces. NULL if there is none. */
const Opening *opening_find(const char *text);

/* The opening that a mistyped name is closest to, or NULL if none is close. */
const Opening *opening_suggest(const char *text);

/* The opening that the first three moves form in any orientation, or NULL. `symmetry`, if not NULL,
 * receives the lowest symmetry that turns them into the opening's `cells`. */
const Opening *opening_recognise(const Cell *cells, int count, int *symmetry);

/* Of the moves that a position's own symmetry makes equal to `cell`, the one that players write: the
 * highest for move 2 and the rightmost later, as in the openings' `cells`. `ply` counts the moves before. */
Cell move_usual_form(const SymmetricKey *key, int ply, Cell cell);

#endif
