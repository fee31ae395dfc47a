/* The first moves wanted from an analysis, and how an outside engine's lines map onto them.
 *
 * Of moves that the position's symmetry makes equal, Rapfi keeps one of its own choosing, and only
 * then applies YXBLOCK. So a move is blocked only with all its equals, and any equal stands for it. */
#ifndef TENGEN_SELFPLAY_OUTSIDE_CANDIDATES_H
#define TENGEN_SELFPLAY_OUTSIDE_CANDIDATES_H

#include "engine/rules/symmetry.h"
#include "engine/search/search.h"

typedef struct {
    SymmetricKey key;
    CellSet wanted; /* legal and permitted; one of each set of equals, if they are to be distinct */
    CellSet blocked;
} Candidates;

Candidates candidates_of(const Board *board, SearchLimits limits);

/* Up to `most` wanted first moves, with their scores. The rest of a printed line is unchecked, and
 * is dropped. False if nothing was printed, or a line with no value or no wanted equal. */
bool candidates_select(const Candidates *candidates, const SearchResult *printed, int most,
                       SearchResult *result);

#endif
