/* Aligned tables for a terminal. Write the rows into a Buffer, with a tab between cells and a newline after
 * each row, and then align them. */
#ifndef TENGEN_BASE_TABLE_H
#define TENGEN_BASE_TABLE_H

#include "base/buffer.h"

/* Replaces the tabs by padding. `alignment` has a letter for each column, 'l' or 'r', and cells past its end
 * are not padded. A row's last cell widens no column if it is aligned left, so a line with no tab, such as a
 * title or a footnote, stays as it is. */
void table_align(Buffer *text, const char *alignment);

#endif
