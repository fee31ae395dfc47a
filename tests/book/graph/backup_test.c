#include "book/file/reader.h"
#include "engine/notation/moves.h"
#include "tests/support/books.h"

static Cell best_move(Book *book, const char *moves)
{
    Error err;
    static BookAnswer answer;
    MoveList line = books_moves(moves);
    BookReader *reader = book_reader_open(books_save(book, "a.book"), &err);
    assert_ok(reader && book_reader_query(reader, line.cells, line.count, &answer, &err), err);
    book_reader_close(reader);
    return book_answer_best_move(&answer);
}

static void assert_value(Book *book, const char *moves, int score)
{
    cr_assert_float_eq(books_position(book, moves).estimate.value, score_expectation(score), 0.01, "%s",
                       moves);
}

Test(book_backup, a_refutation_backs_up_through_every_transposition)
{
    Book *book = books_create();
    books_add_search(book, "h8 i9 j8 g7", 180000000, "j7=400 k5=100 a1=-300");
    books_add_search(book, "h8 i9 j7 g7", 180000000, "j8=400 a1=-300");
    assert_value(book, "h8 i9 j8 g7", 400);
    cr_assert_eq(best_move(book, "h8 i9 j8 g7"), books_cell("j7"));

    books_add_search(book, "h8 i9 j8 g7 j7", 600000000, "j9=600 j6=-400");
    assert_value(book, "h8 i9 j8 g7 j7", -600);
    assert_value(book, "h8 i9 j8 g7", 100);
    assert_value(book, "h8 i9 j7 g7", -300);
    cr_assert_eq(best_move(book, "h8 i9 j8 g7"), books_cell("k5"));
    cr_assert_eq(best_move(book, "h8 i9 j7 g7"), books_cell("a1"), "the move outside the book");
    book_destroy(book);
}

static Estimate value_on_file(Book *book, const char *moves)
{
    static BookAnswer answer;
    MoveList line = books_moves(moves);
    BookReader *reader = book_reader_open(books_save(book, "a.book"), NULL);
    cr_assert(book_reader_query(reader, line.cells, line.count, &answer, NULL));
    book_reader_close(reader);
    return answer.position.estimate;
}

Test(book_backup, a_move_that_only_its_parent_has_searched_has_that_value_everywhere)
{
    Book *book = books_create();
    for (int game = 0; game < 15; game++)
        books_add_game(book, "h8 i9 j8 g7 k5", game % 2 ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS);
    books_add_search(book, "h8 i9 j8 g7", 120000000, "j7=500 k5=400");
    assert_value(book, "h8 i9 j8 g7 k5", 400);
    cr_assert_float_eq(value_on_file(book, "h8 i9 j8 g7 k5").value, score_expectation(400), 0.01);
    cr_assert_eq(value_on_file(book, "h8 i9 j8 g7 k5").nodes, 60000000);

    books_add_search(book, "h8 i9 j8 g7", 240000000, "j7=500 a1=450");
    cr_assert_float_eq(books_position(book, "h8 i9 j8 g7 k5").estimate.value, 0.5, 0.05, "games alone again");
    book_destroy(book);
}

Test(book_backup, the_effort_is_the_greatest_search_on_the_deciding_line)
{
    Book *book = books_create();
    books_add_search(book, "h8 i9 j8 g7", 3333, "j7=400 k5=100 a1=-300");
    cr_assert_eq(value_on_file(book, "h8 i9 j8 g7").nodes, 1111);
    books_add_search(book, "h8 i9 j8 g7 k5", 9000000, "j9=0");
    cr_assert_eq(value_on_file(book, "h8 i9 j8 g7").nodes, 1111, "that move is not the best");
    books_add_search(book, "h8 i9 j8 g7 j7", 2600000, "j9=-400");
    cr_assert_eq(value_on_file(book, "h8 i9 j8 g7 j7").nodes, 2600000);
    cr_assert_eq(value_on_file(book, "h8 i9").nodes, 2500000, "rounded down");
    book_destroy(book);
}

Test(book_backup, a_run_of_won_games_does_not_overrule_a_search)
{
    Book *book = books_create();
    for (int game = 0; game < 2 * BOOK_SOLID_GAMES; game++) {
        Cell varied = cell_at(game % BOARD_SIZE, game / BOARD_SIZE);
        books_add_game(book, test_format("h8 i9 j8 g7 k5 %s", cell_text(varied).text), OUTCOME_BLACK_WINS);
    }
    cr_assert_eq(best_move(book, "h8 i9 j8 g7"), books_cell("k5"));
    books_add_search(book, "h8 i9 j8 g7", 300000, "j7=50");
    cr_assert_eq(best_move(book, "h8 i9 j8 g7"), books_cell("j7"));
    book_destroy(book);
}

