/* Pieces that plans and results encode alike. A bad value fails the reader. */
#ifndef TENGEN_SELFPLAY_JOBS_WIRE_H
#define TENGEN_SELFPLAY_JOBS_WIRE_H

#include "base/buffer.h"
#include "base/reader.h"
#include "engine/rules/cell_set.h"

/* Far above any run, and low enough that sums of job numbers cannot wrap. */
#define JOB_NUMBER_MAX (UINT64_C(1) << 48)

/* Added to a job's kind, or a game's ending, when alternatives follow. Only format 2 has them. */
enum { WIRE_WITH_ALTERNATIVES = 64 };

static inline bool wire_is_move(Cell cell)
{
    return cell_on_board(cell) || cell == CELL_PASS;
}

void wire_put_int(Buffer *out, int value); /* not negative */
int wire_get_int(Reader *in, int max);
int wire_get_marked_int(Reader *in, int max, bool *with_alternatives);

void wire_put_cells(Buffer *out, const Cell *cells, int count);
int wire_get_cells(Reader *in, Cell *cells, int max_count);

void wire_put_cell_set(Buffer *out, CellSet set);
CellSet wire_get_cell_set(Reader *in);

/* Reads what buffer_append_string() wrote. */
void wire_get_text(Reader *in, char *text, size_t size);

/* A set that may hold CELL_PASS. */
void wire_put_defences(Buffer *out, CellSet defences);
CellSet wire_get_defences(Reader *in);

#endif
