/* Which fifth moves count as the same offer: those that a symmetry of the four stones' shape maps onto each
 * other, wherever the board's edges are. Its axis or centre need not touch h8, and may lie between lines. */
#ifndef TENGEN_ENGINE_OPENING_RULES_OFFERS_H
#define TENGEN_ENGINE_OPENING_RULES_OFFERS_H

#include "engine/rules/cell_set.h"

/* `move`, and every point on the board that is the same offer after the four `moves`. */
CellSet offer_twins(const Cell moves[4], Cell move);

#endif
