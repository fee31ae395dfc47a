/* A book knows the self-play games it has met by a hash that symmetric games share, so that a later fold can
 * tell a repeat. */
#ifndef TENGEN_BOOK_GRAPH_SIGNATURES_H
#define TENGEN_BOOK_GRAPH_SIGNATURES_H

#include "base/buffer.h"
#include "base/key_set.h"
#include "base/reader.h"
#include "engine/rules/cell.h"

uint64_t game_signature(const Cell *cells, int count);

bool signatures_encode(const KeySet *set, Buffer *out, Error *err);
bool signatures_decode(KeySet *set, Reader *in, Error *err);

#endif
