#include "book/graph/fold.h"

#include "base/array.h"
#include "engine/notation/moves.h"
#include "tests/support/books.h"

static uint64_t games_at(Book *book, const char *moves)
{
    return tally_games(books_position(book, moves).selfplay);
}

static const char *moves_at(const Book *book, const char *moves, BookMoveSet set)
{
    MoveList line = books_moves(moves);
    BookCursor at = book_find(book, line.cells, line.count);
    BookMove found[BOOK_MAX_MOVES];
    MoveList cells = { .count = book_moves(book, &at, set, found) };
    for (int i = 0; i < cells.count; i++)
        cells.cells[i] = found[i].cell;
    return test_format("%s", moves_text_spaced(cells.cells, cells.count).text);
}

Test(book_fold, symmetries_and_transpositions_are_one_position)
{
    Book *book = books_create();
    books_add_game(book, "h8 i9 j8 g9 j7", OUTCOME_BLACK_WINS);
    books_add_game(book, "h8 g9 f8 i9 f7", OUTCOME_DRAW);       /* mirrored */
    books_add_game(book, "h8 g9 j7 i9 j8", OUTCOME_WHITE_WINS); /* transposed */
    BookPosition end = books_position(book, "h8 i9 j8 g9 j7");
    cr_assert(end.selfplay.black_wins == 1 && end.selfplay.draws == 1 && end.selfplay.white_wins == 1);
    cr_assert_eq(games_at(book, "h8 i9 j8"), 2);
    cr_assert_eq(games_at(book, "i8 j9 k8"), 0, "a shifted shape is another position");
    cr_assert_eq(end.repeats, 1);
    cr_assert_str_eq(moves_at(book, "h8", BOOK_MOVES_ALL), "g7 i7 g9 i9");
    cr_assert_str_eq(moves_at(book, "h8", BOOK_MOVES_DISTINCT), "g7");
    cr_assert_str_eq(moves_at(book, "h8 g7 h6 g9", BOOK_MOVES_ALL), "i6");
    book_destroy(book);
}

/* Each cell's stone, in the orientation that sorts first. */
typedef struct {
    uint8_t stones[CELL_SLOTS];
} Picture;

static Picture picture_of(const MoveList *line, int count)
{
    Picture least = { 0 };
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        Picture picture = { 0 };
        for (int i = 0; i < count; i++)
            picture.stones[symmetry_apply(symmetry, line->cells[i])] = (uint8_t)(1 + i % 2);
        if (symmetry == 0 || memcmp(&picture, &least, sizeof least) < 0)
            least = picture;
    }
    return least;
}

Test(book_fold, counts_match_a_comparison_of_every_pair_of_games)
{
    enum { GAMES = 400, PLIES = 7 };
    static MoveList lines[GAMES];
    static Picture pictures[GAMES];
    Error err;
    Random random = random_seeded(5);
    Book *book = books_create();
    for (int i = 0; i < GAMES; i++) {
        lines[i] = books_random_line(&random, PLIES);
        assert_ok(book_fold_game(book, lines[i].cells, PLIES, 0, OUTCOME_DRAW, &err), err);
    }
    size_t positions = 0;
    int wrong = 0;
    for (int ply = 0; ply <= PLIES; ply++) {
        for (int i = 0; i < GAMES; i++)
            pictures[i] = picture_of(&lines[i], ply);
        for (int i = 0; i < GAMES; i++) {
            uint32_t equal = 0;
            for (int other = 0; other < GAMES; other++)
                if (memcmp(&pictures[i], &pictures[other], sizeof(Picture)) == 0 && equal++ == 0)
                    positions += other == i;
            BookCursor at = book_find(book, lines[i].cells, ply);
            wrong += book_position(book, &at).selfplay.draws != equal;
        }
    }
    cr_assert_eq(wrong, 0);
    cr_assert_eq(book_size(book), positions);
    book_destroy(book);
}

Test(book_fold, every_node_has_a_line_that_leads_to_it)
{
    Book *book = books_create();
    books_add_random(book, 6, 200);
    BookNode node = 0;
    for (MoveList line; node < book_size(book); node++) {
        book_node_line(book, node, &line);
        if (book_find(book, line.cells, line.count).node != node)
            break;
    }
    cr_assert_eq(node, book_size(book));
    book_destroy(book);
}

Test(book_fold, games_are_cut_at_the_depth_or_past_their_start_but_trees_are_whole)
{
    Error err;
    Random random = random_seeded(7);
    MoveList line = books_random_line(&random, 30);
    Book *book = books_create();
    assert_ok(book_fold_game(book, line.cells, line.count, 3, OUTCOME_DRAW, &err), err);
    cr_assert_eq(book_size(book), 1 + 16);
    assert_ok(book_fold_game(book, line.cells, line.count, 12, OUTCOME_DRAW, &err), err);
    cr_assert_eq(book_size(book), 1 + 20);
    assert_ok(book_fold_import(book, line.cells, line.count, OUTCOME_UNFINISHED, &err), err);
    cr_assert_eq(book_size(book), 1 + 30);

    BookPosition start = books_position(book, moves_text(line.cells, 3).text);
    cr_assert(start.selfplay.draws == 2 && start.played.draws == 1 && start.started.draws == 1);
    cr_assert_eq(tally_games(start.imported), 0);
    book_destroy(book);
}

