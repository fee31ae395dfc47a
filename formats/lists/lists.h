/* One game or opening a line: players' notation, Gomocup's offsets, or c-gomoku-cli's pos. */
#ifndef TENGEN_FORMATS_LISTS_LISTS_H
#define TENGEN_FORMATS_LISTS_LISTS_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

bool list_read(Input *input, Sink *sink, Error *err);

/* Only SOURCE_MOVES can hold a pass. */
void list_write(Buffer *out, SourceFormat format, const MoveList *moves);

#endif
