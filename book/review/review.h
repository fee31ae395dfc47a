/* Judges each move of a game: what it left, what was better, and what it gave up. Values are Black's expected
 * score. */
#ifndef TENGEN_BOOK_REVIEW_REVIEW_H
#define TENGEN_BOOK_REVIEW_REVIEW_H

#include "base/progress.h"
#include "book/graph/book.h"
#include "engine/opening_rules/rule.h"
#include "engine/service/engine.h"

typedef struct {
    double value, best_value; /* after the move, and after the best one */
    double loss;              /* for its player, from 0 to 1 */
    Cell best;                /* the move itself if it lost nothing */
    bool in_book;
    bool proved_loss; /* after it, its player is proved to lose */
    bool was_lost;    /* and before it */
    SearchLine best_line;
} ReviewedMove;

typedef struct {
    MoveList moves;
    ReviewedMove items[MAX_PLIES];
    int left_book, first_proved_loss; /* the numbers of those moves, from 1; or 0 */
} Review;

typedef struct {
    Engine *engine;          /* configured for the game, with `proves` */
    const Book *book;        /* backed up, or NULL */
    const OpeningRule *rule; /* or NULL */
    SearchLimits limits;     /* for each position */
    const Progress *progress;
} Reviewer;

/* `board` holds the whole game, and is restored. The same game always gets the same review on one thread.
 * Fails if it is stopped. */
bool review_game(Review *review, const Reviewer *reviewer, Board *board, Error *err);

#endif
