#include "base/array.h"
#include "base/text.h"
#include "engine/notation/moves.h"
#include "selfplay/sources/starts.h"
#include "tests/support/sources.h"

#define FIVE "h8a1h9a3h10a5h11a7h12"

static const char UNTIDY[] =
    "Openings for 2026, round 1\r\n==========\r\n\r\n# a comment\r\n"
    "1. Ｈ８; 2. I9; 3. j10 // the first\r\n,,,\r\n\"花月\",,\r\n; one more\r\n0,0, 1,-1, 2,1";

Test(lists, an_untidy_file_reads_like_a_clean_one_in_any_encoding)
{
    static const char *const ENCODINGS[] = { "UTF-8", "UTF-16", "UTF-16BE", "UTF-32", "GBK" };
    static const char *const CODE_PAGES[] = { NULL, NULL, "UTF-16BE", NULL, "GBK" };
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        size_t size;
        const char *file = test_encode(UNTIDY, ENCODINGS[i], &size);
        SourceText source =
            source_text_of(file, size, (SourceOptions){ .strict = true, .code_page = CODE_PAGES[i] });
        assert_lines(source, "h8i9j10 *\nh8h9i9 *\nh8i9j7 *\n");
        assert_contains(source.messages, "line 1, 'Openings for 2026, round 1', was taken for a title");
    }
}

Test(lists, results_are_stated_or_seen_on_the_board)
{
    assert_lines(SOURCE("h8i9\t1-0\tproof\nh8 0-1\nh8,1/2-1/2\nh8 ½–½\n" FIVE "\n" FIVE "\t*\n"),
                 "h8i9 1-0\nh8 0-1\nh8 1/2-1/2\nh8 1/2-1/2\n" FIVE " 1-0\n" FIVE " *\n");
    assert_lines(SOURCE("h8 0.5:0.5\n"), "h8 1/2-1/2\n");
    assert_lines(SOURCE("```\n1-0\th8i9\n```\n\"\"\t*\timported\n"), "h8i9 1-0\n *\n");
    assert_contains(SOURCE(FIVE " 0-1").messages, "error: file:1: its result contradicts");
}

Test(lists, a_tab_after_a_list_of_moves_starts_another_column)
{
    assert_lines(SOURCE("h8i9\twin\nh8 i9\ta1 b2\t0-1\nh8\ti9\n1. h8 i9\t2. j10\n"),
                 "h8i9 *\nh8i9 0-1\nh8i9 *\nh8i9j10 *\n");
}

Test(lists, pos_rows_count_from_the_top)
{
    assert_lines(SOURCE_WITH("h8i7j6\nd4\n", .format = SOURCE_POS), "h8i9j10 *\nd12 *\n");
}

Test(lists, a_bad_line_is_skipped_counted_and_named)
{
    static const char FILE_TEXT[] = "h8h8\n\nh8i9\nnonsense\n0,0,1\n0,0,9,9\nh8h9\n";
    SourceText source = SOURCE(FILE_TEXT);
    assert_lines(source, "h8i9 *\nh8h9 *\n");
    cr_assert_eq(source.counts.skipped, 4);
    assert_contains(source.messages, "skipped file:1: move 2: cannot play h8");
    assert_contains(source.messages, "file:4: 'nonsense'");
    assert_contains(source.messages, "file:5: '0,0,1' is not pairs");
    assert_contains(source.messages, "file:6: move 2: offset 9,9 is off the 15x15 board");
    assert_contains(SOURCE_WITH(FILE_TEXT, .strict = true).messages, "error: file:1: move 2");
}

Test(lists, a_slip_in_the_first_line_is_no_title)
{
    cr_assert_eq(SOURCE("h8 i9 oops\nh8\n").counts.skipped, 1);
    cr_assert_eq(SOURCE("kagetzu\nh8\n").counts.skipped, 1);
    cr_assert_eq(SOURCE("n/a,0, 0,-1\n0,0, 0,(1)\n(0,0) (1,1)\n").counts.skipped, 2);
    cr_assert_eq(SOURCE("zz99\nh8\n").counts.skipped, 1);
    assert_contains(SOURCE("just words\n").messages, "error: file:1: 'just words'");
    assert_contains(SOURCE("").messages, "error: file: it holds no games");
}

Test(lists, a_game_over_several_lines_is_not_taken_for_several)
{
    assert_contains(SOURCE("1. h8 i9\n2. j10 g7\n").messages, "file:2: its move numbers do not start at 1");
    assert_lines(SOURCE("1. h8i9j10\n2. h8h9j10\n"), "h8i9j10 *\nh8h9j10 *\n");
}

