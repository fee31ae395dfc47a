/* The layout of a Yixin or Rapfi database: a count, then records of a key and a value, each after its
 * length. A key is the rule, the board's size, and the black then the white stones in a canonical
 * orientation. A value is a label, a score, depth and bound, and text. */
#ifndef TENGEN_FORMATS_YIXIN_DB_LAYOUT_H
#define TENGEN_FORMATS_YIXIN_DB_LAYOUT_H

#include "engine/rules/cell.h"

enum { YIXIN_FREESTYLE = 0, YIXIN_RENJU = 2 };
enum { YIXIN_KEY_HEAD_BYTES = 3, YIXIN_VALUE_HEAD_BYTES = 5, YIXIN_PASS = 0xFF };

/* The text of the record whose board has no size. */
#define YIXIN_UTF8 "charset=\"UTF-8\""

/* Starts a text that labels points: each line is a hexadecimal x and y and a label. A backspace ends them. */
#define YIXIN_BOARD_TEXT "@BTXT@"

static inline uint8_t yixin_rule(GameKind game)
{
    return game == GAME_RENJU ? YIXIN_RENJU : YIXIN_FREESTYLE;
}

#endif
