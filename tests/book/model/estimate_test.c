#include "book/model/estimate.h"

#include <math.h>

#include "base/random.h"
#include "engine/notation/moves.h"
#include "tests/support/books.h"

/* Games through `moves` that all differ at once, `wins` of them won by Black. */
static void add_games(Book *book, const char *moves, int games, int wins)
{
    for (int i = 0; i < games; i++)
        books_add_game(
            book, test_format("%s %c%d %c%d", moves, 'a' + i % 15, 1 + i / 15 % 4, 'a' + i / 60 % 15, 15),
            i < wins ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS);
}

Test(study_estimate, one_refutation_outweighs_nine_bad_replies)
{
    Book *book = books_create();
    for (int i = 0; i < 9; i++)
        add_games(book, test_format("h8h9i9 %c11", 'a' + i), 10, 9);
    add_games(book, "h8h9i9 g7", 10, 1);
    BookPosition position = books_position(book, "h8h9i9");
    cr_assert_float_eq(tally_score(position.selfplay), 0.82, 1e-9);
    cr_assert_lt(position.estimate.value, 0.2);
    book_destroy(book);
}

Test(study_estimate, the_best_of_many_single_games_is_no_refutation)
{
    Book *book = books_create();
    add_games(book, "h8h9i9", 60, 48);
    Estimate estimate = books_position(book, "h8h9i9").estimate;
    cr_assert_float_eq(estimate.value, 0.8, 0.01);
    cr_assert_float_eq(estimate.error, 0.052, 0.005);
    book_destroy(book);
}

Test(study_estimate, copies_of_one_game_are_one_sample)
{
    Book *book = books_create();
    for (int i = 0; i < 1000; i++)
        books_add_game(book, "h8i9j10 a1", OUTCOME_BLACK_WINS);
    books_add_search(book, "h8i9j10", 10000, "g7=0");
    cr_assert_lt(books_position(book, "h8i9j10").estimate.value, 0.58);
    book_destroy(book);
}

/* An even search of so many nodes, before and after 800 wins for Black. */
static void join_wins_to_search(uint64_t nodes, Estimate *alone, Estimate *joined)
{
    Book *book = books_create();
    books_add_search(book, "h8h9i9", nodes, "g7=0");
    *alone = books_position(book, "h8h9i9").estimate;
    add_games(book, "h8h9i9", 800, 800);
    *joined = books_position(book, "h8h9i9").estimate;
    book_destroy(book);
}

Test(study_estimate, games_move_a_shallow_search_but_never_replace_it)
{
    Estimate alone, joined;
    join_wins_to_search(2000, &alone, &joined);
    cr_assert_float_eq(alone.value, 0.5, 0.001);
    cr_assert(joined.value > 0.55 && joined.value < 0.75);
    cr_assert(joined.error < alone.error && joined.error > alone.error / 2);
}

Test(study_estimate, games_barely_move_a_deep_search)
{
    Estimate alone, joined;
    join_wins_to_search(1000000, &alone, &joined);
    cr_assert(joined.value > alone.value && joined.value < alone.value + 0.001);
}

Test(study_estimate, effort_narrows_the_error_and_a_win_score_is_no_proof)
{
    cr_assert_lt(estimate_search((BookSearch){ 0, 1000000 }).error,
                 estimate_search((BookSearch){ 0, 10000 }).error);
    Estimate win = estimate_search((BookSearch){ SCORE_WIN - 9, 1000000 });
    cr_assert(win.value > 0.99 && win.value < 1 && win.error > 0);
}

Test(study_estimate, a_shallow_score_is_stretched_for_either_side_and_a_deep_one_is_not)
{
    double shallow = estimate_search((BookSearch){ SCORE_SCALE, 10000 }).value;
    cr_assert(shallow > 0.76 && shallow < 0.881, "%.3f", shallow);
    cr_assert_float_eq(estimate_search((BookSearch){ -SCORE_SCALE, 10000 }).value, 1 - shallow, 1e-9);
    cr_assert_float_eq(estimate_search((BookSearch){ SCORE_SCALE, 30000000 }).value, 0.731, 0.001);
}

Test(study_estimate, an_interval_holds_its_value_and_95_percent_and_mirrors_for_the_other_side)
{
    Random random = random_seeded(1);
    for (int i = 0; i < 2000; i++) {
        Estimate estimate = { 0.001 + 0.998 * random_unit(&random), 0.001 + 0.3 * random_unit(&random),
                              1000 };
        Estimate mirrored = { 1 - estimate.value, estimate.error, 1000 };
        ValueRange range = estimate_range(estimate);
        cr_assert(0 <= range.low && range.low <= estimate.value && estimate.value <= range.high &&
                  range.high <= 1);
        double held = error_model_chance_below(&ERROR_MODEL, estimate, range.high) -
                      error_model_chance_below(&ERROR_MODEL, estimate, range.low);
        cr_assert(held > 0.9499 && (held < 0.9501 || range.high - range.low < 0.0101), "%.4f", held);
        cr_assert_float_eq(estimate_range(mirrored).low, 1 - range.high, 1e-9);
        cr_assert_float_eq(estimate_decided(mirrored), estimate_decided(estimate), 1e-9);
    }
}

Test(study_estimate, the_chance_of_being_decided_grows_with_the_lead_and_an_even_score_keeps_some)
{
    double last = 0.005;
    /* Higher scores all have the highest value that an unproved position may have. */
    for (int score = 0; score <= 1400; score += 100) {
        double chance = estimate_decided(estimate_search((BookSearch){ score, 100000 }));
        cr_assert(chance > last && chance < 1, "%d: %.3f", score, chance);
        last = chance;
    }
    cr_assert_gt(last, 0.9);
    cr_assert_eq(estimate_range(estimate_search((BookSearch){ 1000, 100000 })).high, 1);
    cr_assert_eq(estimate_decided((Estimate){ 0 }), 1, "a proof");
    cr_assert(isnan(estimate_decided((Estimate){ 0.95, 0.02, 0 })), "games alone");
}

Test(study_estimate, picking_among_equals_widens_the_error)
{
    Book *book = books_create();
    books_add_search(book, "h8h9j10", 800000, "a1=0 b1=0 c1=0 d1=0 e1=0 f1=0 g1=0 h1=0");
    books_add_search(book, "h8h9j7", 800000, "a1=0 b1=-900 c1=-900 d1=-900 e1=-900 f1=-900 g1=-900 h1=-900");
    Estimate among_equals = books_position(book, "h8h9j10").estimate;
    Estimate clear = books_position(book, "h8h9j7").estimate;
    cr_assert_float_eq(among_equals.value, clear.value, 0.001);
    cr_assert_gt(among_equals.error, 1.1 * clear.error);
    book_destroy(book);
}

Test(study_estimate, the_move_outside_the_book_keeps_a_refuted_line_from_deciding)
{
    Book *book = books_create();
    books_add_search(book, "h8h9j10", 20000, "g7=100 i7=0");
    books_add_proof(book, "h8h9j10g7", OUTCOME_BLACK_WINS, books_cell("g8"));
    BookPosition position = books_position(book, "h8h9j10");
    cr_assert_eq(position.proof, OUTCOME_UNFINISHED);
    cr_assert_float_eq(position.estimate.value, 0.5, 0.001);
    book_destroy(book);
}
