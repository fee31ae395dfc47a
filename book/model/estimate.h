/* Turns what is known of a position into a value and its uncertainty. docs/internals/statistics.md has the
 * model. Results have the same bits on every machine. */
#ifndef TENGEN_BOOK_MODEL_ESTIMATE_H
#define TENGEN_BOOK_MODEL_ESTIMATE_H

#include "book/model/error_model.h"

/* Raised by every change to estimate_position(), so that older books are backed up afresh. */
enum { ESTIMATE_REVISION = 6 };

/* Fewer games than this give a move no value of its own. */
enum { FEWEST_GAMES = 3 };

/* Half the width of a 95% interval, in errors, where they are normal. */
#define ESTIMATE_Z95 1.96

/* Otherwise it is certain, or rests on games alone. */
static inline bool estimate_is_of_search(Estimate estimate)
{
    return estimate.error > 0 && estimate.nodes > 0;
}

/* The 95% interval of Black's value. */
ValueRange estimate_range(Estimate estimate);

/* How far that reaches from the value, on its longer side. */
double estimate_reach(Estimate estimate);

/* The chance that the position is in fact won or lost. NAN for games alone, which do not tell. */
double estimate_decided(Estimate estimate);

/* The minimax value of an unproved position, from its own evidence and from its children, which are
 * backed up already and distinct under symmetry. There may be none. */
Estimate estimate_position(const BookPosition *position, const BookPosition *children, int child_count);

/* One search's verdict alone, comparable with one of any other effort. There must be a score. */
Estimate estimate_search(BookSearch search);

/* Whether a search of so many nodes would know more. Games are not counted in nodes, so a value that rests on
 * them alone is never outdone. */
static inline bool estimate_is_outdone_by(Estimate estimate, uint64_t nodes)
{
    return estimate_is_of_search(estimate) && estimate.nodes < nodes;
}

/* Whether its estimate rests on enough to be used. */
static inline bool position_has_evidence(const BookPosition *position)
{
    return position->basis != BASIS_NONE &&
           (position_is_judged(position) || tally_games(book_position_tally(position)) >= FEWEST_GAMES);
}

/* Whether best play may choose the child. */
static inline bool position_is_candidate(const BookPosition *parent, const BookPosition *child)
{
    return position_is_examined(child) ||
           (!position_is_searched(parent) && child->basis == parent->basis && position_has_evidence(child));
}

/* Whether `outside` stands for the moves that a search ranked below the position's children. */
static inline bool position_has_outside(const BookPosition *position)
{
    return position->expanded && position->outside_move != CELL_NONE;
}

static inline uint64_t position_distinct_games(const BookPosition *position)
{
    return tally_games(position->selfplay) - position->repeats;
}

#endif
