/* RenLib libraries and Yixin databases, spelt out byte by byte, and the real samples of every format. */
#include "base/array.h"
#include "tests/support/sources.h"

#define LIB "\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"

#define RENJU "\x02\x0F\x0F"
#define NO_VALUE "\x00\x00"
#define H8 "\x05\x00" RENJU "\x07\x07" NO_VALUE
#define H8_I9_J10 "\x09\x00" RENJU "\x05\x05\x07\x07\x06\x06"

Test(renlib, branches_root_and_passes)
{
    assert_lines(SOURCE(LIB "\x78\x00\x68\xC0\x69\x00\x5A\x40\n"), "h8h9 *\nh8i9j10 *\n");
    assert_lines(SOURCE(LIB "\x00\x08hi\0\0\x78\x00\x68\x00\x58\x00\x00\x00\xE1\x80"),
                 "h8h9h10passa1 * 0{hi}\n");
    assert_lines(SOURCE("\x78\x00\x68\x00\x11\x00\x13\x00\x15\x00\x31\x00\x33\x00\x35\x00\x51\x00\x53\x40"),
                 "h8h9a14c14e14a12c12e12a10c10 *\n");
}

Test(renlib, comments_and_labels)
{
    assert_lines(SOURCE(LIB "\x78\x09\x00\x01"
                            "a\bb\r\nc\0\0W5\0\0"
                            "\x69\xC3\x00\x01X\0"
                            "\x69\x60p}\xAE\0"),
                 "h8i9 * 1[W5] 1{a\nb\nc} 2[X] 2{på.}\n");
    assert_lines(SOURCE_WITH(LIB "\x78\x48\xC6\xBD\0\0", .code_page = "GBK"), "h8 * 1{平}\n");
}

Test(renlib, damage_is_named)
{
    SourceText source = SOURCE(LIB "\x78\x00\x78\x80\x11\x40\xF1\xC0\x69\x00\x5A\x48never ends");
    assert_lines(source, "h8i9 *\n");
    assert_contains(source.messages, "record 2: move 2: cannot play h8");
    assert_contains(source.messages, "record 4: move 2 is off the board");
    assert_contains(source.messages, "record 6: the file ends inside it");
    assert_contains(SOURCE("\xFFRenLib\xFF\x04\x00..........\x78\x40").messages, "version 4.0");
    assert_contains(SOURCE("!<arch>\n/ ").messages, "linker");
}

Test(renlib, nesting_has_a_limit)
{
    Buffer file = { 0 };
    buffer_append(&file, LIB, sizeof LIB - 1);
    for (int i = 0; i < 5000; i++)
        buffer_append_text(&file, "\x78\x80");
    assert_contains(source_text_of(file.data, file.size, (SourceOptions){ 0 }).messages,
                    "nested more than 2000");
    buffer_free(&file);
}

Test(yixin_db, lines_are_found_from_positions)
{
    /* The label is stored for f10, the point of the key's own orientation that is j10 in the line's. */
    assert_lines(SOURCE("\x03\0\0\0" H8_I9_J10 "\x08\x00w\xDA\x8A\x53\x00"
                        "a\bb" H8 "\x07\x00" RENJU "\x07\x07\x06\x06"
                        "\x11\x00\xFF\0\0\0\0@BTXT@55A\0\bc"),
                 "h8i9j10 * 2{c} 3[A] 3{a\nb}\n");
}

Test(yixin_db, a_position_with_no_way_to_it_is_kept)
{
    assert_lines(SOURCE("\x01\0\0\0" H8_I9_J10 "\x01\x00l"), "h8g9f10 * 3[L]\n");
}

Test(yixin_db, text_that_is_not_the_utf8_it_claims_is_left_out)
{
    assert_lines(SOURCE("\x02\0\0\0\x03\0\0\0\0\x14\0\0\0\0\0\0charset=\"UTF-8\""
                        "\x05\x00" RENJU "\x07\x07\x09\x00\xFF\0\0\0\0\xF7\x9C\x9A\x8D"),
                 "h8 *\n");
}

Test(yixin_db, other_games_and_damage_are_named)
{
    assert_contains(SOURCE("\x01\0\0\0\x05\x00\x00\x14\x14\x07\x07" NO_VALUE).messages, "freestyle on 20x20");
    assert_contains(SOURCE("\xFF\xFF\xFF\xFF" H8).messages, "error: file: record 2: the file ends inside it");
    assert_contains(SOURCE("\x01\0\0\0" H8 H8).messages, "more data follows");
}

