/* An opening's code or name, written beside its moves. A code such as D4 is also a point. */
#ifndef TENGEN_ENGINE_NOTATION_LABEL_H
#define TENGEN_ENGINE_NOTATION_LABEL_H

#include "engine/rules/cell.h"

/* Reads "D4: h8 h9 i9", "h8h9i9 (D4)" or "Kagetsu,h8h9i9". False if `text` is not moves with a label. */
bool labelled_moves_parse(const char *text, MoveList *moves);

#endif
