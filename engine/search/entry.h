/* What a table entry says about a node. Nothing here needs the board, so a position that the table knows can
 * be settled before the move to it is made. */
#ifndef TENGEN_ENGINE_SEARCH_ENTRY_H
#define TENGEN_ENGINE_SEARCH_ENTRY_H

#include "engine/search/node.h"

/* CELL_NONE keeps the entry's move. */
void entry_note_result(TableEntry *entry, Node node, int score, Cell move, Bound bound);

/* The network's score, steadied by the last position's, or the entry's bound where that says more. */
int entry_estimate(const Searcher *searcher, Node node, const TableEntry *entry);

bool entry_at_horizon(const Searcher *searcher, Node node, const TableEntry *entry);

/* The node's score if the estimate makes trying moves pointless, and otherwise SCORE_NONE: at the horizon,
 * far above beta, or far below alpha with no VCF. */
int entry_settle_by_estimate(const Searcher *searcher, Node node, const TableEntry *entry);

/* The same, also from a bound searched deeply enough. Never on the main line, whose moves are wanted. */
int entry_settle(const Searcher *searcher, Node node, const TableEntry *entry);

#endif
