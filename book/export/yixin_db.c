#include "formats/yixin/db_layout.h"

#include <string.h>

#include "base/text.h"
#include "book/export/annotation.h"
#include "formats/common/points.h"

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
static void append_key(Buffer *out, const ExportNode *node)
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
static uint8_t label_of(const BookPosition *position)
{
    if (position->proof == OUTCOME_UNFINISHED)
        return LABEL_UNDECIDED;
    if (position->proof == OUTCOME_DRAW)
        return 'd';
    return position->proof == outcome_won_by(book_position_turn(position)) ? 'l' : 'w';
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

static void make_text(Buffer *text, const ExportNode *node)
{
    const char *comment = node->answer->position.comment;
    if (comment && text_starts_with(comment, YIXIN_BOARD_TEXT))
        buffer_append_char(text, ' ');
    annotation_comment(text, node, "\b", "\b");
    if (text->size <= MAX_TEXT_BYTES)
        return;
    size_t size = MAX_TEXT_BYTES;
    while ((text->data[size] & 0xC0) == 0x80)
        size--;
    buffer_truncate(text, size);
}

static bool enter(Buffer *out, const ExportNode *node, Error *err)
{
    const BookPosition *position = &node->answer->position;
    bool valued = position_has_value(position);
    Buffer text = { 0 };
    make_text(&text, node);

    append_key(out, node);
    buffer_append_u16(out, (uint16_t)(YIXIN_VALUE_HEAD_BYTES + text.size));
    buffer_append_u8(out, label_of(position));
    buffer_append_u16(out, (uint16_t)(valued ? position_rapfi_score(position, node->settings->scale) : 0));
    buffer_append_u16(out, valued ? BOUND_EXACT : 0); /* at depth 0, as no search of Rapfi's made it */
    buffer_append(out, buffer_text(&text), text.size);
    bool ok = buffer_check(&text, err);
    buffer_free(&text);
    return ok;
}

const ExportWriter YIXIN_DB_WRITER = { .begin = begin, .enter = enter };
