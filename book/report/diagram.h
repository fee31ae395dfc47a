/* Boards as SVG. A unit is one line of the board, and a point is at (x, 14 - y); board.js agrees. */
#ifndef TENGEN_BOOK_REPORT_DIAGRAM_H
#define TENGEN_BOOK_REPORT_DIAGRAM_H

#include "base/buffer.h"
#include "engine/rules/cell.h"

/* A candidate for the next move, which links to the clickable board. */
typedef struct {
    Cell cell;
    int rank;
    const char *style; /* a class in board.css */
    bool valued;       /* if not, it shows no rank */
} DiagramMark;

typedef struct {
    const Cell *cells;
    int count;
    const DiagramMark *marks;
    int mark_count;
    int min_radius; /* lines shown on each side of the centre; it grows to fit */
    bool coordinates;
} Diagram;

void diagram_svg(Buffer *html, Diagram diagram);

/* The same mark in a table or in text. */
void diagram_badge(Buffer *html, DiagramMark mark);

#endif
