/* Files as people have them, and the games that they hold. */
#include "tests/support/support.h"

static TestRun games_in(const char *name)
{
    return TENGEN("games", test_format("tests/fixtures/inputs/%s", name));
}

static void expect_games(const char *text, const char *games)
{
    TestRun run = TENGEN_OK("games", test_write("list", text));
    cr_assert_str_eq(run.out, games, "%s\ngave\n%s%s", text, run.out, run.err);
}

static void expect_refusal(const char *text, const char *reason)
{
    assert_contains(test_expect_status(TENGEN("games", test_write("list", text)), 1).err, reason);
}

Test(ordinary_files, the_samples_read_right)
{
    static const char *const SAMPLES[][2] = {
        { "board-save.sav", "h8h9i9\t*\n" },
        { "code-column.csv", "h8h9i9\t*\nh8h9h6\t*\nh8i9j10\t*\n" },
        { "code-in-brackets.txt", "h8h9i9\t*\nh8h9h6\t*\n" },
        { "cp1251-comment.sgf", "h8h9i9g7\t0-1\n" },
        { "freestyle-league.psq", "c8a15d8c15e8e15g8g15h8i15f8\t1-0\n" },
        { "one-move-a-line.txt", "h8i9j10g7\t*\n" },
        { "players-before-moves.csv", "h8i9j10g7\t1-0\nh8h9i9\t0-1\n" },
        { "winner-first.txt", "h8h9i9g7i8\t1-0\nh8i9j10i8i7g9\t0-1\nh8h9h10i10\t1/2-1/2\nh8i9g7\t*\n" },
    };
    for (size_t i = 0; i < sizeof SAMPLES / sizeof SAMPLES[0]; i++)
        cr_assert_str_eq(test_expect_status(games_in(SAMPLES[i][0]), 0).out, SAMPLES[i][1], "%s",
                         SAMPLES[i][0]);
    assert_contains(test_expect_status(games_in("standard-long-name.sgf"), 1).err, "standard gomoku");
}

Test(ordinary_files, columns_are_found_by_name_in_any_order_with_any_separator)
{
    const char *games = "h8i9j10\t0-1\nh8h9\t1/2-1/2\n";
    expect_games("Result;Note;Move list\nW;\"a; \"\"b\"\"\nh8 h7\";h8 i9 j10\ndraw;;h8h9\n", games);
    expect_games("My games\n\nid\twinner\tmoves\n\twhite\th8,i9,j10\n\n2\t0.5-0.5\th8 h9\n", games);
    expect_games("sep=,\nMOVES,RESULT,DATE\nh8,i9,j10,0-1,2020\n\"h8,h9\",1/2-1/2,2021,,\n", games);
    expect_games("| result | moves |\n|---|---|\n| 0:1 | h8i9j10 |\n| tie | h8h9 |\n", games);
    expect_games("id moves result\n1 h8 i9 j10 0-1\n2   h8h9   draw\n", games);
    expect_games("black,white,winner,moves\none,two,two,h8i9j10\none,two,draw,h8h9\n", games);
    expect_games("Some moves of mine\nh8i9j10 0-1\nh8h9 1/2-1/2\n", games);
    expect_refusal("moves,result\nh8h9,1\n", "list:2: the result '1' could mean more than one thing");
    expect_refusal("moves,result\nh8h9,Black resigns\n", "could mean more than one thing");
    expect_refusal("moves,note\nh8h9,\"open\nh8i9,shut\n", "inside a quoted field");
}

Test(ordinary_files, tengen_reads_its_own_tables)
{
    TENGEN_OK("run", "--out", test_path("study"), "--openings", "D4,I7", "--nodes", "50", "--rounds", "8");
    TENGEN_OK("book", "export", test_path("study"), "--out", test_path("study/book.csv"), "--depth", "3");
    static const char *const TABLES[] = { "openings", "fifths", "rules", "book" };
    for (size_t i = 0; i < sizeof TABLES / sizeof TABLES[0]; i++) {
        TestRun run = TENGEN_OK("games", test_path(test_format("study/%s.csv", TABLES[i])), "--strict");
        cr_assert(strstr(run.out, "h8h9i9") && !*run.err, "%s: %s", TABLES[i], run.err);
    }
}

