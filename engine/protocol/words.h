/* The words of the Gomocup protocol, for both of its ends. A point is "x,y" from the top left.
 * Each scan function skips blanks, and moves `*text` past what it reads only if it succeeds. */
#ifndef TENGEN_ENGINE_PROTOCOL_WORDS_H
#define TENGEN_ENGINE_PROTOCOL_WORDS_H

#include "engine/rules/cell.h"

enum { PROTOCOL_RULE_RENJU = 4 };

typedef struct {
    char text[12];
} PointText;

/* A pass is "-1,-1". */
PointText protocol_point_text(Cell cell);
int protocol_row(Cell cell);

const char *protocol_skip_blanks(const char *text);

/* A whole word, in any case. */
bool protocol_scan_keyword(const char **text, const char *keyword);

bool protocol_starts_with(const char *line, const char *start); /* in any case */
bool protocol_is_end(const char *line);
bool protocol_is_stop(const char *line);

/* Values beyond 64 bits saturate. */
bool protocol_scan_integer(const char **text, int64_t *value);
bool protocol_scan_comma(const char **text);

/* Gives CELL_PASS for "-1,-1", and CELL_NONE for any other pair off the board. */
bool protocol_scan_point(const char **text, Cell *cell);

#endif
