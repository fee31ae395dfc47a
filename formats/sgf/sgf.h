/* The Smart Game Format. */
#ifndef TENGEN_FORMATS_SGF_SGF_H
#define TENGEN_FORMATS_SGF_SGF_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

bool looks_like_sgf(const char *head);
bool sgf_read(Input *input, Sink *sink, Error *err);
void sgf_write(Buffer *out, const SourceLine *line);

/* The pieces of an SGF file. The root node is left open for more properties. */
void sgf_write_root(Buffer *out, GameKind game);
void sgf_write_move(Buffer *out, Colour colour, Cell cell);
void sgf_write_text(Buffer *out, const char *property, const char *text);

/* One value of the LB property, whose name the caller has written. */
void sgf_write_label(Buffer *out, Cell cell, const char *text);

#endif
