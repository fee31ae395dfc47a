/* Turns what is known of a position into a value and its uncertainty. docs/study.md has the model.
 * Results have the same bits on every machine. */
#ifndef TENGEN_BOOK_STUDY_ESTIMATE_H
#define TENGEN_BOOK_STUDY_ESTIMATE_H

#include "engine/rules/board.h"

typedef struct {
    double value;  /* Black's expected score */
    double spread; /* its root-mean-square error; 0 only when proved */
} Estimate;

typedef struct {
    int score;      /* for the side to move in the position that holds it, or SCORE_NONE */
    uint64_t nodes; /* spent on this line: a search's nodes over its number of lines */
} SearchEvidence;

/* What was measured at one position. */
typedef struct {
    uint64_t black_wins, draws, white_wins; /* of all finished games through it */
    uint64_t distinct;                      /* how many of those are no repeat of another */
    SearchEvidence search;                  /* the search of most effort, from a search job or a game */
    bool searched;                          /* a search job valued it, as its root or as one of its lines */
    bool expanded;                          /* a search job ranked its moves */
    SearchEvidence rest;                    /* the best move that leads to no `searched` position */
    Outcome proved;                         /* OUTCOME_UNFINISHED if not proved */
} Evidence;

typedef struct {
    Evidence evidence;
    Estimate estimate; /* as estimate_back_up() gave it */
} BackedUp;

/* A position's minimax value, from its own evidence and its children's, of which there may be none.
 * Symmetric moves are listed once. Children too thin to be told from the others are pooled. */
Estimate estimate_back_up(const Evidence *own, Colour mover, const BackedUp *children, int count);

/* One search's verdict alone. */
Estimate estimate_of_search(SearchEvidence search, Colour mover);

/* The ends of the 95% interval, within 0 to 1. */
double estimate_low(Estimate estimate);
double estimate_high(Estimate estimate);

#endif
