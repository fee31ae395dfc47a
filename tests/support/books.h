/* Small books for tests. Moves are text such as "h8i9". Anything that goes wrong fails the test. */
#ifndef TENGEN_TESTS_SUPPORT_BOOKS_H
#define TENGEN_TESTS_SUPPORT_BOOKS_H

#include "base/random.h"
#include "book/file/answer.h"
#include "book/graph/fold.h"
#include "tests/support/support.h"

MoveList books_moves(const char *text);
Cell books_cell(const char *text);

/* An empty Renju book of the default depth, to destroy. */
Book *books_create(void);

/* A self-play game that starts from the empty board. */
void books_add_game(Book *book, const char *moves, Outcome outcome);
void books_add_import(Book *book, const char *moves, Outcome outcome);
void books_add_proof(Book *book, const char *moves, Outcome proof, Cell move);

/* A search of all moves that asked for, and found, the lines in `found`: "i9=120 g7=-15", for the mover. */
void books_add_search(Book *book, const char *moves, uint64_t nodes, const char *found);
SearchResult books_search_result(const char *found);

/* Backs up first. */
BookPosition books_position(Book *book, const char *moves);

/* Legal, unfinished, and crowded round the centre, so that such games often meet and mirror each other. */
MoveList books_random_line(Random *random, int length);

/* Drawn self-play games along such lines. */
void books_add_random_games(Book *book, uint64_t seed, int count, int length);

/* Games of both kinds, searches, failed proofs and comments, at random. */
void books_add_random(Book *book, uint64_t seed, int count);

/* Saves as test_path(name), and returns that. */
const char *books_save(Book *book, const char *name);
bool books_have_same_bytes(Book *a, Book *b);

#endif
