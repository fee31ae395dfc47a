#include "base/table.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

enum { MAX_COLUMNS = 32, GAP = 2 };

typedef struct {
    const char *text;
    int bytes, width;
    size_t column;
    bool ends_row;
} TableCell;

static TableCell cell_at(const char *text, size_t column)
{
    int bytes = (int)strcspn(text, "\t\n");
    return (TableCell){ text, bytes, (int)g_utf8_strlen(text, bytes), column, text[bytes] != '\t' };
}

static TableCell cell_after(TableCell cell)
{
    const char *end = cell.text + cell.bytes;
    return cell_at(*end ? end + 1 : end, cell.ends_row ? 0 : cell.column + 1);
}

static bool is_padded(TableCell cell, const char *alignment)
{
    return cell.column < strlen(alignment) &&
           (!cell.ends_row || (cell.column > 0 && alignment[cell.column] == 'r'));
}

void table_align(Buffer *text, const char *alignment)
{
    assert(strlen(alignment) <= MAX_COLUMNS);
    int widths[MAX_COLUMNS] = { 0 };
    for (TableCell cell = cell_at(buffer_text(text), 0); *cell.text; cell = cell_after(cell))
        if (is_padded(cell, alignment))
            widths[cell.column] = MAX(widths[cell.column], cell.width);

    Buffer aligned = { .failed = text->failed };
    int spaces = 0; /* written only before more text, so that no line ends in them */
    for (TableCell cell = cell_at(buffer_text(text), 0); *cell.text; cell = cell_after(cell)) {
        int padding = is_padded(cell, alignment) ? widths[cell.column] - cell.width : 0;
        int before = padding && alignment[cell.column] == 'r' ? padding : 0;
        spaces += before;
        if (cell.bytes) {
            buffer_printf(&aligned, "%*s%.*s", spaces, "", cell.bytes, cell.text);
            spaces = 0;
        }
        spaces = cell.ends_row ? 0 : spaces + padding - before + (cell.bytes + padding ? GAP : 0);
        if (cell.ends_row)
            buffer_append_char(&aligned, '\n');
    }
    buffer_free(text);
    *text = aligned;
}
