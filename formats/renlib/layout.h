/* The layout of a RenLib library: a header, then the tree depth first. A record is a point, flags, perhaps
 * two bytes of extension, a comment and a label. Texts end in a zero and are padded to an even length. */
#ifndef TENGEN_FORMATS_RENLIB_LAYOUT_H
#define TENGEN_FORMATS_RENLIB_LAYOUT_H

#include "formats/common/points.h"

#define RENLIB_MAGIC "\xFFRenLib\xFF"

enum { RENLIB_MAGIC_BYTES = 8, RENLIB_HEADER_BYTES = 20, RENLIB_MAJOR = 3, RENLIB_MINOR = 4 };

enum {
    RENLIB_EXTENDED = 0x01,
    RENLIB_NOT_A_MOVE = 0x02, /* only puts a label on the point */
    RENLIB_COMMENT = 0x08,
    RENLIB_OLD_COMMENT = 0x20,
    RENLIB_LEAF = 0x40,
    RENLIB_SIBLING_FOLLOWS = 0x80,
    RENLIB_HAS_LABEL = 0x01, /* in the second byte of the extension */
};

/* Point 0 is the root, and after that a pass. */
static inline Cell renlib_cell(uint8_t point)
{
    return point ? cell_from_top((point & 15) - 1, point >> 4) : (Cell)CELL_PASS;
}

static inline uint8_t renlib_point(Cell cell)
{
    return cell == CELL_PASS ? 0 : (uint8_t)(16 * cell_row_from_top(cell) + cell_x(cell) + 1);
}

#endif