Test(lists, a_first_column_may_number_the_rows)
{
    assert_lines(
        SOURCE_WITH("id,moves,result\n0,h8i9j10,1-0\n\"17\";\"h8 h9\"\n3\td4e5f6\tAnna\n", .strict = true),
        "h8i9j10 1-0\nh8h9 *\nd4e5f6 *\n");
    SourceText downward = SOURCE("1\th8\n2\ti9\n\"3. j10 4. g7\"\n");
    assert_lines(downward, "h8i9 *\n");
    cr_assert_eq(downward.counts.skipped, 1);
}

Test(lists, an_opening_may_have_its_code_and_its_names)
{
    assert_lines(SOURCE_WITH("D4 Kagetsu\n浦月 (I7)\nD11,Zuisei,瑞星\nI1\tChosei\n", .strict = true),
                 "h8h9i9 *\nh8i9i7 *\nh8h9h6 *\nh8i9j10 *\n");
    cr_assert_eq(SOURCE("h8\nD4 Hogetsu\n").counts.skipped, 1);
}

Test(lists, codes_on_one_line_are_moves_and_the_user_is_told)
{
    SourceText source = SOURCE("h8 i9\nd4 i7\nD4,I7\n");
    assert_lines(source, "h8i9 *\nd4i7 *\nd4i7 *\n");
    assert_contains(source.messages, "line 3 was read as moves");
}

Test(lists, line_numbers_run_on_through_a_long_file)
{
    Buffer file = { 0 };
    for (int i = 0; i < 30000; i++)
        buffer_append_text(&file, "# a comment to fill the first batch\r\n");
    buffer_append_text(&file, "h8h8\r\n");
    assert_contains(source_text_of(file.data, file.size, (SourceOptions){ 0 }).messages,
                    "file:30001: move 2");
    buffer_free(&file);
}

static const char *starts_of(const char *argument)
{
    Starts starts;
    Error err;
    if (!starts_load(argument, GAME_RENJU, NULL, &starts, &err))
        return test_format("%s", err.message);
    const char *text = "";
    for (size_t i = 0; i < starts.count; i++)
        text = test_format("%s%s;", text, moves_text(starts.items[i].cells, starts.items[i].count).text);
    starts_free(&starts);
    return text;
}

Test(starts, names_moves_and_files)
{
    assert_contains(starts_of("ALL"), "h8h9j6;h8i9j10;");
    cr_assert_str_eq(starts_of("D4,I7"), "h8h9i9;h8i9i7;");
    cr_assert_str_eq(starts_of("d4 i7"), "h8h9i9;h8i9i7;");
    cr_assert_str_eq(starts_of("hua yue，浦月"), "h8h9i9;h8i9i7;");
    cr_assert_str_eq(starts_of("H8, I9, J10"), "h8i9j10;");
    cr_assert_str_eq(starts_of("d4e5f6"), "d4e5f6;");
    cr_assert_str_eq(starts_of(""), ";");
    cr_assert_str_eq(starts_of(test_write("list", "D4\nh8i9\n\"\"\n")), "h8h9i9;h8i9;;");
}

Test(starts, mistakes_are_explained)
{
    assert_contains(starts_of("D4,D14"), "'D14' is no opening");
    assert_contains(starts_of("D14"), "'D14' is no file or opening");
    assert_contains(starts_of("D4,Hogetzu"), "did you mean I7");
    assert_contains(starts_of("lists/mine.txt"), "cannot open lists/mine.txt");
    assert_contains(starts_of("h8h8"), "occupied");
    assert_contains(starts_of(test_write("bad", "h8\nh8h8\n")), "bad:2: move 2");
    assert_contains(starts_of(test_write("over", "h8\n" FIVE "\n")), "over:2: the game ended");
}

static bool note_position(void *context, const MoveList *moves, const char *problem, Error *err)
{
    buffer_printf(context, "%s;", problem ? "bad" : moves_text(moves->cells, moves->count).text);
    return buffer_check(context, err);
}

Test(starts, positions_come_in_order_with_the_bad_ones)
{
    Buffer seen = { 0 };
    Error err;
    const char *path = test_write("puzzles", "Puzzles\nh8h8\nh8\n\nwhat\nh8a1h9a3i10a5j10a7h10b2\n");
    assert_ok(positions_read(path, GAME_RENJU, NULL, note_position, &seen, &err), err);
    cr_assert_str_eq(buffer_text(&seen), "bad;h8;bad;h8a1h9a3i10a5j10a7h10b2;");
    buffer_free(&seen);
}
