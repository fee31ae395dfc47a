/* Under a rule with a late swap: the table of what each opening leaves to choose. */
#include "book/study/choices.h"

#include "book/report/html.h"

static const char HEAD[] =
    "<h3 class=spaced>What differs between the openings</h3>\n"
    "<p class=aside>With a swap after the fourth move or later, every opening that leaves one even line "
    "is worth about 50%. A move is <em>playable</em> if its player scores 40% after the swaps, and "
    "<em>loses</em> at 10% or less. It is <em>natural</em> if it touches a stone. Symmetric moves count "
    "once.</p>\n"
    "<div class=scroll><table id=choices><thead><tr><th class=names>Opening<th>Playable fourth moves"
    "<th>Playable fifth moves<th class=moves>Ten offers are playable after"
    "<th class=moves>Natural fourth moves that lose<tbody>\n";

static void append_fourths(Buffer *html, const OpeningRow *row, CellSet fourths)
{
    MoveList line = row->moves;
    buffer_append_text(html, cell_set_any(fourths) ? "<td class=moves>" : "<td class=moves>–");
    CELL_SET_FOR_EACH (cell, fourths) {
        line.cells[FIFTH_PLY - 1] = cell;
        html_open_line_link(html, line.cells, FIFTH_PLY);
        buffer_printf(html, "%s</a> ", cell_text(cell).text);
    }
}

void page_choices(Page *page)
{
    Buffer *html = &page->html;
    if (!rule_swaps_late(&page->tables->rule))
        return;
    buffer_append_text(html, HEAD);
    for (int rank = 0; rank < page->featured_count; rank++) {
        const OpeningRow *row = page->ranked[rank];
        OpeningChoices choices = opening_choices(row);
        if (choices.valued_fourths == 0)
            continue;
        buffer_append_text(html, "<tr><th class=names>");
        html_opening_names(page, rank);
        buffer_printf(html, "<td>%d of %d<td>%d", choices.playable_fourths, choices.valued_fourths,
                      choices.playable_fifths);
        append_fourths(html, row, choices.many_offers);
        append_fourths(html, row, choices.losing_fourths);
        buffer_append_char(html, '\n');
    }
    buffer_append_text(html, "</table></div>\n");
}