Test(book_backup, one_winning_move_is_a_proof_but_one_losing_move_or_a_winning_score_is_not)
{
    Book *book = books_create();
    books_add_search(book, "h8 h9", 1000, "i9=29990 i8=0");
    cr_assert_eq(books_position(book, "h8 h9").proof, OUTCOME_UNFINISHED);
    cr_assert_gt(books_position(book, "h8 h9").estimate.error, 0);

    books_add_proof(book, "h8 i9 j8 a1", OUTCOME_BLACK_WINS, books_cell("i8"));
    cr_assert_eq(books_position(book, "h8 i9 j8").proof, OUTCOME_UNFINISHED);
    cr_assert_eq(best_move(book, "h8 g9 f8 o1"), books_cell("g8"));
    cr_assert_eq(best_move(book, "h8 i9 j8"), CELL_NONE);

    books_add_proof(book, "h8 i9 j8 i8", OUTCOME_WHITE_WINS, CELL_NONE);
    BookPosition won = books_position(book, "h8 i9 j8");
    cr_assert(won.proof == OUTCOME_WHITE_WINS && won.estimate.value == 0 && won.estimate.error == 0);
    cr_assert_eq(best_move(book, "h8 i9 j8"), books_cell("i8"));
    book_destroy(book);
}

Test(book_backup, a_loss_needs_every_legal_move_and_the_pass)
{
    Error err;
    Book *book = books_create();
    MoveList line = books_moves("h8 h9 h7 a1");
    CELL_SET_FOR_EACH (cell, cell_set_whole_board()) {
        line.cells[3] = cell;
        if (!memchr(line.cells, cell, 3) && cell_x(cell) <= cell_x(CELL_CENTRE))
            assert_ok(book_fold_proof(book, line.cells, 4, OUTCOME_BLACK_WINS, CELL_NONE, 1, &err), err);
    }
    cr_assert_eq(books_position(book, "h8 h9 h7").proof, OUTCOME_UNFINISHED);
    books_add_proof(book, "h8 h9 h7 pass", OUTCOME_BLACK_WINS, CELL_NONE);
    cr_assert_eq(books_position(book, "h8 h9 h7").proof, OUTCOME_BLACK_WINS);
    cr_assert_eq(books_position(book, "h8 h9").proof, OUTCOME_BLACK_WINS);
    book_destroy(book);
}

Test(book_backup, a_four_leaves_only_the_block_to_refute)
{
    const char *four = "h8 g8 i8 a1 j8 a3 k8";
    Book *book = books_create();
    books_add_import(book, test_format("%s a5 l8", four), OUTCOME_BLACK_WINS);
    cr_assert_eq(books_position(book, test_format("%s a5", four)).proof, OUTCOME_BLACK_WINS);
    cr_assert_eq(books_position(book, four).proof, OUTCOME_UNFINISHED);
    books_add_proof(book, test_format("%s l8", four), OUTCOME_BLACK_WINS, CELL_NONE);
    cr_assert_eq(books_position(book, four).proof, OUTCOME_BLACK_WINS);
    book_destroy(book);
}

Test(book_backup, one_game_lost_by_a_blunder_is_no_certainty)
{
    Book *book = books_create();
    books_add_game(book, "h8 i9 j8 a1 i8 a2 k8 a3 l8", OUTCOME_BLACK_WINS);
    Estimate estimate = books_position(book, "h8 i9 j8").estimate;
    cr_assert(estimate.value < 0.9 && estimate.error > 0.2);
    book_destroy(book);
}

Test(book_backup, imported_games_value_only_what_the_engine_has_not_seen)
{
    Book *book = books_create();
    books_add_search(book, "h8 i9", 100000, "j8=100 j7=0");
    double value = books_position(book, "h8 i9").estimate.value;
    for (int i = 0; i < 50; i++)
        books_add_import(book, "h8 i9 g7 a1", OUTCOME_BLACK_WINS);
    books_add_import(book, "h8 a1 h9 a2 h10 a3 h11 b1 h12", OUTCOME_UNFINISHED);

    cr_assert_eq(books_position(book, "h8 i9").estimate.value, value);
    cr_assert_eq(best_move(book, "h8 i9"), books_cell("j8"));
    BookPosition imported = books_position(book, "h8 i9 g7");
    cr_assert(imported.basis == BASIS_IMPORTED && imported.estimate.value > 0.9);
    cr_assert_eq(books_position(book, "h8 a1").basis, BASIS_NONE, "a line with no result gives no value");
    book_destroy(book);
}

Test(book_backup, a_line_that_was_only_laid_down_is_no_advice)
{
    Error err;
    Book *book = books_create();
    Random random = random_seeded(8);
    MoveList start = books_moves("a1 o15 a15");
    for (int i = 0; i < 40; i++) {
        MoveList line = books_random_line(&random, 12);
        memcpy(line.cells, start.cells, 3);
        assert_ok(book_fold_game(book, line.cells, 7, 3, OUTCOME_WHITE_WINS, &err), err);
    }
    cr_assert_eq(best_move(book, "a1 o15"), CELL_NONE);
    book_destroy(book);
}
