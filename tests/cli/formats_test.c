/* The board, games and book export commands. */
#include "base/file.h"
#include "tests/support/books.h"

Test(board_command, draws_and_names)
{
    const char *out = TENGEN_OK("board", "H8, G8, G7").out;
    assert_contains(out, " 7 . . . . . .(X). ");
    assert_contains(out, "Opening: D4 Kagetsu 花月");
    assert_contains(out, "White (O) to move");
    assert_contains(TENGEN_OK("board", "h8a1h9a3i10a5j10a7").out, "Forbidden to Black (*): h10\n");
    cr_assert_null(strchr(TENGEN_OK("board", "h8a1h9a3i10a5j10a7", "--game", "freestyle").out, '*'));
    assert_contains(test_expect_status(TENGEN("board", "h8h8"), 1).err, "move 2");
}

Test(games_command, own_games_survive_every_format)
{
    const char *run = test_path("run");
    TENGEN_OK("selfplay", "--out", run, "--openings", "D4,I7", "--games", "2", "--nodes", "100", "--threads",
              "1");
    const char *table = TENGEN_OK("games", run, "--format", "psq").out;
    const char *copies[] = { test_path("games.sgf"), test_path("games.binpack"), test_path("games.psq") };
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        TENGEN_OK("games", run, "--out", copies[i]);
    TENGEN_OK("games", run, "--format", "psq", "--out", test_path("folder"));
    cr_assert_str_eq(test_read(copies[2]), table);
    cr_assert(path_exists(test_path("folder/game-000004.psq")));

    const char *expected = TENGEN_OK("games", test_write("table", TENGEN_OK("games", run).out)).out;
    cr_assert(strncmp(expected, "h8h9i9", 6) == 0);
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        cr_assert_str_eq(TENGEN_OK("games", copies[i]).out, expected);
    cr_assert_str_eq(TENGEN_OK("games", test_path("folder")).out, expected);
}

Test(games_command, bad_games_are_reported_and_a_failure_keeps_the_old_file)
{
    const char *list = test_write("list", "h8i9 1-0\nh8h8\nh8h9\n");
    TestRun run = TENGEN_OK("games", list);
    cr_assert_str_eq(run.out, "h8i9\t1-0\nh8h9\t*\n");
    assert_contains(run.err, "list:2: move 2");
    assert_contains(run.err, "2 read, 1 skipped");
    assert_contains(TENGEN_OK("games", list, "--out", test_path("a.binpack")).err, "1 left out");

    const char *old = test_write("old.sgf", "kept");
    test_expect_status(TENGEN("games", list, "--strict", "--out", old), 1);
    cr_assert_str_eq(test_read(old), "kept");
    test_expect_status(TENGEN("games", list, "--out", list), 2);
}

Test(games_command, reads_standard_input_and_shows_comments)
{
    const char *const argv[] = { test_program("tengen"), "games", "-", "--comments", NULL };
    cr_assert_str_eq(test_run(argv, "(;LB[hh:A];B[hh]C[one\n\ttwo])").out,
                     "h8\t*\timported\t1: [A] one  two\n");
}

Test(book_export_command, takes_its_format_and_limits)
{
    Book *book = books_create();
    books_add_game(book, "h8i9j8a1", OUTCOME_BLACK_WINS);
    const char *path = books_save(book, "book");
    book_destroy(book);
    TENGEN_OK("book", "export", path, "--out", test_path("a.lib"), "--depth", "3");
    cr_assert_str_eq(TENGEN_OK("games", test_path("a.lib")).out, "h8i9j8\t*\n");
    test_expect_status(TENGEN("book", "export", path, "--out", test_path("a.txt")), 2);
    test_expect_status(TENGEN("book", "export", path, "--format", "db", "--out", path), 2);
}
