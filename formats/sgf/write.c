#include <string.h>

#include "base/version.h"
#include "formats/common/points.h"
#include "formats/sgf/sgf.h"

enum { SGF_MOVES_A_LINE = 12 };

static void sgf_write_point(Buffer *out, Cell cell)
{
    buffer_append_char(out, (char)(cell == CELL_PASS ? 't' : 'a' + cell_x(cell)));
    buffer_append_char(out, (char)(cell == CELL_PASS ? 't' : 'a' + cell_row_from_top(cell)));
}

static void sgf_write_escaped(Buffer *out, const char *text, const char *specials)
{
    for (; *text; text++) {
        if (strchr(specials, *text))
            buffer_append_char(out, '\\');
        buffer_append_char(out, *text);
    }
    buffer_append_char(out, ']');
}

void sgf_write_root(Buffer *out, GameKind game)
{
    buffer_append_text(out, "(;GM[4]FF[4]CA[UTF-8]AP[Tengen:" TENGEN_VERSION "]SZ[15]");
    sgf_write_text(out, "RU", game == GAME_RENJU ? "Renju" : "Freestyle");
}

void sgf_write_move(Buffer *out, Colour colour, Cell cell)
{
    buffer_append_text(out, colour == BLACK ? ";B[" : ";W[");
    sgf_write_point(out, cell);
    buffer_append_char(out, ']');
}

void sgf_write_text(Buffer *out, const char *property, const char *text)
{
    if (!text)
        return;
    buffer_append_text(out, property);
    buffer_append_char(out, '[');
    sgf_write_escaped(out, text, "]\\");
}

void sgf_write_label(Buffer *out, Cell cell, const char *text)
{
    buffer_append_char(out, '[');
    sgf_write_point(out, cell);
    buffer_append_char(out, ':');
    sgf_write_escaped(out, text, "]\\:");
}

void sgf_write(Buffer *out, const SourceLine *line)
{
    static const char *const RESULTS[] = { "?", "B+", "W+", "0" };
    sgf_write_root(out, line->game);
    sgf_write_text(out, "PB", line->black);
    sgf_write_text(out, "PW", line->white);
    sgf_write_text(out, "RE", RESULTS[line->outcome]);
    for (int ply = 0; ply <= line->moves->count; ply++) {
        sgf_write_text(out, "C", line->comments ? line->comments[ply] : NULL);
        if (ply == line->moves->count)
            break;
        Cell cell = line->moves->cells[ply];
        if (line->labels && line->labels[ply + 1] && cell != CELL_PASS) {
            buffer_append_text(out, "LB");
            sgf_write_label(out, cell, line->labels[ply + 1]);
        }
        if (ply % SGF_MOVES_A_LINE == 0)
            buffer_append_char(out, '\n');
        sgf_write_move(out, (Colour)(ply % 2), cell);
    }
    buffer_append_text(out, ")\n");
}
