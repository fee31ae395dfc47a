#include "book/report/diagram.h"

#include <stdlib.h>

#include "base/format.h"
#include "engine/notation/moves.h"

enum { MIDDLE = BOARD_SIZE / 2 };

static int screen_y(Cell cell)
{
    return BOARD_SIZE - 1 - cell_y(cell);
}

static int widen(int radius, Cell cell)
{
    if (!cell_on_board(cell))
        return radius;
    int across = abs(cell_x(cell) - MIDDLE), up = abs(cell_y(cell) - MIDDLE);
    int reach = across > up ? across : up;
    return reach > radius ? reach : radius;
}

static int radius_of(const Diagram *diagram)
{
    int radius = diagram->min_radius;
    for (int i = 0; i < diagram->count; i++)
        radius = widen(radius, diagram->cells[i]);
    for (int i = 0; i < diagram->mark_count; i++)
        radius = widen(radius, diagram->marks[i].cell);
    return radius;
}

static void append_stones(Buffer *html, const Diagram *diagram)
{
    for (int i = 0; i < diagram->count; i++) {
        Cell cell = diagram->cells[i];
        if (cell_on_board(cell))
            buffer_printf(html, "<g class=%s transform=translate(%d,%d)><circle r=.47 /><text>%d</text></g>",
                          i % 2 ? "white" : "black", cell_x(cell), screen_y(cell), i + 1);
    }
}

static const char *mark_style(const DiagramMark *mark)
{
    return mark->valued ? mark->style : "thin";
}

static ShortText mark_label(const DiagramMark *mark)
{
    return mark->valued ? format_count((uint64_t)mark->rank) : (ShortText){ "·" };
}

void diagram_badge(Buffer *html, DiagramMark mark)
{
    buffer_printf(html, "<i class=\"mark %s\">%s</i>", mark_style(&mark), mark_label(&mark).text);
}

static void append_marks(Buffer *html, const Diagram *diagram)
{
    for (int i = 0; i < diagram->mark_count; i++) {
        const DiagramMark *mark = &diagram->marks[i];
        if (cell_on_board(mark->cell))
            buffer_printf(html,
                          "<a href=\"#moves=%s%s\" class=\"mark %s\" transform=translate(%d,%d)>"
                          "<use href=#tile /><text>%s</text></a>",
                          moves_text(diagram->cells, diagram->count).text, cell_text(mark->cell).text,
                          mark_style(mark), cell_x(mark->cell), screen_y(mark->cell), mark_label(mark).text);
    }
}

/* board.svg defines the grid, and the coordinates as a row and a column to be moved into view. */
void diagram_svg(Buffer *html, Diagram diagram)
{
    int radius = radius_of(&diagram);
    double corner = MIDDLE - radius - 0.55, side = 2 * radius + 1.1, margin = diagram.coordinates ? 0.6 : 0;
    buffer_printf(html, "<svg class=board viewBox=\"%g %g %g %g\" aria-label=\"Board: %s\">", corner - margin,
                  corner, side + margin, side + margin, moves_text_spaced(diagram.cells, diagram.count).text);
    buffer_append_text(html, "<use href=#grid />");
    if (diagram.coordinates)
        buffer_printf(html, "<use href=#rows x=%g /><use href=#columns y=%g /><use href=#corner x=%g y=%g />",
                      corner, corner + side, corner, corner + side);
    append_stones(html, &diagram);
    append_marks(html, &diagram);
    buffer_append_text(html, "</svg>");
}
