/* A book knows the self-play games it has met by a hash that symmetric games share, so that a later fold can
 * tell a repeat. */
#ifndef TENGEN_BOOK_GRAPH_SIGNATURES_H
#define TENGEN_BOOK_GRAPH_SIGNATURES_H

#include "base/buffer.h"
#include "base/keyed_array.h"
#include "base/reader.h"
#include "engine/rules/cell.h"

/* `*is_new` tells whether the set lacked the game. */
bool signatures_add_game(KeyedArray *set, const Cell *cells, int count, bool *is_new, Error *err);

bool signatures_encode(const KeyedArray *set, Buffer *out, Error *err); /* NULL gives an empty one */
bool signatures_decode(KeyedArray *set, Reader *in, Error *err);

#endif