Test(book_fold, a_line_ends_before_its_second_pass_and_before_a_foul)
{
    Book *book = books_create();
    books_add_game(book, "h8 i9 j8 pass g7 pass pass", OUTCOME_DRAW);
    cr_assert_eq(book_size(book), 1 + 5);
    cr_assert_str_eq(moves_at(book, "h8 i9 j8", BOOK_MOVES_ALL), "pass");

    books_add_import(book, "h8 a1 i8 a3 g9 a5 g10 a7 g8", OUTCOME_WHITE_WINS);
    books_add_import(book, "h8 a1 i8 a3 g8 a5 g10 a7 g9", OUTCOME_BLACK_WINS);
    BookPosition same_stones = books_position(book, "h8 a1 i8 a3 g8 a5 g10 a7 g9");
    cr_assert(same_stones.imported.white_wins == 0 && same_stones.proof == OUTCOME_UNFINISHED);
    book_destroy(book);
}

Test(book_fold, comments_gather_at_a_position_once_each)
{
    Error err;
    Book *book = books_create();
    const char *const comments[][2] = { { "h8 i9", "浦月 follows" },
                                        { "h8 g7", "浦月" },
                                        { "h8 g9", "浦月" } };
    for (size_t i = 0; i < COUNT_OF(comments); i++)
        assert_ok(book_fold_comment(book, books_moves(comments[i][0]).cells, 2, comments[i][1], &err), err);
    cr_assert_str_eq(books_position(book, "h8 i7").comment, "浦月 follows\n浦月");
    cr_assert_not(book_fold_comment(book, NULL, 0, test_format("%70000s", "long"), &err));
    assert_contains(err.message, "limit");
    book_destroy(book);
}

static void search_within(Book *book, const char *moves, int lines, CellSet permitted, const char *found)
{
    Error err;
    MoveList line = books_moves(moves);
    SearchResult result = books_search_result(found);
    FoldedSearch search = { 90000, lines, &permitted, &result };
    assert_ok(book_fold_search(book, line.cells, line.count, &search, &err), err);
}

static CellSet set_of(const char *cells)
{
    MoveList list = books_moves(cells);
    CellSet set = { 0 };
    for (int i = 0; i < list.count; i++)
        cell_set_add(&set, list.cells[i]);
    return set;
}

Test(book_fold, a_search_scores_moves_for_black_and_keeps_its_last_line_outside)
{
    Book *book = books_create();
    books_add_search(book, "h8 i9 j8", 3000, "i8=100 g7=50 k5=-20");
    BookPosition position = books_position(book, "h8 i9 j8");
    cr_assert(position.expanded && position.search.score == -100 && position.search.nodes == 1000);
    cr_assert(position.outside_move == books_cell("k5") && position.outside.score == 20);
    cr_assert_eq(books_position(book, "h8 g9 f8").outside_move, books_cell("e5"));
    cr_assert_str_eq(moves_at(book, "h8 i9 j8", BOOK_MOVES_ALL), "g7 i8");
    cr_assert_eq(books_position(book, "h8 i9 j8 g7").search.score, -50);

    books_add_search(book, "h8 i9 j8 g7", 500, "i8=300");
    cr_assert_eq(books_position(book, "h8 i9 j8 g7").search.score, -50, "a smaller search does not replace");
    books_add_search(book, "h8 i9 j8 g7", 5000, "i8=300");
    cr_assert_eq(books_position(book, "h8 i9 j8 g7").search.score, 300);
    book_destroy(book);
}

Test(book_fold, a_line_leaves_its_reply_as_the_next_move_if_that_is_legal)
{
    Book *book = books_create();
    MoveList line = books_moves("h8 i9 j8");
    SearchResult result = books_search_result("i8=100 g7=50 k5=-20");
    result.lines[0].length = result.lines[1].length = 2;
    result.lines[0].moves[1] = books_cell("i7");
    result.lines[1].moves[1] = books_cell("h8");
    cr_assert(
        book_fold_search(book, line.cells, line.count, &(FoldedSearch){ 3000, 3, NULL, &result }, NULL));
    BookPosition after = books_position(book, "h8 i9 j8 i8");
    cr_assert(after.outside_move == books_cell("i7") && after.outside.score == -100 && !after.expanded);
    cr_assert_eq(books_position(book, "h8 g9 f8 g8").outside_move, books_cell("g7"));
    cr_assert_eq(books_position(book, "h8 i9 j8 g7").outside_move, CELL_NONE);

    books_add_search(book, "h8 i9 j8 i8", 5000, "i10=0");
    cr_assert(
        book_fold_search(book, line.cells, line.count, &(FoldedSearch){ 3000, 3, NULL, &result }, NULL));
    cr_assert_eq(books_position(book, "h8 i9 j8 i8").outside_move, books_cell("i10"),
                 "the greater search stays");
    book_destroy(book);
}

Test(book_fold, only_a_search_of_all_unscored_moves_moves_the_outside_move)
{
    Book *book = books_create();
    books_add_search(book, "h8 i9 j8", 3000, "i8=100 g7=50");
    search_within(book, "h8 i9 j8", 2, set_of("a1 a2 a3"), "a1=-900 a2=-901");
    BookPosition position = books_position(book, "h8 i9 j8");
    cr_assert(position.outside_move == books_cell("g7") && position.search.score == -100);

    CellSet others = cell_set_without(cell_set_whole_board(), set_of("i8 a1 a2"));
    search_within(book, "h8 i9 j8", 2, others, "g7=40 g8=30");
    position = books_position(book, "h8 i9 j8");
    cr_assert(position.outside_move == books_cell("g8") && position.search.score == -100);

    search_within(book, "h8 i9 j8", 3, others, "g7=40 g8=30");
    cr_assert_eq(books_position(book, "h8 i9 j8").outside_move, CELL_NONE, "the moves ran out");
    book_destroy(book);
}
