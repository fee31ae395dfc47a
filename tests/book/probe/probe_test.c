#include "book/probe/tengen_book.h"
#include "tests/support/books.h"

Test(book_probe, answers_in_the_callers_orientation)
{
    Book *made = books_create();
    books_add_search(made, "h8 i9 j8", 30000, "k5=100 g7=50 a1=0");
    books_add_game(made, "h8 i9 j8 k5", OUTCOME_WHITE_WINS);
    TengenBook *book = tengen_book_open(books_save(made, "a.book"), NULL, 0);
    book_destroy(made);
    cr_assert(book && tengen_book_game(book) == TENGEN_RENJU);

    TengenProbe probe;
    const TengenPoint mirrored[] = { { 7, 7 }, { 6, 8 }, { 5, 7 }, { -1, -1 }, { 5, 7 } };
    cr_assert_eq(tengen_book_probe(book, mirrored, 3, &probe), 1);
    cr_assert(probe.position.white_wins == 1 && probe.position.kind == TENGEN_VALUE_ESTIMATED);
    cr_assert(probe.has_best && probe.best.x == 4 && probe.best.y == 4);
    cr_assert(probe.move_count == 2 && probe.moves[1].point.x == 8 && probe.moves[1].point.y == 6);
    cr_assert_lt(probe.moves[0].after.value, 0.5);

    cr_assert_eq(tengen_book_probe(book, mirrored, 4, &probe), 0);
    cr_assert_eq(tengen_book_probe(book, mirrored, 5, &probe), -1);
    assert_contains(tengen_book_error(book), "occupied");
    cr_assert_eq(tengen_book_probe(book, &(TengenPoint){ 15, 0 }, 1, &probe), -1);
    assert_contains(tengen_book_error(book), "off the board");
    tengen_book_close(book);
}

Test(book_probe, says_why_a_book_does_not_open)
{
    char error[512];
    cr_assert_null(tengen_book_open(test_write("notes.txt", "not a book at all"), error, sizeof error));
    assert_contains(error, "notes.txt: not a Tengen book");
}
