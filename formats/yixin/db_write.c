#include <glib.h>
#include <string.h>

#include "base/text.h"
#include "engine/eval/score.h"
#include "engine/rules/symmetry.h"
#include "formats/common/points.h"
#include "formats/yixin/db.h"
#include "formats/yixin/db_layout.h"

enum { LABEL_UNDECIDED = 0xFF, BOUND_EXACT = 3, MAX_TEXT_BYTES = UINT16_MAX - YIXIN_VALUE_HEAD_BYTES };

typedef struct {
    size_t size;
    uint8_t bytes[2 * BOARD_POINTS];
} Stones;

/* Black's and then White's, each by column and then by row from the top. */
static Stones stones_turned(const MoveList *moves, int symmetry)
{
    CellSet transposed[2] = { 0 };
    for (int i = 0; i < moves->count; i++) {
        Cell cell = symmetry_apply(symmetry, moves->cells[i]);
        cell_set_add(&transposed[i % 2], cell_at(cell_row_from_top(cell), cell_x(cell)));
    }
    Stones stones = { 0 };
    for (int colour = BLACK; colour <= WHITE; colour++) {
        CELL_SET_FOR_EACH (point, transposed[colour]) {
            stones.bytes[stones.size++] = (uint8_t)cell_y(point);
            stones.bytes[stones.size++] = (uint8_t)cell_x(point);
        }
    }
    return stones;
}

/* Rapfi finds a position only under the least of its eight keys. */
static void append_key(Buffer *out, const TreeNode *node)
{
    Stones least = stones_turned(node->moves, 0);
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Stones turned = stones_turned(node->moves, symmetry);
        if (memcmp(turned.bytes, least.bytes, least.size) < 0)
            least = turned;
    }
    buffer_append_u16(out, (uint16_t)(YIXIN_KEY_HEAD_BYTES + least.size));
    buffer_append(out, (uint8_t[]){ yixin_rule(node->game), BOARD_SIZE, BOARD_SIZE }, YIXIN_KEY_HEAD_BYTES);
    buffer_append(out, least.bytes, least.size);
}

/* The label is for the player who just moved, and the score for the one to move. */
static uint8_t label_of(const TreeNode *node)
{
    if (node->proof == OUTCOME_UNFINISHED)
        return LABEL_UNDECIDED;
    if (node->proof == OUTCOME_DRAW)
        return 'd';
    return node->proof == outcome_won_by((Colour)(node->moves->count % 2)) ? 'l' : 'w';
}

static void begin(Buffer *out, uint64_t node_count)
{
    buffer_append_u32(out, (uint32_t)node_count + 1);
    buffer_append_u16(out, YIXIN_KEY_HEAD_BYTES);
    buffer_append(out, (uint8_t[YIXIN_KEY_HEAD_BYTES]){ 0 }, YIXIN_KEY_HEAD_BYTES);
    buffer_append_u16(out, (uint16_t)(YIXIN_VALUE_HEAD_BYTES + strlen(YIXIN_UTF8)));
    buffer_append(out, (uint8_t[YIXIN_VALUE_HEAD_BYTES]){ 0 }, YIXIN_VALUE_HEAD_BYTES);
    buffer_append_text(out, YIXIN_UTF8);
}

static bool enter(Buffer *out, const TreeNode *node, Error *err)
{
    g_autofree char *comment = node_comment(node, "\b", "\b");
    g_autofree char *text =
        g_strconcat(text_starts_with(comment, YIXIN_BOARD_TEXT) ? " " : "", comment, NULL);
    const char *end = NULL;
    g_utf8_validate_len(text, strnlen(text, MAX_TEXT_BYTES), &end);
    bool valued = node->score != SCORE_NONE;

    append_key(out, node);
    buffer_append_u16(out, (uint16_t)(YIXIN_VALUE_HEAD_BYTES + (end - text)));
    buffer_append_u8(out, label_of(node));
    buffer_append_u16(out, (uint16_t)(valued ? node->score : 0));
    buffer_append_u16(out, valued ? BOUND_EXACT : 0); /* at depth 0, as no search of Rapfi's made it */
    buffer_append(out, text, (size_t)(end - text));
    return buffer_check(out, err);
}

const TreeWriter YIXIN_DB_WRITER = { .begin = begin, .enter = enter };
