/* Chooses among the formats. Their readers name no file in errors: the sink adds that. */
#ifndef TENGEN_FORMATS_FORMATS_H
#define TENGEN_FORMATS_FORMATS_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

/* In the sink's format, or if that is SOURCE_AUTO in the one detected. */
bool format_read(Input *input, Sink *sink, Error *err);

/* Appends one game as SOURCE_SGF, SOURCE_PSQ, SOURCE_BINPACK, SOURCE_RIF or SOURCE_YIXIN_SAV, or its moves
 * alone on a line as SOURCE_MOVES, SOURCE_OFFSETS or SOURCE_POS. Only `moves` must be set in `line`. Fails,
 * appending nothing, if the format cannot hold this game. The caller checks `out` for lack of memory. */
bool line_write(Buffer *out, SourceFormat format, const SourceLine *line, Error *err);

#endif
