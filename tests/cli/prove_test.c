#include <glib.h>

#include "base/file.h"
#include "book/file/file.h"
#include "book/prove/certificate.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "engine/rules/symmetry.h"
#include "tests/support/rules.h"

#define PROVE(folder, moves, ...)                                                                            \
    TENGEN_OK("prove", moves, "--out", test_path(folder), "--nodes", "4000", "--leaf-nodes", "3000",         \
              "--json", __VA_ARGS__)

static const char QUIET_WIN[] = "h8h9i9h7";
static const char FIXTURE[] = "tests/fixtures/proof-2.proof";
static Board board;

Test(prove, a_proof_is_the_same_however_it_is_run)
{
    test_skip_if_sanitized();
    assert_contains(PROVE("whole", QUIET_WIN, "--threads", "1").out, "\"verdict\": \"black\"");
    assert_contains(TENGEN_OK("proof", "check", test_path("whole/result.proof")).out,
                    "Black wins from h8h9i9h7 under none");

    assert_contains(PROVE("parts", QUIET_WIN, "--rounds", "1").out, "\"verdict\": \"unknown\"");
    cr_assert_not(path_exists(test_path("parts/result.proof")));
    PROVE("parts", QUIET_WIN, "--threads", "3");
    const Buffer *whole = test_read_bytes(test_path("whole/result.proof"));
    const Buffer *parts = test_read_bytes(test_path("parts/result.proof"));
    cr_assert(whole->size == parts->size && memcmp(whole->data, parts->data, whole->size) == 0);
}

Test(prove, white_can_win_too_and_an_even_position_lists_its_open_lines)
{
    assert_contains(PROVE("white", "a1h8o1i9a15h9", "--threads", "2").out, "\"verdict\": \"white\"");
    const char *open = PROVE("even", "h8h9h6i10i6", "--rounds", "6").out;
    assert_contains(open, "\"verdict\": \"unknown\"");
    assert_contains(open, "\"open\": [{\"moves\": \"h8h9h6i10i6");
    assert_contains(open, "\"work\": ");
    assert_contains(
        test_expect_status(TENGEN("prove", "D4", "--rule", "yamaguchi", "--out", test_path("y")), 1).err,
        "any number");
}

Test(prove, what_is_proved_is_reused_in_any_orientation)
{
    const char *out = PROVE("again", "h8g8g9e11", "--rule", "rif", "--reuse", FIXTURE, "--rounds", "4").out;
    assert_contains(out, "\"verdict\": \"black\"");
    out = PROVE("folder", "h8h9i9k11", "--reuse", test_path("again"), "--rounds", "4").out;
    assert_contains(out, "\"verdict\": \"black\"");
}

static Cell random_defence(Random *random)
{
    for (;;) {
        Cell near[CELL_SLOTS];
        CellSet blocks = board_four_cells(&board, BLACK);
        blocks = cell_set_union(blocks, board_threat_cells(&board, BLACK, THREAT_FIVE));
        int count = cell_set_list(
            cell_set_any(blocks) && random_int(random, 5) ? blocks : board_near_cells(&board), near);
        Cell cell = random_int(random, 12) ? near[random_int(random, count)] : (Cell)CELL_PASS;
        if (board_legality(&board, cell) == MOVE_LEGAL)
            return cell;
    }
}

static void defend_in_vain(const char *proof, const char *start, int symmetry, Random *random)
{
    MoveList moves = test_moves(start);
    board_init(&board, GAME_RENJU);
    for (int i = 0; i < moves.count; i++)
        board_play(&board, symmetry_apply(symmetry, moves.cells[i]));
    while (board_outcome(&board) == OUTCOME_UNFINISHED) {
        if (board_turn(&board) == WHITE) {
            board_play(&board, random_defence(random));
            continue;
        }
        MoveList answer = test_moves(
            TENGEN_OK("proof", "answer", proof, moves_text(board.moves.cells, board.moves.count).text).out);
        cr_assert_eq(answer.count, proof == FIXTURE && board.moves.count == 4 ? 2 : 1);
        cr_assert(replay_move(&board, answer.cells[random_int(random, answer.count)], NULL));
    }
    cr_assert_eq(board_outcome(&board), OUTCOME_BLACK_WINS, "%s",
                 moves_text(board.moves.cells, board.moves.count).text);
}

Test(prove, a_proof_answers_every_defence_down_to_the_five)
{
    test_skip_if_sanitized();
    Random random = random_seeded(4);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry += 2)
        defend_in_vain(FIXTURE, "h8h9i9k11", symmetry + symmetry / 4, &random);
    TENGEN_OK("solve", "--vct", "h8h9i9g7i8g8i7i6j8k8", "--proofs", test_path("old"));
    defend_in_vain(test_path("old/1.json"), "h8h9i9g7i8g8i7i6j8k8", 5, &random);
    assert_contains(test_expect_status(TENGEN("proof", "answer", FIXTURE, "h8i9j10g7"), 1).err, "no part of");
    assert_contains(test_expect_status(TENGEN("proof", "answer", FIXTURE, "h8h9i9"), 1).err,
                    "White is to move");
}

