/* Writes the page's tree of variations in another program's format. */
#ifndef TENGEN_WEB_LIVE_VARIATIONS_H
#define TENGEN_WEB_LIVE_VARIATIONS_H

#include "base/json.h"
#include "formats/common/line.h"

enum { VARIATIONS_MAX_MOVES = 500000 };

/* `nodes` lists the tree depth first, from the empty board. Each has its `ply` and `move`, and may have a
 * `comment` and a `label`; the end of a game may have its `result`, as an Outcome, and the names `black` and
 * `white`. A format of games gets each line from the root to a leaf. */
bool variations_write(Buffer *out, const json_t *nodes, SourceFormat format, GameKind game, Error *err);

#endif
