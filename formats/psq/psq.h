/* Piskvork's games: a header, a move a line, then perhaps two names, a status and a result. */
#ifndef TENGEN_FORMATS_PSQ_PSQ_H
#define TENGEN_FORMATS_PSQ_PSQ_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

bool looks_like_psq(const char *head);
bool psq_read(Input *input, Sink *sink, Error *err);

/* The game has no pass. */
void psq_write(Buffer *out, const SourceLine *line);

#endif
