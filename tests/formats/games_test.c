/* PSQ, RIF and binpack, packing, and writing. */
#include <archive.h>
#include <archive_entry.h>

#include "base/array.h"
#include "base/file.h"
#include "engine/notation/moves.h"
#include "formats/formats.h"
#include "tests/support/sources.h"

#define PSQ_HEADER "Piskvorky 15x15, 11:11, 0\r\n"

static const char RIF[] =
    "<?xml version=\"1.0\"?>\n<!-- made up -->\n<database version=\"1.0\">\n"
    "<rules><rule id=\"9\" category=\"2\"/><rule id=\"1\" category=\"1\"><info>h1</info></rule></rules>\n"
    "<players><player id=\"1\" name=\"Black\xFF\xF7\x9C\x9A\x8D\x01\" surname=\"&amp; "
    "Co\"/></players>\n<games>\n"
    "<game id=\"5\" rule=\"1\" black=\"1\" bresult=\"0.5\"><move>h8 i9\n j10</move><info> a &lt; b "
    "</info></game>\n"
    "<game id=\"6\" rule=\"9\" bresult=\"1\"><move>a1</move></game>\n"
    "<game id=\"7\" rule=\"1\" bresult=\"1\"><move></move></game>\n"
    "<game id=\"8\" rule=\"1\" bresult=\"2\"><move>h8</move></game>\n"
    "<game id=\"9\" rule=\"1\" bresult=\"0\"><move>h8 h9</move></game>\n</games></database>\n";
static const char RIF_LINES[] = "h8i9j10 1/2-1/2 3{a < b}\nh8h9 0-1\n";

/* h8 i9 j10 given; White's a1 with a second-best line, and Black's b1 unscored; White won. */
static const char BINPACK[] = "\x8F\x52\xC0\x00\x00\xC0\x00\x00\xE7\x00\x06\x01\x25\x01"
                              "\x81\x03\xC8\x00\x02\x00\x00\x00\x87\x0B\x00\x00";

static SourceText read_and_free(Buffer *file)
{
    SourceText source = source_text_of(file->data, file->size, (SourceOptions){ 0 });
    buffer_free(file);
    return source;
}

/* `format` and `filter` are libarchive's names. */
static void append_packed(Buffer *out, const char *format, const char *filter, const void *data, size_t size)
{
    size_t start = out->size, room = size + 65536, used = 0;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, "games");
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)size);
    cr_assert_not(archive_write_set_format_by_name(archive, format) ||
                  (filter && archive_write_add_filter_by_name(archive, filter)) ||
                  archive_write_set_bytes_in_last_block(archive, 1) ||
                  archive_write_open_memory(archive, buffer_extend(out, room), room, &used) ||
                  archive_write_header(archive, entry) || archive_write_data(archive, data, size) < 0 ||
                  archive_write_free(archive));
    archive_entry_free(entry);
    buffer_truncate(out, start + used);
}

Test(psq, moves_end_where_the_names_begin)
{
    assert_lines(SOURCE(PSQ_HEADER "8,8,0\r\n9, 7, 15\r\n10,6\r\none.exe\r\ntwo.exe\r\n-1\r\n1,Renju\r\n"),
                 "h8i9j10 *\n");
    assert_lines(SOURCE(PSQ_HEADER "8,8,0\n-1\n0,Renju\n"), "h8 1/2-1/2\n");
    assert_contains(SOURCE("Piskvorky 20x20, 11:11, 0\n8,8,0\n").messages,
                    "error: file:1: its board is 20x20");
    assert_contains(SOURCE(PSQ_HEADER "8,8,0\n9,x,0\n10,6,0\n").messages, "line 4 is a move, but");
    assert_contains(SOURCE(PSQ_HEADER "8,8,0\n16,1,0\n").messages, "move 2 is off the board");
    Buffer endless = { 0 };
    buffer_append_text(&endless, PSQ_HEADER);
    for (int i = 0; i < 500; i++)
        buffer_append_text(&endless, "8,8,0\n");
    assert_contains(read_and_free(&endless).messages, "more than 452 moves");
}

Test(rif, keeps_renju_games_and_names_the_bad)
{
    SourceText source = SOURCE(RIF);
    assert_lines(source, RIF_LINES);
    cr_assert_eq(source.counts.skipped, 2);
    assert_contains(source.messages, "file:10: game 7: it has no moves");
    assert_contains(source.messages, "gomoku games left out: 1");
    assert_contains(source_text_of(RIF, sizeof RIF - 20, (SourceOptions){ 0 }).messages,
                    "error: file:13: the XML is cut short");
}

