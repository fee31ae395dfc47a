/* A book's answer to a query: a position, and its moves in the order that a player wants them. */
#ifndef TENGEN_BOOK_FILE_ANSWER_H
#define TENGEN_BOOK_FILE_ANSWER_H

#include "book/graph/book.h"

typedef struct {
    Cell cell;
    BookPosition position; /* after the move; without its comment, outside_move and proof_move */
    uint64_t key;          /* of that position, in its canonical form; book_answer_sort() sets it */
} BookAnswerMove;

typedef struct {
    bool found;
    BookPosition position;
    int move_count;
    BookAnswerMove moves[BOOK_MAX_MOVES]; /* symmetric ones all listed; see book_answer_sort() */
} BookAnswer;

enum { BOOK_SOLID_GAMES = 16 };

/* Whether the value rests on enough to choose by: a proof, a search, or many games of our own. */
bool book_position_is_solid(const BookPosition *position);

/* Proved wins first, then solid moves from best to worst for the side to move, then the others by their
 * games, and proved losses last. The order is the same in every orientation. `key` and `ply` are those of the
 * position asked about. */
void book_answer_sort(BookAnswer *answer, const SymmetricKey *key, int ply);

/* The sorted answer of a book in memory, which is backed up. */
void book_answer(const Book *book, const BookCursor *at, BookAnswer *answer);

/* Whether the position's `outside_move` is among its moves, with a value that a search gave it. */
bool book_answer_lists_outside_move(const BookAnswer *answer);

/* The move to play: one proved to win, or else the best by a deep search or by many games of our own.
 * CELL_NONE if the book has not weighed the choice here, or knows only that the position is lost.
 * It may be the position's `proof_move` or `outside_move`, which `moves` need not list. */
Cell book_answer_best_move(const BookAnswer *answer);

#endif
