#include "engine/notation/diagram.h"

#include <string.h>

/* Points stand two columns apart, or four if some label needs the room. */
static int column_width(const DiagramLabels *labels)
{
    for (int cell = 0; labels && cell < CELL_SLOTS; cell++)
        if (labels->text[cell][0] && labels->text[cell][1])
            return DIAGRAM_LABEL_WIDTH + 1;
    return 2;
}

/* Where a point's mark ends, after two columns of row number. */
static int column_of(int x, int width)
{
    return 2 + (x + 1) * width - 1;
}

static char *draw_letters(char *out, int width)
{
    int last = column_of(BOARD_SIZE - 1, width);
    memset(out, ' ', (size_t)last);
    for (int x = 0; x < BOARD_SIZE; x++)
        out[column_of(x, width)] = (char)('a' + x);
    out[last + 1] = '\n';
    return out + last + 2;
}

static char mark_of(const Board *board, Cell cell)
{
    Colour stone = board_stone(board, cell);
    if (stone != EMPTY)
        return stone == BLACK ? 'X' : 'O';
    return board_is_forbidden(board, cell) ? '*' : '.';
}

static void draw_point(char *mark, const Board *board, const DiagramLabels *labels, Cell cell)
{
    size_t length = labels ? strnlen(labels->text[cell], DIAGRAM_LABEL_WIDTH) : 0;
    if (length > 0) {
        memcpy(mark + 1 - length, labels->text[cell], length);
        return;
    }
    *mark = mark_of(board, cell);
    if (board->moves.count > 0 && cell == board->moves.cells[board->moves.count - 1]) {
        mark[-1] = '(';
        mark[1] = ')';
    }
}

static char *draw_row(char *out, const Board *board, const DiagramLabels *labels, int y, int width)
{
    int length = column_of(BOARD_SIZE - 1, width) + 2;
    memset(out, ' ', (size_t)length);
    out[0] = y + 1 >= 10 ? '1' : ' ';
    out[1] = (char)('0' + (y + 1) % 10);
    for (int x = 0; x < BOARD_SIZE; x++)
        draw_point(out + column_of(x, width), board, labels, cell_at(x, y));
    length -= out[length - 1] == ' ';
    out[length] = '\n';
    return out + length + 1;
}

Diagram diagram_draw(const Board *board, const DiagramLabels *labels)
{
    Diagram diagram;
    int width = column_width(labels);
    char *out = draw_letters(diagram.text, width);
    for (int y = BOARD_SIZE - 1; y >= 0; y--)
        out = draw_row(out, board, labels, y, width);
    *draw_letters(out, width) = '\0';
    return diagram;
}
