/* The work that can be done at one position of the book. For the planner. */
#ifndef TENGEN_BOOK_STUDY_FRONTIER_H
#define TENGEN_BOOK_STUDY_FRONTIER_H

#include "book/study/planner.h"

/* In the order in which a round takes it. */
typedef enum {
    NEED_ANSWER,   /* a subject has no value without it */
    NEED_COVERAGE, /* StudyGoals.wide, .thorough or .repertoire asks for it */
    NEED_DOUBT,
} Need;

typedef struct {
    Job job;
    uint64_t key;  /* of the position: a round works once on each */
    uint64_t cost; /* in nodes */
    double doubt;  /* the variance that this work bears on, times the chance that it matters */
    Need need;
    size_t order; /* breaks ties */
} Work;

typedef ARRAY(Work) WorkArray;

typedef struct {
    const Book *book;
    const StudyMethod *method;
    const Pending *pending;
} Frontier;

/* Follows the best moves of the world drawn by `seed`, to a position whose moves are not ranked yet.
 * With `for_work` it also stops where a proof is due, and where the best move is the one outside the book.
 * Returns whether it was the latter. */
bool frontier_descend(const Frontier *frontier, MoveList *line, uint64_t seed, bool for_work);

bool frontier_is_finished(const Frontier *frontier, const MoveList *line);

/* The moves that may follow the line in a central square, symmetric ones once. */
CellSet distinct_moves_in_square(const MoveList *line, int side);

/* A search for the position's best move alone. */
Work frontier_search(const Frontier *frontier, const MoveList *line, uint64_t nodes);

/* A search that adds the position's best move to the book, and finds the next best, at so many nodes each. */
Work frontier_expand(const Frontier *frontier, const MoveList *line, uint64_t nodes);

/* An attempt to prove the position won for the side that its value favours. */
Work frontier_prove(const Frontier *frontier, const MoveList *line, uint64_t nodes);

/* Ranks `count` more of the position's moves, and finds the best after those. With `harder`, it spends
 * more on each than the last such search did. */
Work frontier_add_moves(const Frontier *frontier, const MoveList *line, int count, bool harder);

/* Leaves a search of many lines only those that fit in `nodes`, and at least two. Later ones rank the rest.
 */
void frontier_shorten(Work *work, uint64_t nodes);

/* The next step where frontier_descend() stopped: a deeper search, a proof attempt, or ranking the
 * moves. Its doubt is 0 if the position is proved. */
Work frontier_deepen(const Frontier *frontier, const MoveList *line);

#endif
