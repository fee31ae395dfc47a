/* A board drawn as text. */
#ifndef TENGEN_ENGINE_NOTATION_DIAGRAM_H
#define TENGEN_ENGINE_NOTATION_DIAGRAM_H

#include "engine/rules/board.h"

enum { DIAGRAM_LABEL_WIDTH = 3 };

/* ASCII text for each cell, shown in place of whatever is there. Start from `{ 0 }`. */
typedef struct {
    char text[CELL_SLOTS][DIAGRAM_LABEL_WIDTH + 1];
} DiagramLabels;

typedef struct {
    char text[(BOARD_SIZE + 2) * (BOARD_SIZE + 3) * (DIAGRAM_LABEL_WIDTH + 1)];
} Diagram;

/* Whole lines, with coordinates: X is Black, O White, * a point forbidden to Black, and the last move
 * stands in brackets. `labels` may be NULL. */
Diagram diagram_draw(const Board *board, const DiagramLabels *labels);

#endif