/* Invented games, in the whole shape that other programs' importers describe. */
Test(rif, passes_over_the_other_tables_and_attributes)
{
    assert_lines(
        SOURCE_WITH("<?xml version=\"1.0\"?>\n<database version=\"1.0\" date=\"2020-01-01\">\n"
                    "<!-- terms of use, and <game id=\"9\"> -->\n<countries>\n<country id=\"1\" name=\"A\" "
                    "abbr=\"AAA\" reversed=\"0\" />\n</countries>\n"
                    "<rules>\n<rule id=\"25\" name=\"Taraguchi-10\" category=\"1\">\n<info>- A "
                    "swap.</info>\n</rule>\n</rules>\n"
                    "<openings>\n<opening id=\"21\" abbr=\"i8\" name=\"indirect 8\" />\n</openings>\n"
                    "<tournaments>\n<tournament id=\"1\" name=\"B &amp; C\" rule=\"7\" rated=\"1\" "
                    "/>\n</tournaments>\n<games>\n"
                    "<game id=\"1\" publisher=\"1\" tournament=\"1\" round=\"F2\" rule=\"25\" black=\"1\" "
                    "white=\"2\" "
                    "bresult=\"1\" btime=\"8\" wtime=\"8\" opening=\"21\" alt=\"51\" swap=\"R--R-\">\n"
                    "<move>h8 i9 j10 a1</move>\n<info>B=1</info>\n</game>\n</games>\n</database>\n",
                    .strict = true),
        "h8i9j10a1 1-0 4{B=1}\n");
}

Test(rif, a_rule_without_a_category_goes_by_its_name)
{
    assert_lines(SOURCE("<database><rule id='1' name='RIF'/><rule id='2' name='Gomoku - Swap2'/>"
                        "<game rule='1' bresult='1'><move>h8</move></game>"
                        "<game rule='2' bresult='1'><move>a1</move></game></database>"),
                 "h8 1-0\n");
}

Test(rif, text_is_in_the_declared_encoding)
{
    assert_lines(SOURCE("<?xml version='1.0' encoding='windows-1251'?>"
                        "<database><game><move>h8</move><info>\xF5\xEE\xE4</info></game></database>"),
                 "h8 * 1{ход}\n");
}

Test(rif, refuses_what_is_not_the_database)
{
    assert_contains(SOURCE("<html></html>").messages, "its root is <html>");
    assert_contains(SOURCE("<!DOCTYPE database [<!ENTITY a \"aa\">]><database>&a;</database>").messages,
                    "DOCTYPE");
    Buffer deep = { 0 };
    for (int i = 0; i < 100; i++)
        buffer_append_text(&deep, "<database>");
    assert_contains(read_and_free(&deep).messages, "nested more than 32");
}

Test(binpack, the_result_is_for_the_side_to_move_after_the_opening)
{
    assert_lines(SOURCE(BINPACK), "h8i9j10a1b1 0-1\n");
    assert_contains(source_text_of(BINPACK, 20, (SourceOptions){ 0 }).messages,
                    "game 1: the file ends inside it");
}

Test(packing, is_seen_through_and_damage_is_noticed)
{
    static const char *const KINDS[][2] = { { "raw", "gzip" },  { "raw", "xz" },  { "raw", "zstd" },
                                            { "raw", "bzip2" }, { "raw", "lz4" }, { "zip", NULL },
                                            { "ustar", "gzip" } };
    Buffer file = { 0 };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        append_packed(&file, KINDS[i][0], KINDS[i][1], RIF, strlen(RIF));
        assert_contains(source_text_of(file.data, file.size / 2, (SourceOptions){ 0 }).messages, "error: ");
        assert_lines(read_and_free(&file), RIF_LINES);
    }
    append_packed(&file, "raw", "gzip", RIF, strlen(RIF));
    memset(buffer_extend(&file, 512), 0, 512);
    assert_lines(read_and_free(&file), RIF_LINES);

    append_packed(&file, "raw", "lz4", BINPACK, sizeof BINPACK - 1);
    append_packed(&file, "raw", "lz4", BINPACK, sizeof BINPACK - 1);
    assert_lines(read_and_free(&file), "h8i9j10a1b1 0-1\nh8i9j10a1b1 0-1\n");
    assert_contains(SOURCE("PK\x03\x04....").messages, "error: ");
    assert_contains(SOURCE("\x01\x02\x03\x00\x00\x00\x07").messages, "neither text in UTF-8");
}

