#ifndef TENGEN_SELFPLAY_SOURCES_DETECT_H
#define TENGEN_SELFPLAY_SOURCES_DETECT_H

#include "selfplay/sources/input.h"
#include "selfplay/sources/source.h"

/* Tells a format from the start of a file. Any list is SOURCE_MOVES. The error says what the file seems to
 * be instead, but does not name it. */
bool source_detect(Input *input, SourceFormat *format, Error *err);

#endif
