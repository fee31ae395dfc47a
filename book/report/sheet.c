#include "book/report/sheet.h"

#include "base/asset.h"
#include "base/escape.h"
#include "base/template.h"
#include "book/report/board_assets.h"
#include "book/report/diagram.h"
#include "book/report/html.h"

ASSET_DECLARE(web_assets_sheet_html);

enum { BOARD_RADIUS = 4, MOST_MARKS = 20 };

static void fill_slot(void *out, const char *slot)
{
    board_assets_fill(out, slot);
}

static void begin(Buffer *out, uint64_t node_count)
{
    (void)node_count;
    template_fill(out, ASSET_TEXT(web_assets_sheet_html), fill_slot, out);
}

static bool enter(Buffer *out, const TreeNode *node, Error *err)
{
    const MoveList *moves = node->moves;
    if (moves->count == 0 && *node->notes) {
        html_element(out, "header", node->notes);
        buffer_append_char(out, '\n');
    }
    if (node->next_count == 1 && (moves->count == 0 || !*node->notes))
        return buffer_check(out, err);

    DiagramMark marks[MOST_MARKS];
    int count = node->next_count < MOST_MARKS ? node->next_count : MOST_MARKS;
    for (int i = 0; i < count; i++)
        marks[i] = (DiagramMark){ node->next[i].cell, i + 1, "other", true };
    buffer_append_text(out, "<figure>");
    diagram_svg(out,
                (Diagram){ moves->cells, moves->count, marks, count, BOARD_RADIUS, .coordinates = true });
    buffer_printf(out, "<figcaption><b>%s</b>", moves_text_spaced(moves->cells, moves->count).text);
    html_element(out, "p", node->title);
    html_element(out, "p", moves->count ? node->notes : "");
    for (int i = 0; i < node->next_count; i++) {
        buffer_printf(out, "<span>%d. %s ", i + 1, cell_text(node->next[i].cell).text);
        html_element(out, "small", node->next[i].label.text);
        buffer_append_text(out, "</span> ");
    }
    buffer_append_text(out, "</figcaption></figure>\n");
    return buffer_check(out, err);
}

const TreeWriter SHEET_WRITER = { .is_tree = true, .has_passes = true, .begin = begin, .enter = enter };
