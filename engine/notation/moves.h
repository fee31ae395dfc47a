/* Points and move lists as text, in players' notation: a1 is bottom left and h8 the centre. */
#ifndef TENGEN_ENGINE_NOTATION_MOVES_H
#define TENGEN_ENGINE_NOTATION_MOVES_H

#include "base/error.h"
#include "engine/rules/cell.h"

/* Returned by value, so that `printf("%s", cell_text(cell).text)` needs no buffer. */
typedef struct {
    char text[sizeof "pass"];
} CellText;

typedef struct {
    char text[MAX_PLIES * sizeof "pass"];
} MovesText;

/* "h8", "pass", or "none" for any other byte. */
CellText cell_text(Cell cell);

/* "h8i9j10" and "h8 i9 j10". `count` is at most MAX_PLIES. */
MovesText moves_text(const Cell *cells, int count);
MovesText moves_text_spaced(const Cell *cells, int count);

/* Exactly one point or pass, as moves_parse() reads it. */
bool cell_parse(const char *word, Cell *cell);

/* Reads UTF-8 in any letter case, with or without separators and move numbers, full-width or not.
 * Checks spelling only: see replay.h for the rules. The error names the word, but no file. */
bool moves_parse(const char *text, MoveList *moves, Error *err);

#endif
