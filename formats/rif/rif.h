/* RenjuNet's database: tables of rules, players and games in XML, linked by id. */
#ifndef TENGEN_FORMATS_RIF_RIF_H
#define TENGEN_FORMATS_RIF_RIF_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

bool looks_like_rif(const char *head);
bool rif_read(Input *input, Sink *sink, Error *err);
void rif_write(Buffer *out, const SourceLine *line); /* a whole database, of one game of Renju */

#endif