Test(samples, read_with_their_counts_or_are_refused_for_the_true_reason)
{
    static const struct {
        const char *name;
        size_t lines, skipped;
        const char *start, *message;
    } SAMPLES[] = {
        { "binpack/cgomokucli.binpack", 2, 0, "h8i7j6i9", "" },
        { "binpack/rapfi_multipv.binpack", 2, 0, "h8i9j10i11", "" },
        { "db/jiutian_guide_v5.db", 3446, 0, "h8h9", "" },
        { "db/rapfi_search_plain.db", 10, 0, "h8i9j10", "" },
        { "lib/branches.lib", 4, 0, "h8f9h10h9g9i7", "" },
        { "lib/corners.lib", 2, 0, "a15b15c15d15l15m15", "" },
        { "lib/i7_analysis.lib", 262, 0, "h8i9i7g10g9", "" },
        { "lib/one_move.lib", 1, 0, "h8 *", "" },
        { "lib/pass_moves.lib", 4, 0, "h8h9j9passi8j8", "" },
        { "lib/rapfi_export.lib", 80, 0, "h8g9f10f9h9", "" },
        { "lib/saved_position.lib", 1, 0, "a15b15c15d15l15m15", "" },
        { "lib/shuxingge_guide_gbk.lib", 2538, 0, "h8h9h10h11i11", "" },
        { "lib/trailing_newline.lib", 1, 0, "h8g7", "" },
        { "openings/cgomokucli_pos_20x20.txt", 3, 1, "d3e5f6d7", "'q3' is off the board" },
        { "openings/gomocup2009.txt", 3, 0, "j7h7f7g9g10", "" },
        { "openings/gomocup_judge_20x20.txt", 0, 6, "", "20x20" },
        { "openings/piskvork_renju.txt", 8, 0, "h8h9h11", "" },
        { "psq/gomocup2012_0x3-18.psq", 1, 0, "d12d11e12e11", "" },
        { "psq/gomocup2012_2x0-27.psq", 1, 0, "h10h9g9g11", "" },
        { "psq/piskvork_20x20.psq", 0, 1, "", "20x20" },
        { "sgf/cgomokucli.sgf", 2, 0, "h8i7j6i9j8i8", "" },
        { "sgf/gowrite_15.sgf", 2, 0, "h8i8 * 2[直]", "" },
        { "sgf/gowrite_19.sgf", 0, 1, "", "19x19" },
        { "sgf/kyugetsu_from_lib.sgf", 1, 0, "h8i8g7 * 1[天元]", "" },
        { "sgf/meigetsu_from_lib.sgf", 2466, 0, "h8i9g6f10h7", "" },
        { "sgf/two_games.sgf", 5, 0, "h8i9i7g9j7g8", "" },
        { "sgf/zjrenju_no_size.sgf", 1, 0, "h8i9i7g9j7g8", "" },
    };
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        bool undeclared_gbk = strstr(SAMPLES[i].name, "gbk") || strstr(SAMPLES[i].name, "from_lib");
        SourceOptions options = { .code_page = undeclared_gbk ? "GBK" : NULL };
        SourceText source =
            source_text_of_path(test_shared(test_format("samples/%s", SAMPLES[i].name)), options);
        cr_assert(source.counts.lines == SAMPLES[i].lines && source.counts.skipped == SAMPLES[i].skipped,
                  "%s: %zu lines, %zu skipped", SAMPLES[i].name, source.counts.lines, source.counts.skipped);
        cr_assert(strncmp(source.lines, SAMPLES[i].start, strlen(SAMPLES[i].start)) == 0, "%s",
                  SAMPLES[i].name);
        assert_contains(source.messages, SAMPLES[i].message);
    }
}

typedef struct {
    int comments, labels;
} Texts;

static bool count_texts(void *context, const SourceLine *line, Error *err)
{
    (void)err;
    Texts *texts = context;
    for (int ply = 0; ply <= line->moves->count; ply++) {
        texts->comments += line->comments[ply] != NULL;
        texts->labels += line->labels[ply] != NULL;
    }
    return true;
}

Test(samples, a_library_keeps_every_comment_and_label)
{
    Texts texts = { 0 };
    Error err;
    assert_ok(source_read(test_shared("samples/lib/shuxingge_guide_gbk.lib"),
                          &(SourceOptions){ .code_page = "GBK" },
                          &(SourceVisitor){ .context = &texts, .line = count_texts }, NULL, &err),
              err);
    cr_assert(texts.comments == 1721 && texts.labels == 2754, "%d, %d", texts.comments, texts.labels);
}
