/* RenLib's libraries. */
#ifndef TENGEN_FORMATS_RENLIB_RENLIB_H
#define TENGEN_FORMATS_RENLIB_RENLIB_H

#include "formats/common/input.h"
#include "formats/common/node.h"
#include "formats/common/sink.h"

bool looks_like_renlib(Bytes head);
bool renlib_read(Input *input, Sink *sink, Error *err);
extern const TreeWriter RENLIB_WRITER;

#endif
