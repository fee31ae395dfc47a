/* One reader for each foreign format. An error names no file: the sink adds that. A `looks_like` function
 * judges by the start of a file, which for text is already UTF-8. */
#ifndef TENGEN_SELFPLAY_SOURCES_READ_READERS_H
#define TENGEN_SELFPLAY_SOURCES_READ_READERS_H

#include "selfplay/sources/input.h"
#include "selfplay/sources/sink.h"

bool looks_like_binpack(Bytes head);
bool looks_like_renlib(Bytes head);
bool looks_like_yixin_db(Bytes head);
bool looks_like_psq(const char *head);
bool looks_like_rif(const char *head);
bool looks_like_sgf(const char *head);

bool binpack_read(Input *input, Sink *sink, Error *err);
bool list_read(Input *input, Sink *sink, Error *err); /* moves, offsets and pos */
bool psq_read(Input *input, Sink *sink, Error *err);
bool renlib_read(Input *input, Sink *sink, Error *err);
bool rif_read(Input *input, Sink *sink, Error *err);
bool sgf_read(Input *input, Sink *sink, Error *err);
bool yixin_db_read(Input *input, Sink *sink, Error *err);

#endif
