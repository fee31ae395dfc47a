/* Binpack, the training data of Rapfi and c-gomoku-cli. */
#ifndef TENGEN_FORMATS_BINPACK_BINPACK_H
#define TENGEN_FORMATS_BINPACK_BINPACK_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

bool looks_like_binpack(Bytes head);
bool binpack_read(Input *input, Sink *sink, Error *err);

/* The game has a result and no pass. */
void binpack_write(Buffer *out, const SourceLine *line);

#endif
