#include <glib.h>
#include <string.h>

#include "base/version.h"
#include "formats/common/points.h"
#include "formats/sgf/sgf.h"

enum { SGF_MOVES_A_LINE = 12 };

static void write_point(Buffer *out, Cell cell)
{
    buffer_append_char(out, (char)(cell == CELL_PASS ? 't' : 'a' + cell_x(cell)));
    buffer_append_char(out, (char)(cell == CELL_PASS ? 't' : 'a' + cell_row_from_top(cell)));
}

static void write_escaped(Buffer *out, const char *text, const char *specials)
{
    for (; *text; text++) {
        if (strchr(specials, *text))
            buffer_append_char(out, '\\');
        buffer_append_char(out, *text);
    }
    buffer_append_char(out, ']');
}

static void write_text(Buffer *out, const char *property, const char *text)
{
    if (!text || !*text)
        return;
    buffer_append_text(out, property);
    buffer_append_char(out, '[');
    write_escaped(out, text, "]\\");
}

static void write_root(Buffer *out, GameKind game)
{
    buffer_append_text(out, "(;GM[4]FF[4]CA[UTF-8]AP[Tengen:" TENGEN_VERSION "]SZ[15]");
    write_text(out, "RU", game == GAME_RENJU ? "Renju" : "Freestyle");
}

static void write_move(Buffer *out, Colour colour, Cell cell)
{
    buffer_append_text(out, colour == BLACK ? ";B[" : ";W[");
    write_point(out, cell);
    buffer_append_char(out, ']');
}

static void write_label(Buffer *out, Cell cell, const char *text)
{
    buffer_append_char(out, '[');
    write_point(out, cell);
    buffer_append_char(out, ':');
    write_escaped(out, text, "]\\:");
}

void sgf_write(Buffer *out, const SourceLine *line)
{
    static const char *const RESULTS[] = { "?", "B+", "W+", "0" };
    write_root(out, line->game);
    write_text(out, "PB", line->black);
    write_text(out, "PW", line->white);
    write_text(out, "RE", RESULTS[line->outcome]);
    for (int ply = 0; ply <= line->moves->count; ply++) {
        write_text(out, "C", line->comments ? line->comments[ply] : NULL);
        if (ply == line->moves->count)
            break;
        Cell cell = line->moves->cells[ply];
        if (line->labels && line->labels[ply + 1] && cell != CELL_PASS) {
            buffer_append_text(out, "LB");
            write_label(out, cell, line->labels[ply + 1]);
        }
        if (ply % SGF_MOVES_A_LINE == 0)
            buffer_append_char(out, '\n');
        write_move(out, (Colour)(ply % 2), cell);
    }
    buffer_append_text(out, ")\n");
}

static bool enter(Buffer *out, const TreeNode *node, Error *err)
{
    int ply = node->moves->count;
    if (ply == 0) {
        write_root(out, node->game);
        write_text(out, "RE", "?"); /* so that no reader takes a tree of one line for a game */
    } else {
        buffer_append_text(out, node->has_siblings ? "\n(" : "\n");
        write_move(out, (Colour)((ply - 1) % 2), node->moves->cells[ply - 1]);
    }
    const char *property = "LB";
    for (const NodeMove *move = node->next; move < node->next + node->next_count; move++) {
        if (!move->label.text[0] || move->cell == CELL_PASS)
            continue;
        buffer_append_text(out, property);
        property = "";
        write_label(out, move->cell, move->label.text);
    }
    g_autofree char *comment = node_comment(node, "\n", "\n");
    write_text(out, "C", comment);
    return buffer_check(out, err);
}

static void leave(Buffer *out, const TreeNode *node)
{
    buffer_append_text(out, node->moves->count == 0 ? ")\n" : node->has_siblings ? ")" : "");
}

const TreeWriter SGF_WRITER = { .is_tree = true, .has_passes = true, .enter = enter, .leave = leave };
