/* The work that can be done at one position of the book. For the planner. */
#ifndef TENGEN_BOOK_STUDY_FRONTIER_H
#define TENGEN_BOOK_STUDY_FRONTIER_H

#include "book/study/planner.h"

/* In the order in which a round takes it. */
typedef enum {
    NEED_ANSWER,   /* a subject has no value without it */
    NEED_COVERAGE, /* StudyGoals.wide asks for it */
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

typedef struct {
    const Book *book;
    const StudyMethod *method;
} Frontier;

/* Follows the best moves of the world drawn by `seed`, to a position whose moves are not ranked yet.
 * With `to_outside` it may also stop where the best move is the one outside the book, and then returns true.
 */
bool frontier_descend(const Frontier *frontier, MoveList *line, uint64_t seed, bool to_outside);

/* Ranks `count` more of the position's moves, and finds the best after those. With `harder`, it spends
 * more on each than the last such search did. */
Work frontier_add_moves(const Frontier *frontier, const MoveList *line, int count, bool harder);

/* The next step at a position whose moves are not ranked: a deeper search, a proof attempt, or ranking
 * them. Its doubt is 0 if the position is proved. */
Work frontier_deepen(const Frontier *frontier, const MoveList *line);

#endif
