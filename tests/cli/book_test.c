/* The book commands, end to end. */
#include <jansson.h>
#include <stdlib.h>

#include "tests/support/books.h"

static const char FIXTURE[] = "tests/fixtures/book-1.book";

/* The second game mirrors the first, and the third transposes into both. */
static const char GAMES[] = "h8i9j8g9j7k5\t1-0\n"
                            "h8g9f8i9f7e6\t1/2-1/2\n"
                            "h8g9j7i9j8k5\t0-1\n"
                            "h8h9h10\t*\n";

static const char *build(const char *name, const char *games)
{
    const char *book = test_path(test_format("%s.book", name));
    TENGEN_OK("book", "build", test_write(name, games), "--out", book);
    return book;
}

/* Takes a path such as "moves.0.games", and gives the value there as JSON. */
static const char *json_at(TestRun run, const char *path)
{
    json_t *whole = json_loads(run.out, 0, NULL);
    json_t *value = whole;
    for (size_t length = 0; value && *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
    }
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    const char *result = test_format("%s", text ? text : "absent");
    free(text);
    json_decref(whole);
    return result;
}

static TestRun query(const char *book, const char *moves)
{
    return TENGEN_OK("book", "query", book, moves, "--json");
}

static bool same_bytes(const char *first, const char *second)
{
    const Buffer *a = test_read_bytes(first);
    const Buffer *b = test_read_bytes(second);
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

Test(book_commands, a_query_counts_transpositions_and_keeps_the_orientation)
{
    const char *book = build("games", GAMES);
    TestRun run = query(book, "H8, I7, J8, G7, J9");
    assert_contains(run.out, "\"games\": 3, \"black_wins\": 1, \"draws\": 1, \"white_wins\": 1");
    cr_assert_str_eq(json_at(run, "moves.0.move"), "\"k11\"");
    cr_assert_str_eq(json_at(run, "moves.0.games"), "2");
    cr_assert_str_eq(json_at(run, "moves.1.move"), "\"k10\"");
    cr_assert_str_eq(json_at(run, "imported.games"), "3");
    cr_assert_str_eq(json_at(run, "selfplay.games"), "0");

    run = query(book, "h8");
    cr_assert_str_eq(json_at(run, "moves.3.games"), "3");
    cr_assert_str_eq(json_at(run, "moves.7.value"), "null");
    cr_assert_str_eq(json_at(run, "moves.8"), "absent");

    run = query(book, "a1b2");
    cr_assert_str_eq(json_at(run, "games"), "0");
    cr_assert_str_eq(json_at(run, "value"), "null");
    cr_assert_str_eq(json_at(run, "moves"), "[]");
    assert_contains(TENGEN_OK("book", "query", book, "a1b2").out, "not in the book");
    assert_contains(TENGEN_OK("book", "query", book, "h8").out, " 9 . . . . . . 1 2 1 . . . . . .");
}

Test(book_commands, a_trees_comments_survive_and_its_lines_are_no_games)
{
    const char *book = build("tree.sgf", "(;GM[4]SZ[15]CA[UTF-8];B[hh];W[ig]C[浦月](;B[jh])(;B[ii]))");
    assert_contains(TENGEN_OK("book", "query", book, "h8g7").out, "Comment: 浦月");
    cr_assert_str_eq(json_at(query(book, "h8g7"), "games"), "0");
    book = build("quoted.sgf", "(;GM[4]SZ[15];B[hh]C[a \"b\"\nc])");
    cr_assert_str_eq(json_at(query(book, "h8"), "comment"), "\"a \\\"b\\\"\\nc\"");
}

Test(book_commands, a_comment_cannot_steer_the_terminal)
{
    Book *book = books_create();
    cr_assert(book_fold_comment(book, NULL, 0, "a\x1b[2Jb\xc2\x9bz", NULL));
    assert_contains(TENGEN_OK("book", "query", books_save(book, "a.book"), "").out, "Comment: a [2Jb z");
    book_destroy(book);
}

Test(book_commands, shards_of_a_run_merge_into_its_book_and_overlaps_are_refused)
{
    const char *const folders[] = { test_path("even"), test_path("odd") };
    const char *const books[] = { test_path("even.book"), test_path("odd.book") };
    for (int i = 0; i < 2; i++) {
        TENGEN_OK("selfplay", "--out", folders[i], "--openings", "D4,I7", "--games", "4", "--nodes", "50",
                  "--threads", "1", "--shard", i ? "1/2" : "0/2");
        TENGEN_OK("book", "build", folders[i], "--out", books[i]);
    }
    const char *whole = test_path("whole.book");
    TENGEN_OK("book", "build", folders[0], folders[1], folders[0], "--out", whole);
    TENGEN_OK("book", "verify", whole);
    TestRun info = TENGEN_OK("book", "info", whole, "--json");
    cr_assert_str_eq(json_at(info, "selfplay_games"), "8");
    cr_assert_str_eq(json_at(info, "runs.0.jobs"), "[[0, 7]]");

    TENGEN_OK("book", "merge", books[1], books[0], "--out", test_path("merged.book"));
    cr_assert_str_eq(json_at(TENGEN_OK("book", "info", test_path("merged.book"), "--json"), "runs"),
                     json_at(info, "runs"));
    TestRun overlap = test_expect_status(TENGEN("book", "merge", whole, books[0], "--out", whole), 1);
    assert_contains(overlap.err, "even.book");
    assert_contains(overlap.err, "twice");

    const char *human = test_write("human.txt", GAMES);
    TENGEN_OK("book", "build", folders[0], human, "--source", "selfplay", "--out", whole);
    cr_assert(same_bytes(whole, books[0]));
}

Test(book_commands, different_weights_pool_only_on_request)
{
    const char *out = test_path("a.book");
    const char *const weights[] = { "default", "zero" };
    for (int i = 0; i < 2; i++)
        TENGEN_OK("selfplay", "--out", test_path(weights[i]), "--openings", "D4", "--games", "1", "--nodes",
                  "50", "--weights", weights[i]);
    TestRun run = TENGEN("book", "build", test_path("default"), test_path("zero"), "--out", out);
    assert_contains(test_expect_status(run, 1).err, "different weights");
    run = TENGEN_OK("book", "build", test_path("default"), test_path("zero"), "--out", out, "--mix-weights");
    assert_contains(run.err, "2 different weights");
}

Test(book_commands, bad_input_is_named_and_harms_no_file)
{
    const char *book = build("games", GAMES);
    const char *games = test_path("games");
    const Buffer *bytes = test_read_bytes(book);
    const char *cut = test_write_bytes("cut.book", bytes->data, bytes->size - 1);
    assert_contains(test_expect_status(TENGEN("book", "query", cut, "h8"), 1).err,
                    "cut.book: the book is cut short");
    assert_contains(test_expect_status(TENGEN("book", "verify", games), 1).err, "not a Tengen book");
    assert_contains(test_expect_status(TENGEN("book", "query", book, "h8h8"), 1).err, "h8");
    assert_contains(test_expect_status(TENGEN("book", "query", book), 2).err, "MOVES is missing");
    test_expect_status(TENGEN("book", "build", games, "--out", games), 2);
    assert_contains(test_expect_status(TENGEN("book", "build", games, games, "--out", book), 1).err,
                    "same games");
    test_expect_status(TENGEN("book", "build", games, "--source", "selfplay", "--out", book), 1);
    assert_contains(test_expect_status(TENGEN("book", "build", book, "--out", cut), 1).err, "book merge");
    test_expect_status(TENGEN("book", "prune", book, "--out", book), 2);
    cr_assert_str_eq(test_read(games), GAMES);
    cr_assert_str_eq(json_at(query(book, ""), "games"), "3");
}

Test(book_commands, the_default_book_answers_when_none_is_named)
{
    setenv("TENGEN_BOOK", build("games", GAMES), 1);
    cr_assert_str_eq(json_at(TENGEN_OK("book", "query", "I3", "--json"), "games"), "2");
}

Test(book_commands, a_book_of_format_1_opens)
{
    TENGEN_OK("book", "verify", FIXTURE);
    TestRun run = query(FIXTURE, "D4");
    assert_contains(run.out, "\"games\": 20, \"black_wins\": 15, \"draws\": 0, \"white_wins\": 5");
    cr_assert_str_eq(json_at(run, "search.nodes"), "400");
    cr_assert_float_eq(strtod(json_at(run, "value"), NULL), 0.5418, 1e-9);
    cr_assert_str_eq(json_at(query(FIXTURE, "I3"), "comment"), "\"恒星, a comment\"");
    cr_assert_str_eq(json_at(query(FIXTURE, "h8i9j8a1i8a2k8a3"), "proved"), "\"black\"");
}

Test(book_commands, a_book_of_the_second_format_keeps_its_efforts)
{
    TENGEN_OK("book", "verify", "tests/fixtures/book-2.book");
    TestRun run = query("tests/fixtures/book-2.book", "h8");
    cr_assert_str_eq(json_at(run, "games"), "13");
    cr_assert_str_eq(json_at(run, "nodes"), "1000");
}

Test(book_commands, pruning_comparing_and_picking_openings)
{
    const char *small = test_path("small.book");
    TENGEN_OK("book", "prune", FIXTURE, "--depth", "4", "--out", small);
    TENGEN_OK("book", "verify", small);
    TestRun run = TENGEN_OK("book", "compare", FIXTURE, small, "--json");
    cr_assert_str_eq(json_at(run, "only_second"), "0");
    cr_assert_str_neq(json_at(run, "only_first"), "0");
    cr_assert_str_neq(json_at(run, "compared"), "0");
    cr_assert_str_eq(json_at(run, "differences"), "[]");

    run = TENGEN_OK("book", "openings", small, "--max-stones", "3", "--margin", "0.5");
    cr_assert_str_eq(run.out, "h8h9i9\n");
    test_expect_status(TENGEN("book", "openings", small, "--min-stones", "5"), 1);
}
