/* Chooses the engine's move for a manager: from the book, or by a search within the allowance. */
#ifndef TENGEN_ENGINE_PROTOCOL_BRAIN_H
#define TENGEN_ENGINE_PROTOCOL_BRAIN_H

#include "engine/protocol/allowance.h"
#include "engine/protocol/commentary.h"

enum { BRAIN_MAX_PARAMS = 256 };

/* Set `host` and `allowance`, and zero the rest. */
typedef struct {
    ProtocolHost host;
    Allowance allowance;
    CellSet blocked;
    Searcher *searcher;
    size_t table_bytes;
    bool remembers; /* clear it to make the next search start afresh */
    bool param_is_set[BRAIN_MAX_PARAMS];
    SearchParams params;
} Brain;

void brain_release(Brain *brain); /* frees the table; the brain stays usable */

/* Reads "name value" for a search parameter, as allowance_read() does. */
bool brain_read_param(Brain *brain, const char *text, bool *bad);

/* `lines` is 0 for a move in a game, or the number of lines to analyse. `*move` is legal and not in
 * `dead`; failing that a forbidden point, and failing that CELL_PASS. */
bool brain_choose(Brain *brain, Board *board, CellSet dead, int lines, Commentary *commentary, Cell *move,
                  Error *err);

#endif
