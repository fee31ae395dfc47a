/* Adds evidence to a book. Each call costs only the length of its line. Moves may be in any
 * orientation, and must be legal, but for a foul that ends a game, which is left out. After a failure the
 * book may only be destroyed. */
#ifndef TENGEN_BOOK_GRAPH_FOLD_H
#define TENGEN_BOOK_GRAPH_FOLD_H

#include "book/graph/book.h"
#include "engine/search/search.h"

/* How many moves the book keeps of a game of ours that starts after `start` moves. */
int book_kept_plies(const Book *book, int start);

/* A finished game of ours, whose first `start` moves were laid down for the players. */
bool book_fold_game(Book *book, const Cell *cells, int count, int start, Outcome outcome, Error *err);

/* Someone else's game, or with OUTCOME_UNFINISHED a line of a tree, which is kept whole. */
bool book_fold_import(Book *book, const Cell *cells, int count, Outcome outcome, Error *err);

/* Adds the comment to the position after these moves, unless it already has that one. */
bool book_fold_comment(Book *book, const Cell *cells, int count, const char *comment, Error *err);

typedef struct {
    uint64_t nodes;           /* the search's limit */
    int lines;                /* asked for */
    const CellSet *permitted; /* or NULL for all moves */
    const SearchResult *found;
} FoldedSearch;

/* A search of the position after these moves. Each line scores one of the position's moves. But when the
 * search was open to every move that had no score yet, and returned as many lines as were asked for, the
 * last becomes `outside_move` instead: so ask for one more line than the moves wanted. */
bool book_fold_search(Book *book, const Cell *cells, int count, const FoldedSearch *search, Error *err);

/* A proof attempt; `proof` is OUTCOME_UNFINISHED if it failed. `move` wins, or is CELL_NONE. */
bool book_fold_proof(Book *book, const Cell *cells, int count, Outcome proof, Cell move, uint64_t nodes,
                     Error *err);

/* Brings the derived fields up to date. Visits only the positions that changed, and those above them.
 * The result depends on the evidence alone, not on how often this was called along the way. */
void book_back_up(Book *book);

#endif
