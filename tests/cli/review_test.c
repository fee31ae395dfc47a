#include <jansson.h>

#include "tests/support/books.h"

/* Black has an open three after i8, which White ignores; and Black then misses the win. */
static const char GAME[] =
    "(;GM[4]SZ[15]CA[UTF-8]PB[A\\]\tb]RE[W+R];B[hh];W[hg];B[gh];W[ig];B[ih];W[aa]C[mine];B[oo])";

TestSuite(review, .init = test_use_shipped_book);

static double number_at(const json_t *review, size_t index, const char *key)
{
    return json_number_value(json_object_get(json_array_get(json_object_get(review, "moves"), index), key));
}

Test(review, finds_each_loss_and_the_first_proved_one)
{
    const char *path = test_write("game.sgf", test_format("%s%s", GAME, GAME));
    const char *out =
        TENGEN_OK("review", path, "--nodes", "2000", "--json", "--sgf", test_path("out.sgf")).out;
    size_t half = strlen(out) / 2;
    cr_assert(out[half - 1] == '\n' && strncmp(out, out + half, half) == 0, "%s", out);
    json_t *review = json_loadb(out, half, 0, NULL);
    cr_assert_eq(json_array_size(json_object_get(review, "moves")), 7);
    cr_assert_eq(json_integer_value(json_object_get(review, "first_proved_loss")), 6);
    cr_assert(number_at(review, 5, "value") == 1 && number_at(review, 5, "loss") > 0.1);
    cr_assert_float_eq(number_at(review, 6, "loss"), 1 - number_at(review, 6, "value"), 1e-5);
    cr_assert_gt(number_at(review, 6, "loss"), 0.1);
    cr_assert(json_is_true(json_object_get(json_array_get(json_object_get(review, "moves"), 2), "in_book")));
    cr_assert(json_is_false(json_object_get(json_array_get(json_object_get(review, "moves"), 5), "in_book")));
    json_decref(review);

    const char *listing = TENGEN_OK("games", test_path("out.sgf"), "--comments", "--strict").out;
    assert_contains(listing, "h8h9g8i9i8a15o1\t0-1");
    assert_contains(listing, "mine");
    assert_contains(listing, "The first proved loss");
    assert_contains(TENGEN_OK("review", path, "--nodes", "100").out, "A] b against White: 0-1\n");
}

Test(review, takes_passes_fouls_and_fives)
{
    const char *path = test_write("games.txt", "h8h9i8i9g7j10g6k9g8\nh8a1h9a2h10passh11passh12\n");
    const char *out = TENGEN_OK("review", path, "--nodes", "300", "--json").out;
    assert_contains(out, "{\"move\": \"g8\", \"value\": 0.0,");
    assert_contains(
        out, "{\"move\": \"h12\", \"value\": 1.0, \"best\": \"h12\", \"best_value\": 1.0, \"loss\": 0.0");
}

Test(review, under_a_rule_the_advised_opening_loses_nothing)
{
    json_t *advice = json_loads(TENGEN_OK("advise", "D11", "--stage", "move", "--json").out, 0, NULL);
    const json_t *best = json_array_get(json_object_get(advice, "choices"), 0);
    const char *path =
        test_write("game.txt", test_format("h8h9h6%s", json_string_value(json_object_get(best, "move"))));
    json_t *review =
        json_loads(TENGEN_OK("review", path, "--nodes", "300", "--rule", "rif", "--json").out, 0, NULL);
    cr_assert(number_at(review, 3, "loss") == 0 &&
              number_at(review, 3, "value") == json_number_value(json_object_get(best, "value")));
    json_decref(review);
    json_decref(advice);
}

Test(review, a_value_is_the_books_where_that_knows_more)
{
    const char *path = test_write("game.txt", "h8i9j10");
    json_t *review = json_loads(TENGEN_OK("review", path, "--nodes", "100", "--json").out, 0, NULL);
    json_t *answer = json_loads(TENGEN_OK("book", "query", "h8i9j10", "--json").out, 0, NULL);
    cr_assert_float_eq(number_at(review, 2, "value"), json_number_value(json_object_get(answer, "value")),
                       1e-4);
    json_decref(review);
    json_decref(answer);
}

static json_int_t first_proved_loss(Book *book, const char *game)
{
    const char *path = test_write("game.txt", game);
    const char *saved = books_save(book, "proofs.book");
    json_t *review =
        json_loads(TENGEN_OK("review", path, "--nodes", "100", "--book", saved, "--json").out, 0, NULL);
    json_int_t move = json_integer_value(json_object_get(review, "first_proved_loss"));
    json_decref(review);
    return move;
}

Test(review, a_move_from_a_position_that_the_book_proves_lost_is_not_the_first_loss)
{
    Book *book = books_create();
    books_add_proof(book, "h8h9i9i8", OUTCOME_BLACK_WINS, books_cell("g7"));
    cr_assert_eq(first_proved_loss(book, "h8h9i9i8"), 4);
    books_add_proof(book, "h8h9i9", OUTCOME_BLACK_WINS, CELL_NONE);
    cr_assert_eq(first_proved_loss(book, "h8h9i9i8"), 2);
    books_add_proof(book, "h8", OUTCOME_BLACK_WINS, CELL_NONE);
    cr_assert_eq(first_proved_loss(book, "h8h9i9i8"), 0);
    book_destroy(book);
}
