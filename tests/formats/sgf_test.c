#include "tests/support/sources.h"

#define FIVE ";B[hh];W[aa];B[hg];W[ac];B[hf];W[ae];B[he];W[ag];B[hd]"
#define FIVE_MOVES "h8a15h9a13h10a11h11a9h12"

Test(sgf, rows_count_from_the_top)
{
    assert_lines(SOURCE("Sent by mail:\n( ;GM[1] SiZe [15]\n;B[hh];W[ig];B[jf];W[tt];B[ao];W[];)\nregards"),
                 "h8i9j10passa1pass *\n");
}

Test(sgf, results)
{
    assert_lines(SOURCE("(;RE[W+R];B[hh])(;RE[B+Draw];B[hh])(;RE[0];B[hh])(;" FIVE ")(;RE[?]" FIVE ")"),
                 "h8 0-1\nh8 1/2-1/2\nh8 1/2-1/2\n" FIVE_MOVES " 1-0\n" FIVE_MOVES " *\n");
}

Test(sgf, results_in_other_spellings_are_read_or_named)
{
    SourceText source = SOURCE("(;RE[0-1];B[hh])(;RE[黑胜];B[hh])(;RE[和棋];B[hh])(;RE[White wins];B[hh])\n"
                               "(;RE[Boris];B[hh])");
    assert_lines(source, "h8 0-1\nh8 1-0\nh8 1/2-1/2\nh8 0-1\nh8 *\n");
    assert_contains(source.messages, "line 2: RE[Boris] was not read as a result");
}

Test(sgf, gomoku_is_not_taken_for_renju)
{
    assert_contains(SOURCE("(;RU[Gomoku];B[hh])").messages, "give --game freestyle");
    assert_lines(SOURCE_WITH("(;RU[Gomoku];B[hh])", .game = GAME_FREESTYLE), "h8 *\n");
    assert_contains(SOURCE_WITH("(;RU[Standard Gomoku];B[hh])", .game = GAME_FREESTYLE).messages,
                    "standard gomoku");
}

Test(sgf, only_the_main_line_has_the_result)
{
    assert_lines(SOURCE("(;RE[B+R];B[hh](;W[ig](;B[jf])(;B[jg]))(;W[hg]))"),
                 "h8i9j10 1-0\nh8i9j9 *\nh8h9 *\n");
    assert_lines(SOURCE("(;SZ[15](" FIVE ")(;B[aa]))"), FIVE_MOVES " *\na15 *\n");
}

Test(sgf, comments_and_labels_come_once)
{
    assert_lines(
        SOURCE("(;C[root];B[hh]LB[ig:A]LB[hg:B]C[a \\] (;b\\\nc\r\nd\\\\](;W[ig])(;C[before]W[hg]))"),
        "h8i9 * 0{root} 1{a ] (;bc\nd\\} 2[A]\nh8h9 * 2[B] 2{before}\n");
}

Test(sgf, the_encoding_is_settled_before_the_brackets)
{
    /* In GBK the last character ends in a backslash. */
    static const char MISLABELLED[] = "(;CA[UTF-8];B[hh]C[\xBB\xA8\xD4\xC2\xD5\x5C];W[ig])";
    assert_lines(SOURCE_WITH(MISLABELLED, .code_page = "GBK"), "h8i9 * 1{花月誠}\n");
    assert_contains(SOURCE(MISLABELLED).messages, "depends on its encoding; name that with --code-page");
    assert_lines(SOURCE("(;CA[Shift_JIS];B[hh]C[\x83\x5D])"), "h8 * 1{ゾ}\n");
    assert_lines(SOURCE("(;CA[gb2312];B[hh]C[花月])"), "h8 * 1{花月}\n");
    assert_lines(SOURCE("(;B[hh]C[Soos\xF5rv])"), "h8 *\n");
    assert_lines(SOURCE_WITH("(;B[hh]C[\xF5\xEE\xE4])", .code_page = "CP1251"), "h8 * 1{ход}\n");
    assert_contains(SOURCE_WITH("(;B[hh])", .code_page = "klingon").messages, "unknown code page");
}

Test(sgf, setup_stones_become_moves)
{
    assert_lines(SOURCE("(;AB[jf][hh]AW[ig];W[ii])"), "h8i9j10i7 *\n");
    assert_lines(SOURCE("(;AB[jf][hh]AW[ig]PL[W])(;PL[B]AB[jf][hh]AW[ig];B[ii])"),
                 "h8i9j10 *\nh8i9j10passi7 *\n");
    assert_contains(SOURCE("(;AB[aa:ac])").messages, "3 black and 0 white stones");
    assert_contains(SOURCE("(;B[hh];AE[hh])").messages, "adds or removes stones");
}

Test(sgf, a_bad_game_does_not_cost_its_neighbours)
{
    SourceText source = SOURCE(
        "(;GM[4]SZ[19];B[jj])\n(;GM[4];B[hh];B[ig])\n(;GM[4];B[hh];W[ig]\n"
        "(;GM[4];B[hh]?(;W[aa])(;W[bb]))\n(;GM[4];B[hh];W[hg])\n(;GM[4];B[hh];W[zz])\n(;GM[4];B[hh]C[cut");
    assert_lines(source, "h8h9 *\n");
    cr_assert_eq(source.counts.skipped, 6);
    assert_contains(source.messages, "file:1: game 1: its board is 19x19");
    assert_contains(source.messages, "file:2: game 2: move 2: Black plays i9 out of turn");
    assert_contains(source.messages, "file:3: game 3: the next game starts");
    assert_contains(source.messages, "file:7: game 7: the file ends inside it");
}

Test(sgf, a_bad_branch_is_counted_once)
{
    SourceText source = SOURCE("(;RE[B+R];B[hh](;W[hh](;B[aa])(;B[bb]))(;W[ig]))");
    assert_lines(source, "h8i9 *\n");
    cr_assert_eq(source.counts.skipped, 1);
}

Test(sgf, nesting_has_a_limit)
{
    Buffer file = { 0 };
    for (int i = 0; i < 50000; i++)
        buffer_append_text(&file, "(;");
    assert_contains(source_text_of(file.data, file.size, (SourceOptions){ 0 }).messages,
                    "nested more than 2000 deep");
    buffer_free(&file);
}
