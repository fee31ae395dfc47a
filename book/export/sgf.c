#include "formats/sgf/sgf.h"
#include "book/export/annotation.h"

static void append_labels(Buffer *out, const ExportNode *node)
{
    const char *property = "LB";
    for (int i = 0; i < node->answer->move_count; i++) {
        const BookAnswerMove *move = &node->answer->moves[i];
        ShortText label = annotation_label(&move->position, node->settings);
        if (!label.text[0] || move->cell == CELL_PASS)
            continue;
        buffer_append_text(out, property);
        property = "";
        sgf_write_label(out, move->cell, label.text);
    }
}

static bool enter(Buffer *out, const ExportNode *node, Error *err)
{
    int ply = node->moves->count;
    if (ply == 0) {
        sgf_write_root(out, node->game);
        sgf_write_text(out, "RE", "?"); /* so that no reader takes a book of one line for a game */
    } else {
        buffer_append_text(out, node->has_siblings ? "\n(" : "\n");
        sgf_write_move(out, (Colour)((ply - 1) % 2), node->moves->cells[ply - 1]);
    }
    append_labels(out, node);

    Buffer comment = { 0 };
    annotation_comment(&comment, node, "\n", "\n");
    sgf_write_text(out, "C", comment.size > 0 ? buffer_text(&comment) : NULL);
    bool ok = buffer_check(&comment, err);
    buffer_free(&comment);
    return ok;
}

static void leave(Buffer *out, const ExportNode *node)
{
    if (node->moves->count == 0)
        buffer_append_text(out, ")\n");
    else if (node->has_siblings)
        buffer_append_char(out, ')');
}

const ExportWriter SGF_WRITER = { .is_tree = true, .has_passes = true, .enter = enter, .leave = leave };
