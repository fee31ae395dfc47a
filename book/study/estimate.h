/* Turns what is known of a position into a value and its uncertainty. docs/study.md has the model.
 * Results have the same bits on every machine. */
#ifndef TENGEN_BOOK_STUDY_ESTIMATE_H
#define TENGEN_BOOK_STUDY_ESTIMATE_H

#include "book/store/position.h"

/* Raised by every change to estimate_position(), so that older books are backed up afresh. */
enum { ESTIMATE_REVISION = 1 };

/* Half the width of a 95% interval, in errors. */
#define ESTIMATE_Z95 1.96

/* The minimax value of an unproved position, from its own evidence and from its children, which are
 * backed up already and distinct under symmetry. There may be none. */
Estimate estimate_position(const BookPosition *position, const BookPosition *children, int child_count);

/* One search's verdict alone. There must be a score. */
Estimate estimate_search(BookSearch search);

/* Whether a search or a proof has valued the position, and not merely games that passed through it. */
static inline bool position_is_examined(const BookPosition *position)
{
    return position->search.score != SCORE_NONE || position->expanded ||
           position->proof != OUTCOME_UNFINISHED;
}

#endif
