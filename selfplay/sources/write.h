/* Games and openings in other programs' formats. */
#ifndef TENGEN_SELFPLAY_SOURCES_WRITE_H
#define TENGEN_SELFPLAY_SOURCES_WRITE_H

#include "base/buffer.h"
#include "selfplay/sources/source.h"

/* Appends one game as SOURCE_SGF, SOURCE_PSQ or SOURCE_BINPACK, or its moves alone on a line as
 * SOURCE_MOVES, SOURCE_OFFSETS or SOURCE_POS. Only `moves` must be set in `line`. Fails, appending nothing,
 * if the format cannot hold this game. The caller checks `out` for lack of memory. */
bool line_write(Buffer *out, SourceFormat format, const SourceLine *line, Error *err);

/* The pieces of an SGF file. The root node is left open for more properties. */
void sgf_write_root(Buffer *out, GameKind game);
void sgf_write_move(Buffer *out, Colour colour, Cell cell);
void sgf_write_text(Buffer *out, const char *property, const char *text);

/* One value of the LB property, whose name the caller has written. */
void sgf_write_label(Buffer *out, Cell cell, const char *text);

#endif
