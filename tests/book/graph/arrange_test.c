#include "book/graph/arrange.h"

#include "tests/support/books.h"

/* The first seven stones have no symmetry, yet i8 and h7 lead to one position, turned by a quarter. */
static Book *random_book_with_twin_moves(uint64_t seed)
{
    Book *book = books_create();
    books_add_game(book, "a2 h8 b15 g8 o14 h9 n1 i8 c3", OUTCOME_DRAW);
    books_add_game(book, "a2 h8 b15 g8 o14 h9 n1 h7 c5", OUTCOME_DRAW);
    books_add_random(book, seed, 200);
    return book;
}

Test(arrange, the_content_stays_and_can_grow)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Book *plain = random_book_with_twin_moves(seed);
        Book *arranged = random_book_with_twin_moves(seed);
        cr_assert(book_arrange(arranged, NULL));
        cr_assert(books_have_same_bytes(plain, arranged));
        books_add_random(plain, seed + 10, 50);
        books_add_random(arranged, seed + 10, 50);
        cr_assert(books_have_same_bytes(plain, arranged));
        book_destroy(plain);
        book_destroy(arranged);
    }
}

Test(arrange, children_lie_side_by_side)
{
    Book *book = books_create();
    books_add_game(book, "h8 h9 i9 a1", OUTCOME_DRAW);
    books_add_game(book, "h8 i9 i7 a1", OUTCOME_DRAW);
    books_add_game(book, "h8 h10 i7 a1", OUTCOME_DRAW);
    cr_assert(book_arrange(book, NULL));
    BookMove moves[BOOK_MAX_MOVES];
    BookCursor at = book_find(book, (Cell[]){ books_cell("h8") }, 1);
    cr_assert_eq(book_node_moves(book, at.node, moves), 3);
    cr_assert_eq(moves[1].node, moves[0].node + 1);
    cr_assert_eq(moves[2].node, moves[0].node + 2);
    book_destroy(book);
}