Test(ordinary_files, an_openings_code_beside_its_moves_is_a_name)
{
    static const char *const LABELLED[] = { "D4 h8 h9 i9",           "d4: h8h9i9",     "D4,h8h9i9",
                                            "D4\th8 h9 i9",          "h8h9i9,D4",      "h8 h9 i9 D4",
                                            "H8 H9 I9 [D4]",         "Kagetsu h8h9i9", "D4 花月 h8 h9 i9",
                                            "h8 h9 i9 (D4 Kagetsu)", "h8 h9 i9 (D5)",  "3,D4,h8h9i9" };
    for (size_t i = 0; i < sizeof LABELLED / sizeof LABELLED[0]; i++)
        expect_games(LABELLED[i], "h8h9i9\t*\n");
    expect_games("h8 h9 i9 g7 (D4) 1-0", "h8h9i9g7\t1-0\n");
    expect_games("h8 h9 i9 d4\nH8,H9,I9,D4\nh8 h9 i9 I8\nd4 e5 f6 g7\n",
                 "h8h9i9d4\t*\nh8h9i9d4\t*\nh8h9i9i8\t*\nd4e5f6g7\t*\n");
}

Test(ordinary_files, a_result_may_be_words_before_or_after_the_moves)
{
    expect_games("Black and white\nh8h9 White wins\nB+R,h8i9\nh8 h9 i9\tdraw\n黑胜 h8 i9 j10\n",
                 "h8h9\t0-1\nh8i9\t1-0\nh8h9i9\t1/2-1/2\nh8i9j10\t1-0\n");
    expect_refusal("h8 h9 i9 black resigns\n", "list:1");
    expect_refusal("white resigns h8 h9 i9\n", "list:1");
}

Test(ordinary_files, moves_written_downwards_are_one_game_and_codes_are_not)
{
    expect_games("H8\nI9\nJ10\n1-0\nh8\nh9\n\nh8\n\nh8\nD4\nI7\n",
                 "h8i9j10\t1-0\nh8h9\t*\nh8\t*\nh8\t*\nh8h9i9\t*\nh8i9i7\t*\n");
    assert_contains(TENGEN_OK("games", test_write("list", "g7\nh8\nj10\n")).err, "one move each");
}

#define OVERLINE "B[cc];W[aa];B[dc];W[ca];B[ec];W[ea];B[gc];W[ga];B[hc];W[ia];B[fc])"

Test(ordinary_files, a_named_rule_judges_the_game_or_is_refused)
{
    assert_contains(TENGEN_OK("games", test_write("a", "(;RU[Free-style];" OVERLINE)).out, "1-0");
    assert_contains(
        TENGEN_OK("games", test_write("a", "(;RU[Soosyrv-8];" OVERLINE), "--game", "freestyle").out, "0-1");
    expect_refusal("(;RU[Caro];" OVERLINE, "neither Renju nor freestyle");
    expect_refusal("(;RU[Club rules];" OVERLINE, "say with --game");
    assert_contains(TENGEN_OK("games", test_path("list"), "--game", "renju").out, "0-1");
    expect_refusal("Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n1,Standard1\n", "standard gomoku");
    expect_refusal("moves,rule\nh8h9,standard\n", "standard gomoku");

    TENGEN_OK("games", "tests/fixtures/inputs/freestyle-league.psq", "--out", test_path("copy.psq"));
    assert_contains(TENGEN_OK("games", test_path("copy.psq")).out, "1-0");
}

Test(ordinary_files, a_file_that_half_parses_is_not_that_format)
{
    expect_refusal("15\n15\n3\n7 7\n6 7\n", "ends after 2 of its 3 moves");
    expect_refusal("15\n15\n1\n7 7\n6 7\n", "list:5: it has more moves");
    expect_refusal("20\n20\n1\n7 7\n", "20x20");
    expect_refusal("1 2\n3\n4 5\n6 7 8\n9\n", "only 2 of its first 5 lines");
    assert_contains(TENGEN_OK("games", test_path("list"), "--input-format", "moves").err, "3 skipped");
}

/* Black's j10 makes a double three, so listed last it would end the game. */
Test(ordinary_files, a_puzzle_may_be_given_as_stones_and_a_side_to_move)
{
    const char *stones = "Black: i10 k10 j9 j11 j10; White: c3 c4 c5 a15; turn: white";
    assert_contains(TENGEN_OK("solve", "--vcf", stones).out, "win\t");
    const char *file =
        test_write("puzzles", test_format("%s\nwhite = a1 a3, black = h8 i8 j8, to move = black\n"
                                          "black: h8 i8 j8; white: a1\n",
                                          stones));
    TestRun run = TENGEN_OK("solve", "--vcf", "--check", "--file", file);
    cr_assert(strncmp(run.out, "win\t", 4) == 0 && strstr(run.out, "\nwin\t") && strstr(run.out, "\nerror"),
              "%s", run.out);
    assert_contains(run.err, "puzzles:3: the numbers of stones do not show who is to move");
}
