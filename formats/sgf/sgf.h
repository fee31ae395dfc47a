/* The Smart Game Format. */
#ifndef TENGEN_FORMATS_SGF_SGF_H
#define TENGEN_FORMATS_SGF_SGF_H

#include "formats/common/input.h"
#include "formats/common/node.h"
#include "formats/common/sink.h"

bool looks_like_sgf(const char *head);
bool sgf_read(Input *input, Sink *sink, Error *err);
void sgf_write(Buffer *out, const SourceLine *line);
extern const TreeWriter SGF_WRITER;

#endif