Test(prove, the_engine_plays_from_a_proof)
{
    const char *const argv[] = { test_program("pbrain-tengen"), "--proof", FIXTURE, NULL };
    const char *out =
        test_run(argv, "START 15\nINFO max_node 100\nBOARD\n7,7,1\n7,6,2\n8,6,1\n10,4,2\nDONE\nTURN "
                       "0,0\nRESTART\nTURN 7,7\n")
            .out;
    g_auto(GStrv) parts = g_strsplit(out, "MESSAGE proof move", 0);
    cr_assert_eq(g_strv_length(parts), 3, "%s", out);
}

Test(prove, an_export_holds_the_proofs_lines_within_its_size)
{
    TENGEN_OK("proof", "export", FIXTURE, "--out", test_path("a.lib"));
    TENGEN_OK("proof", "export", FIXTURE, "--out", test_path("a.sgf"));
    const char *lines = TENGEN_OK("games", test_path("a.lib"), "--strict").out;
    cr_assert_str_eq(TENGEN_OK("games", test_path("a.sgf"), "--strict").out, lines);
    assert_contains(
        TENGEN_OK("proof", "export", FIXTURE, "--out", test_path("b.sgf"), "--max-nodes", "7").err,
        "wrote 7 nodes");
    const char *fewer = TENGEN_OK("games", test_path("b.sgf")).out;
    cr_assert(strncmp(fewer, "h8h9i9k11", 9) == 0 && strlen(fewer) < strlen(lines));
}

Test(prove, a_book_takes_in_a_proof_only_after_its_check)
{
    TENGEN_OK("book", "build", FIXTURE, "--out", test_path("proof.book"));
    TENGEN_OK("book", "merge", "tests/fixtures/study-1.book", test_path("proof.book"), "--out",
              test_path("both.book"));
    TENGEN_OK("book", "verify", test_path("both.book"));
    assert_contains(TENGEN_OK("book", "query", test_path("both.book"), "h8h9i9k11", "--json").out,
                    "\"value\": 1");
    TENGEN_OK("report", test_path("both.book"), "--out", test_path("report"));
    assert_contains(buffer_text(test_read_bytes(test_path("report/report.html"))),
                    "h8 h9 i9 k11</a><td>rif</td><td>Black");

    Certificate wrong;
    cr_assert(certificate_load(FIXTURE, &wrong, NULL));
    wrong.claims.items[0].cells[3] = test_moves("g7").cells[0];
    cr_assert(certificate_save(&wrong, test_path("wrong.proof"), NULL));
    certificate_free(&wrong);
    assert_contains(
        test_expect_status(
            TENGEN("book", "build", test_path("wrong.proof"), "--out", test_path("wrong.book")), 1)
            .err,
        "wrong.proof: the proof fails its check");
}

Test(prove, a_book_keeps_a_proof_past_its_depth)
{
    TENGEN_OK("book", "build", FIXTURE, "--depth", "6", "--out", test_path("proof.book"));
    Book *book = book_load(test_path("proof.book"), NULL);
    Certificate certificate;
    cr_assert(book && certificate_load(FIXTURE, &certificate, NULL));
    int longest = 0;
    for (uint32_t lemma = 1; lemma < certificate.lemmas.count; lemma++) {
        MoveList line = certificate_position(&certificate, lemma);
        BookCursor at = book_find(book, line.cells, line.count);
        cr_assert_eq(book_position(book, &at).proof, OUTCOME_BLACK_WINS);
        longest = MAX(longest, line.count);
    }
    cr_assert_gt(longest, 6);
    certificate_free(&certificate);
    book_destroy(book);
}

static int openings_marked_proved(const char *rule)
{
    TENGEN_OK("report", test_path("s"), "--rule", rule, "--openings", "D4,D11,I13", "--out", test_path(rule));
    const char *page = buffer_text(test_read_bytes(test_path(test_format("%s/report.html", rule))));
    const char *at = strstr(page, "<td class=thumbnail>"), *end = strstr(at, "</table>");
    int count = 0;
    while ((at = strstr(at + 1, "class=proved")) && at < end)
        count++;
    return count;
}

Test(prove, the_ranking_marks_what_is_proved_under_its_rule)
{
    TENGEN_OK("run", "--out", test_path("s"), "--proofs", "--openings", "D4,D11,I13", "--nodes", "100",
              "--rounds", "4");
    cr_expect_eq(openings_marked_proved("free"), 3);
    cr_expect_eq(openings_marked_proved("rif"), 2); /* not D11 */
    cr_expect_eq(openings_marked_proved("tarannikov"), 0);
    const char *info = TENGEN_OK("book", "info", test_path("s/tengen.book")).out;
    assert_contains(info, "\nProofs  ");
    cr_expect_null(strstr(info, "lines with no result"));
}
