#include "engine/protocol/words.h"

#include <glib.h>
#include <stdio.h>

int protocol_row(Cell cell)
{
    return BOARD_SIZE - 1 - cell_y(cell);
}

PointText protocol_point_text(Cell cell)
{
    PointText point = { "-1,-1" };
    if (cell_on_board(cell))
        (void)snprintf(point.text, sizeof point.text, "%d,%d", cell_x(cell), protocol_row(cell));
    return point;
}

const char *protocol_skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

bool protocol_scan_keyword(const char **text, const char *keyword)
{
    const char *word = protocol_skip_blanks(*text);
    size_t length = strlen(keyword);
    if (g_ascii_strncasecmp(word, keyword, length) != 0 || !strchr(" \t", word[length]))
        return false;
    *text = protocol_skip_blanks(word + length);
    return true;
}

bool protocol_starts_with(const char *line, const char *start)
{
    return strncasecmp(line, start, strlen(start)) == 0;
}

bool protocol_is_end(const char *line)
{
    return protocol_scan_keyword(&line, "END");
}

bool protocol_is_stop(const char *line)
{
    return protocol_scan_keyword(&line, "YXSTOP") || protocol_scan_keyword(&line, "STOP");
}

bool protocol_scan_integer(const char **text, int64_t *value)
{
    char *end = NULL;
    long long number = strtoll(*text, &end, 10);
    if (end == *text)
        return false;
    *value = number;
    *text = protocol_skip_blanks(end);
    return true;
}

bool protocol_scan_comma(const char **text)
{
    const char *comma = protocol_skip_blanks(*text);
    if (*comma != ',')
        return false;
    *text = comma + 1;
    return true;
}

bool protocol_scan_point(const char **text, Cell *cell)
{
    const char *rest = *text;
    int64_t x = 0;
    int64_t y = 0;
    if (!protocol_scan_integer(&rest, &x) || !protocol_scan_comma(&rest) || !protocol_scan_integer(&rest, &y))
        return false;

    if (x >= 0 && x < BOARD_SIZE && y >= 0 && y < BOARD_SIZE)
        *cell = cell_at((int)x, BOARD_SIZE - 1 - (int)y);
    else
        *cell = x == -1 && y == -1 ? CELL_PASS : CELL_NONE;
    *text = rest;
    return true;
}
