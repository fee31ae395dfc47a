/* The position database of Yixin and Rapfi. */
#ifndef TENGEN_FORMATS_YIXIN_DB_H
#define TENGEN_FORMATS_YIXIN_DB_H

#include "formats/common/input.h"
#include "formats/common/node.h"
#include "formats/common/sink.h"

bool looks_like_yixin_db(Bytes head);
bool yixin_db_read(Input *input, Sink *sink, Error *err);
extern const TreeWriter YIXIN_DB_WRITER;

#endif