Test(packing, a_bomb_is_refused)
{
    Buffer text = { 0 };
    buffer_append_text(&text, "(;B[hh])");
    memset(buffer_extend(&text, 1 << 20), ' ', 1 << 20);
    Buffer frame = { 0 };
    append_packed(&frame, "raw", "lz4", text.data, text.size);
    buffer_clear(&text);
    for (int i = 0; i < 100; i++)
        buffer_append(&text, frame.data, frame.size);
    buffer_free(&frame);
    assert_contains(read_and_free(&text).messages, "over 100 times its size");
}

Test(folders, stand_for_their_files)
{
    test_write("a.psq", PSQ_HEADER "8,8,0\n");
    test_write("b.txt", "Notes on these games\n");
    test_write("c.sgf", "(;B[aa])");
    SourceText source = source_text_of_path(test_path(""), (SourceOptions){ 0 });
    assert_lines(source, "h8 *\na15 *\n");
    cr_assert_eq(source.counts.skipped, 1);
    assert_contains(source_text_of_path(test_path(""), (SourceOptions){ .strict = true }).messages,
                    "error: ");
}

static Buffer written(SourceFormat format, const char *text, SourceLine line)
{
    MoveList moves;
    Buffer out = { 0 };
    Error err;
    line.moves = &moves;
    assert_ok(moves_parse(text, &moves, &err) && line_write(&out, format, &line, &err), err);
    return out;
}

Test(writing, every_format_reads_back)
{
    static const SourceFormat FORMATS[] = { SOURCE_SGF, SOURCE_PSQ, SOURCE_BINPACK };
    static const char *const LINES[] = { "", "h8i9j10a1 1-0\n", "h8i9j10a1 0-1\n", "h8i9j10a1 1/2-1/2\n" };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        for (Outcome outcome = OUTCOME_BLACK_WINS; outcome <= OUTCOME_DRAW; outcome++) {
            for (int opening = 0; opening <= 4; opening++) {
                SourceLine line = {
                    .outcome = outcome, .opening_plies = opening, .black = "1,2", .white = "a]\n3,4"
                };
                Buffer file = written(FORMATS[i], "h8i9j10a1", line);
                assert_lines(read_and_free(&file), LINES[outcome]);
            }
        }
    }
}

Test(writing, a_name_in_psq_is_never_read_as_a_move)
{
    Buffer file = written(SOURCE_PSQ, "h8", (SourceLine){ .black = "１，２", .white = "Ｐiskvorky 9x9" });
    SourceText source = read_and_free(&file);
    assert_lines(source, "h8 *\n");
    cr_assert_eq(source.counts.skipped, 0);
}

Test(writing, psq_is_one_file_if_its_name_ends_so_in_any_case)
{
    TENGEN_OK("games", test_write("list", "h8\n"), "--out", test_path("GAME.PSQ"));
    assert_contains(test_read(test_path("GAME.PSQ")), "8,8,0");
}

Test(writing, points_and_scores_are_the_other_programs)
{
    static const struct {
        SourceFormat format;
        const char *text;
    } CASES[] = { { SOURCE_OFFSETS, "0,0, 1,-1, 2,-2, -7,7\n" },
                  { SOURCE_POS, "h8i7j6a15\n" },
                  { SOURCE_SGF, ";B[jf];W[ao])" },
                  { SOURCE_PSQ, "\n10,6,0\r\n1,15,0\r\n" } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer file = written(CASES[i].format, "h8i9j10a1", (SourceLine){ 0 });
        assert_contains(buffer_text(&file), CASES[i].text);
        buffer_free(&file);
    }
    const int16_t scores[] = { 0, 0, 0, SCORE_SCALE, SCORE_NONE };
    Buffer file =
        written(SOURCE_BINPACK, "h8i9j10a1b1",
                (SourceLine){ .outcome = OUTCOME_WHITE_WINS, .opening_plies = 3, .scores = scores });
    cr_assert_eq(file.size, 22);
    cr_assert_arr_eq(
        file.data, "\x8F\x52\xC0\x00\x00\x80\x00\x00\xE7\x00\x06\x01\x25\x01\x83\x03\xC8\x00\x87\x0B\x00\x00",
        22);
    buffer_free(&file);
}
