#include "engine/notation/moves.h"

#include <string.h>

#include "engine/notation/typed.h"

static char *write_cell(char *out, Cell cell)
{
    if (!cell_on_board(cell)) {
        memcpy(out, cell == CELL_PASS ? "pass" : "none", sizeof "pass");
        return out + strlen("pass");
    }
    int row = cell_y(cell) + 1;
    *out++ = (char)('a' + cell_x(cell));
    if (row >= 10)
        *out++ = '1';
    *out++ = (char)('0' + row % 10);
    *out = '\0';
    return out;
}

static void write_moves(char *out, const Cell *cells, int count, bool spaced)
{
    *out = '\0';
    for (int i = 0; i < count; i++) {
        if (spaced && i > 0)
            *out++ = ' ';
        out = write_cell(out, cells[i]);
    }
}

CellText cell_text(Cell cell)
{
    CellText result;
    write_cell(result.text, cell);
    return result;
}

MovesText moves_text(const Cell *cells, int count)
{
    MovesText result;
    write_moves(result.text, cells, count, false);
    return result;
}

MovesText moves_text_spaced(const Cell *cells, int count)
{
    MovesText result;
    write_moves(result.text, cells, count, true);
    return result;
}

static bool is_separator(uint32_t character)
{
    return typed_is_among(character, " ,;.-|/>\"'[]()");
}

static void skip_separators(const char **text)
{
    for (const char *rest = *text; !typed_take(&rest, "--") && is_separator(typed_next(&rest));)
        *text = rest;
}

static int take_number(const char **text)
{
    enum { TOO_LARGE = 10000 };
    int number = 0;
    while (typed_is_digit(typed_peek(*text))) {
        int digit = (int)(typed_next(text) - '0');
        number = number < TOO_LARGE ? number * 10 + digit : number;
    }
    return number;
}

/* A number without its dot could be a stray digit, so it must count the next move, or pair of moves. */
static bool take_move_number(const char **text, int played)
{
    if (!typed_is_digit(typed_peek(*text)))
        return false;
    const char *rest = *text;
    int number = take_number(&rest);
    bool marked = typed_take(&rest, ".") || typed_take(&rest, ")") || typed_take(&rest, ":");
    bool counts = number == played + 1 || (played % 2 == 0 && number == played / 2 + 1);
    skip_separators(&rest);
    bool before_move = typed_is_letter(typed_peek(rest)) || typed_peek(rest) == '-';
    if (!before_move || !(marked || counts))
        return false;
    *text = rest;
    return true;
}

static Excerpt word_at(const char *start)
{
    const char *end = start;
    typed_next(&end);
    while (typed_peek(end) && !is_separator(typed_peek(end)))
        typed_next(&end);
    return typed_excerpt(start, end);
}

static bool take_move(const char **text, int number, Cell *cell, Error *err)
{
    *cell = CELL_PASS;
    if (typed_take(text, "pass") || typed_take(text, "--"))
        return true;

    const char *start = *text;
    uint32_t letter = typed_next(text);
    if (!typed_is_letter(letter) || !typed_is_digit(typed_peek(*text)))
        return error_set(err, "move %d: '%s' is not a point such as h8", number, word_at(start).text);
    int x = (int)(letter - 'a');
    int y = take_number(text) - 1;
    if (!point_on_board(x, y))
        return error_set(err, "move %d: '%s' is off the board, which runs from a1 to o15", number,
                         typed_excerpt(start, *text).text);
    *cell = cell_at(x, y);
    return true;
}

/* As in "1.h12.i9", which may be h12 or h1. */
static bool runs_into_move_number(Cell cell, const char *rest)
{
    bool two_digits = cell != CELL_PASS && cell_y(cell) >= 9;
    if (!two_digits || !typed_take(&rest, "."))
        return false;
    skip_separators(&rest);
    return typed_is_letter(typed_peek(rest));
}

bool moves_parse(const char *text, MoveList *moves, Error *err)
{
    bool numbered = false;
    moves->count = 0;
    for (skip_separators(&text); typed_peek(text); skip_separators(&text)) {
        numbered |= take_move_number(&text, moves->count);
        if (moves->count == MAX_PLIES)
            return error_set(err, "more than %d moves, which no game has", MAX_PLIES);
        Cell cell;
        if (!take_move(&text, moves->count + 1, &cell, err))
            return false;
        if (numbered && runs_into_move_number(cell, text))
            return error_set(err, "move %d: '%s.' may end in a move number; put a space before each number",
                             moves->count + 1, cell_text(cell).text);
        moves->cells[moves->count++] = cell;
    }
    return true;
}

bool cell_parse(const char *word, Cell *cell)
{
    MoveList moves;
    Error ignored;
    if (!moves_parse(word, &moves, &ignored) || moves.count != 1)
        return false;
    *cell = moves.cells[0];
    return true;
}
