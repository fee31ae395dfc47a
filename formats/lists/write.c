#include "engine/notation/moves.h"
#include "formats/common/points.h"
#include "formats/lists/lists.h"

void list_write(Buffer *out, SourceFormat format, const MoveList *moves)
{
    if (format == SOURCE_MOVES) {
        buffer_printf(out, "%s\n", moves->count ? moves_text(moves->cells, moves->count).text : "\"\"");
        return;
    }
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
