/* What Yixin-Board sends, in its own spellings. It gives a point's row first. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/opening_rules/offers.h"
#include "tests/support/rules.h"

#define ZUISEI "7,7\n6,7\n9,7\n"
#define FORK "yxboard\n8,5,1\n0,14,2\n10,5,1\n0,12,2\n9,6,1\n0,10,2\n9,4,1\n0,8,2\ndone\nyxshowforbid\n"
#define AS_BOARD "yxshowinfo\nSTART 15\nINFO rule 2\nINFO max_node 3000\n"

static const char *replies(const char *input)
{
    return test_expect_status(test_run((const char *const[]){ test_program("pbrain-tengen"), NULL }, input),
                              0)
        .out;
}

static const char *after(const char *text, const char *start)
{
    assert_contains(text, start);
    return strstr(text, start) + strlen(start);
}

static const char *last_line(const char *text)
{
    const char *line = text + strlen(text) - 1;
    while (line > text && line[-1] != '\n')
        line--;
    return line;
}

/* Two numbers with one character between them. */
static Cell point_at(const char *text, char **end)
{
    long x = strtol(text, end, 10);
    long row = strtol(*end + 1, end, 10);
    cr_assert(*end > text + 2 && point_on_board((int)x, (int)row), "%s", text);
    return cell_at((int)x, BOARD_SIZE - 1 - (int)row);
}

Test(yixin_board, the_original_starts_with_two_sizes)
{
    assert_contains(replies("yxshowinfo\nSTART 15 15\nstart 15 15\nbegin\n"), "OK\nOK\n7,7\n");
    assert_contains(replies("start 15 20\nstart 15,\n"), "only\nERROR unsupported size");
}

Test(yixin_board, rule_2_is_renju_only_to_it)
{
    cr_assert_str_eq(last_line(replies(AS_BOARD FORK)), "FORBID 0905.\n");
    cr_assert_str_eq(last_line(replies("INFO rule 2\nyxshowinfo\nSTART 15\n" FORK)), "FORBID 0905.\n");
    cr_assert_str_eq(replies("START 15\nINFO rule 2\n" FORK "RESTART\nBEGIN\n"), "OK\nFORBID .\nOK\n7,7\n");
}

Test(yixin_board, a_comment_or_a_path_is_never_a_command)
{
    const char *out =
        replies(AS_BOARD
                "yxedittextdatabase \"a \\\" b\nEnd\n\nbegin\nyxstop\"\n7,7\ndone\nyxhashdump\nEnd\nabout\n");
    assert_contains(
        out, "Yixin's database\nMESSAGE Tengen does not support saving or loading the hash table\nname=");
}

Test(yixin_board, starting_again_keeps_the_hash_table)
{
    const char *search = "start 15\nyxboard\n7,7,2\n6,8,1\n9,5,2\ndone\nyxnbest 1\n";
    for (int board = 0; board < 2; board++) {
        const char *out =
            replies(test_format("%sINFO max_depth 6\n%s%s", board ? "yxshowinfo\n" : "", search, search));
        const char *first = after(out, " n ");
        cr_assert_eq(strtol(after(first, " n "), NULL, 10) < strtol(first, NULL, 10), board, "%s", out);
    }
}

Test(yixin_board, balancing_gives_moves_near_the_score_asked_for)
{
    const char *kagetsu = AS_BOARD "INFO max_node 60000\nyxboard\n7,7,1\n6,7,2\n6,8,1\n8,6,2\ndone\n";
    for (int score = -300; score <= 0; score += 300) {
        const char *out = replies(test_format("%syxbalanceone %d\n", kagetsu, score));
        char *end = NULL;
        point_at(last_line(out), &end);
        cr_assert(*end == '\n' && labs(strtol(after(out, " ev "), NULL, 10) - score) < 150, "%s", out);
    }
    char *end = NULL;
    Cell first = point_at(last_line(replies(test_format("%syxbalancetwo 0\n", kagetsu))), &end);
    cr_assert(point_at(end + 1, &end) != first && *end == '\n');
}

