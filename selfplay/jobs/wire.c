#include "selfplay/jobs/wire.h"

#include <string.h>

void wire_put_int(Buffer *out, int value)
{
    buffer_append_varint(out, (unsigned)value);
}

int wire_get_int(Reader *in, int max)
{
    uint64_t value = reader_varint_max(in, (uint64_t)max);
    return in->failed ? 0 : (int)value;
}

int wire_get_marked_int(Reader *in, int max, bool *with_alternatives)
{
    int value = wire_get_int(in, WIRE_WITH_ALTERNATIVES + max);
    *with_alternatives = value >= WIRE_WITH_ALTERNATIVES;
    value %= WIRE_WITH_ALTERNATIVES;
    in->failed |= value > max;
    return value > max ? 0 : value;
}

void wire_put_cells(Buffer *out, const Cell *cells, int count)
{
    wire_put_int(out, count);
    buffer_append(out, cells, (size_t)count);
}

int wire_get_cells(Reader *in, Cell *cells, int max_count)
{
    int count = wire_get_int(in, max_count);
    const uint8_t *bytes = reader_bytes(in, (size_t)count);
    if (!bytes)
        return 0;
    for (int i = 0; i < count; i++) {
        cells[i] = bytes[i];
        in->failed |= !wire_is_move(cells[i]);
    }
    return count;
}

void wire_put_cell_set(Buffer *out, CellSet set)
{
    set = cell_set_intersection(set, cell_set_whole_board());
    for (int i = 0; i < 4; i++)
        buffer_append_u64(out, set.words[i]);
}

CellSet wire_get_cell_set(Reader *in)
{
    CellSet set;
    for (int i = 0; i < 4; i++)
        set.words[i] = reader_u64(in);
    return cell_set_intersection(set, cell_set_whole_board());
}

void wire_get_text(Reader *in, char *text, size_t size)
{
    size_t length = (size_t)wire_get_int(in, (int)size - 1);
    const uint8_t *bytes = reader_bytes(in, length);
    memset(text, 0, size);
    if (bytes)
        memcpy(text, bytes, length);
}

void wire_put_defences(Buffer *out, CellSet defences)
{
    wire_put_int(out, cell_set_has(&defences, CELL_PASS));
    wire_put_cell_set(out, cell_set_intersection(defences, cell_set_whole_board()));
}

CellSet wire_get_defences(Reader *in)
{
    bool with_pass = wire_get_int(in, 1);
    CellSet defences = wire_get_cell_set(in);
    if (with_pass)
        cell_set_add(&defences, CELL_PASS);
    return defences;
}
