/* Plans a round of the study from the book alone: no search, clock or thread count has a part in it.
 *
 * For each subject it draws worlds (see evaluate.h) and follows each world's deciding line to the book's
 * frontier. A position that decides often and is known poorly is worth much; the round takes the work
 * that is worth most for its cost. */
#ifndef TENGEN_BOOK_STUDY_PLANNER_H
#define TENGEN_BOOK_STUDY_PLANNER_H

#include "book/study/evaluate.h"
#include "book/study/pending.h"
#include "engine/eval/network.h"

/* A position whose value is wanted, and the point that the rule has reached there. */
typedef struct {
    MoveList moves;
    int step, n;
} Subject;

/* What decides the results. A study cannot be continued with others. */
typedef struct {
    OpeningRule rule;
    const Subject *subjects;
    int subject_count;
    uint64_t seed;
    uint64_t game_nodes;   /* a move */
    uint64_t search_nodes; /* a line, when a position is first searched */
    uint64_t expand_nodes; /* a line searched this far is next extended by a move */
    int game_percent;      /* of a round's nodes */
    const Network *policy; /* for filling a wide round, or NULL */
} StudyMethod;

/* What may change from one command to the next. Zero turns each off. */
typedef struct {
    uint64_t games;         /* never more than this many in all */
    double precision;       /* a subject is done when its interval reaches no further from its value */
    uint64_t subject_games; /* distinct games wanted from each subject... */
    uint64_t offer_games;   /* ...and from each fifth move offered on its main line */
    uint64_t minimum_nodes; /* a move in those games, if not `game_nodes` */
    bool only_minimums;     /* stop once those, `wide`, `thorough` and `repertoire` are satisfied */
    bool wide;              /* cover every fourth move in the 7x7, and serve today's tournament rules too */
    uint64_t thorough;      /* the nodes that every open fifth move gets; see thorough.h */
    int repertoire;         /* answer every line that comes up once in this many games; see repertoire.h */
    uint64_t repertoire_nodes; /* for each of its moves, if not `expand_nodes` */
    uint64_t round_nodes;      /* the least that a round spends */
} StudyGoals;

typedef struct {
    uint64_t rounds, games, searches, proofs;
    uint64_t nodes; /* of searches and proofs */
} StudyTotals;

typedef ARRAY(Job) JobArray;

/* The next round's jobs, the longest first; none when the goals are met. They are for player 0, but for the
 * games that player 1 plays at `minimum_nodes`. `book` is backed up, and `totals` are of what it holds.
 * `pending` is the round before, if that is not folded yet; or NULL. */
JobArray planner_plan(const Book *book, const StudyMethod *method, const StudyGoals *goals,
                      StudyTotals totals, const Pending *pending);

/* What the planner takes a game to cost, in nodes. */
uint64_t planner_game_cost(const StudyMethod *method);

/* The distinct games that a position still lacks, or 0 if its games repeat too often to get there. */
uint64_t planner_games_lacking(const BookPosition *position, uint64_t minimum);

#endif