Test(yixin_board, swap2_takes_the_better_side)
{
    assert_contains(replies(AS_BOARD "yxswap2step1\n"), "MESSAGE SWAP2 MOVE1 7 7\nMESSAGE SWAP2 MOVE2 ");
    assert_contains(replies(AS_BOARD "yxboard\n7,7,2\n0,0,1\n7,8,2\ndone\nyxswap2step2\n"),
                    "SWAP2 SWAP1 YES\n");
    assert_contains(replies(AS_BOARD "yxboard\n0,0,2\n7,7,1\n14,0,2\n7,8,1\n0,14,2\ndone\nyxswap2step3\n"),
                    "SWAP2 SWAP2 NO\n");
}

static void check_soosyrv(const char *setup)
{
    char *end = NULL;
    assert_contains(replies(test_format("%syxsoosorvstep1\n", setup)),
                    "MESSAGE SOOSORV MOVE1 7 7\nMESSAGE SOOSORV MOVE2 ");
    assert_contains(replies(test_format("%syxsoosorvstep2\n" ZUISEI "done\n", setup)),
                    "MESSAGE SOOSORV SWAP1 ");
    point_at(after(replies(test_format("%syxsoosorvstep3\n" ZUISEI "done\n", setup)), "SOOSORV MOVE4 "),
             &end);
    long declared = strtol(end, NULL, 10);
    cr_assert(declared >= 1 && declared <= 8);
    assert_contains(replies(test_format("%syxsoosorvstep4 1\n" ZUISEI "0,0\ndone\n", setup)),
                    "SOOSORV SWAP2 NO\n");

    const char *offers =
        after(replies(test_format("%syxsoosorvstep5 5\n" ZUISEI "10,7\ndone\n", setup)), "MOVE5 REFRESH\n");
    const Cell stones[] = { cell_at(7, 7), cell_at(6, 7), cell_at(9, 7), cell_at(10, 7) };
    CellSet offered = { 0 };
    for (int i = 0; i < 5; i++, offers = end) {
        Cell offer = point_at(after(offers, "SOOSORV MOVE5 "), &end);
        cr_assert(!cell_set_has(&offered, offer) && !memchr(stones, offer, sizeof stones));
        offered = cell_set_union(offered, offer_twins(stones, offer));
    }
    cr_assert_str_eq(offers, "\nMESSAGE SOOSORV MOVE5 DONE\n");
    assert_contains(replies(test_format("%syxsoosorvstep6\n" ZUISEI "10,7\n8,8\n0,0\n8,9\ndone\n", setup)),
                    "SOOSORV MOVE5C 0 0\n");
}

Test(yixin_board, every_soosyrv_step_is_answered_by_search_or_book)
{
    check_soosyrv(AS_BOARD);
    check_soosyrv(AS_BOARD "INFO book data/tengen.book\n");
    cr_assert_null(strstr(replies(AS_BOARD "INFO book data/tengen.book\nyxsoosorvstep3\n" ZUISEI "done\n"),
                          "searching"));
}

Test(yixin_board, a_request_that_fails_still_frees_the_board)
{
    const char *const REQUESTS[] = { "INFO rule 1\nboard\n7,7,2\ndone",
                                     "yxbalancethree",
                                     "yxswap2step2",
                                     "yxswap2step4",
                                     ("yxsoosorvstep4 9\n" ZUISEI "0,0\ndone"),
                                     "yxsoosorvstep3\n7,7\n7,7\ndone" };
    for (size_t i = 0; i < sizeof REQUESTS / sizeof REQUESTS[0]; i++) {
        const char *out = replies(test_format(AS_BOARD "%s\n", REQUESTS[i]));
        cr_assert(strstr(out, "\nERROR ") && strcmp(last_line(out), "-1,-1\n") == 0, "%s", out);
    }
}
