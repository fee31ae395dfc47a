#include "selfplay/sources/write.h"

#include <string.h>

#include "base/version.h"
#include "engine/notation/moves.h"
#include "engine/notation/typed.h"
#include "selfplay/sources/binpack.h"
#include "selfplay/sources/points.h"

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

static const char *player_name(const SourceLine *line, Colour colour)
{
    if (line->result)
        return line->result->sides[colour].outside ? "Outside engine" : "Tengen";
    return colour == BLACK ? line->black : line->white;
}

static void write_sgf(Buffer *out, const SourceLine *line)
{
    static const char *const RESULTS[] = { "?", "B+", "W+", "0" };
    sgf_write_root(out, line->game);
    sgf_write_text(out, "PB", player_name(line, BLACK));
    sgf_write_text(out, "PW", player_name(line, WHITE));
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

/* A name stands alone on its line, where one that starts like a number or a header would be misread. */
static void write_psq_name(Buffer *out, const char *name, Colour colour)
{
    if (!name || !*name)
        name = colour_name(colour);
    const char *start = name;
    bool plain =
        !typed_is_among(typed_peek(name), "0123456789+-#,;|\"()[] ") && !typed_take(&start, "piskvorky");
    buffer_printf(out, "%s%.*s\r\n", plain ? "" : "_", (int)strcspn(name, "\r\n"), name);
}

static void write_psq(Buffer *out, const SourceLine *line)
{
    buffer_append_text(out, "Piskvorky 15x15, 11:11, 0\r\n");
    for (int i = 0; i < line->moves->count; i++) {
        Cell cell = line->moves->cells[i];
        buffer_printf(out, "%d,%d,0\r\n", cell_x(cell) + 1, cell_row_from_top(cell) + 1);
    }
    write_psq_name(out, player_name(line, BLACK), BLACK);
    write_psq_name(out, player_name(line, WHITE), WHITE);
    buffer_append_text(out, "-1\r\n");
    if (line->outcome != OUTCOME_UNFINISHED)
        buffer_printf(out, "%d,Tengen\r\n",
                      line->outcome == OUTCOME_DRAW         ? 0
                      : line->outcome == OUTCOME_BLACK_WINS ? 1
                                                            : 2);
}

static uint16_t binpack_point(Cell cell)
{
    return (uint16_t)(BINPACK_COLUMN_STRIDE * cell_x(cell) + cell_row_from_top(cell));
}

static void write_binpack(Buffer *out, const SourceLine *line)
{
    uint32_t plies = (uint32_t)line->moves->count;
    uint32_t opening = (uint32_t)line->opening_plies;
    uint32_t rule = line->game == GAME_RENJU ? BINPACK_RENJU : BINPACK_FREESTYLE;
    bool first_player_won = (line->outcome == OUTCOME_BLACK_WINS) == (opening % 2 == 0);
    uint32_t result = line->outcome == OUTCOME_DRAW ? BINPACK_DRAW
                      : first_player_won            ? BINPACK_WIN
                                                    : BINPACK_LOSS;
    buffer_append_u32(out, BOARD_SIZE | rule << BINPACK_RULE_SHIFT | result << BINPACK_RESULT_SHIFT |
                               plies << BINPACK_PLIES_SHIFT | opening << BINPACK_OPENING_SHIFT);
    buffer_append_u32(out, (plies - opening) << BINPACK_RECORDS_SHIFT);

    for (uint32_t i = 0; i < opening; i++)
        buffer_append_u16(out, binpack_point(line->moves->cells[i]));
    for (uint32_t i = opening; i < plies; i++) {
        bool scored = line->scores && line->scores[i] != SCORE_NONE;
        int flags = BINPACK_FIRST | BINPACK_LAST | (scored ? 0 : BINPACK_NO_SCORE);
        buffer_append_u16(out,
                          (uint16_t)(binpack_point(line->moves->cells[i]) << BINPACK_POINT_SHIFT | flags));
        buffer_append_u16(
            out, (uint16_t)(scored ? score_rescale(line->scores[i], SCORE_SCALE, RAPFI_SCORE_SCALE) : 0));
    }
}

static void write_opening(Buffer *out, SourceFormat format, const MoveList *moves)
{
    for (int i = 0; i < moves->count; i++) {
        int x = cell_x(moves->cells[i]);
        int row = cell_row_from_top(moves->cells[i]);
        if (format == SOURCE_POS)
            buffer_append_text(out, cell_text(cell_at(x, row)).text);
        else
            buffer_printf(out, "%s%d,%d", i ? ", " : "", x - BOARD_SIZE / 2, row - BOARD_SIZE / 2);
    }
    buffer_append_char(out, '\n');
}

bool line_write(Buffer *out, SourceFormat format, const SourceLine *line, Error *err)
{
    const MoveList *moves = line->moves;
    if (format != SOURCE_SGF && format != SOURCE_MOVES &&
        memchr(moves->cells, CELL_PASS, (size_t)moves->count))
        return error_set(err, "it has a pass, which %s cannot hold", source_format_name(format));
    if (format == SOURCE_BINPACK && line->outcome == OUTCOME_UNFINISHED)
        return error_set(err, "it has no result, which binpack needs");

    if (format == SOURCE_MOVES)
        buffer_printf(out, "%s\n", moves->count ? moves_text(moves->cells, moves->count).text : "\"\"");
    else if (format == SOURCE_OFFSETS || format == SOURCE_POS)
        write_opening(out, format, moves);
    else if (format == SOURCE_SGF)
        write_sgf(out, line);
    else if (format == SOURCE_PSQ)
        write_psq(out, line);
    else if (format == SOURCE_BINPACK)
        write_binpack(out, line);
    else
        return error_set(err, "games are not written as %s", source_format_name(format));
    return true;
}
