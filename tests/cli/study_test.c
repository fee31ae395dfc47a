/* The study's commands, end to end and very small. */
#include <math.h>

#include "base/file.h"
#include "book/file/file.h"
#include "book/model/estimate.h"
#include "book/study/tables.h"
#include "selfplay/campaign/campaign.h"
#include "tests/support/books.h"
#include "tests/support/runs.h"

#define SMALL "--nodes", "100", "--threads", "1"

/* The charts are slow to draw, and have tests of their own. */
static void hide_gnuplot(void)
{
    setenv("PATH", test_path(""), 1);
}

TestSuite(study_commands, .init = hide_gnuplot);

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* Of the first row that starts with `row`. No field of ours is quoted. */
static const char *field(const char *csv, const char *row, int column)
{
    const char *at = strstr(csv, test_format("\n%s,", row));
    cr_assert(at, "no row for %s", row);
    for (at++; column; column--)
        at = strchr(at, ',') + 1;
    return test_format("%.*s", (int)strcspn(at, ",\n"), at);
}

static const char *read_in(const char *folder, const char *name)
{
    return test_read(test_path(test_format("%s/%s", folder, name)));
}

static bool same_book(const char *first, const char *second)
{
    const Buffer *a = test_read_bytes(test_path(test_format("%s/tengen.book", first)));
    const Buffer *b = test_read_bytes(test_path(test_format("%s/tengen.book", second)));
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

Test(study_commands, run_fills_every_row_and_report_gives_the_same_tables)
{
    test_skip_if_sanitized();
    TestRun run = TENGEN_OK("run", "--out", test_path("a"), SMALL, "--games", "104");
    assert_contains(run.out, "Kagetsu");
    assert_contains(run.out, test_path("a/report.html"));
    const char *openings = read_in("a", "openings.csv");
    assert_contains(openings, "opening,games,black_score,value,low,high,opener_value,n,");
    cr_assert_eq(count_lines(openings), 27);
    for (int i = 0; i < 26; i++) {
        const char *code = test_format("%c%d", "DI"[i / 13], i % 13 + 1);
        double value = strtod(field(openings, code, 3), NULL);
        cr_assert_geq(strtol(field(openings, code, 1), NULL, 10), 1);
        cr_assert(strtod(field(openings, code, 4), NULL) <= value &&
                  value <= strtod(field(openings, code, 5), NULL));
        cr_assert_float_eq(strtod(field(openings, code, 6), NULL), value < 0.5 ? value : 1 - value, 0.00011);
        cr_assert_str_eq(field(openings, code, 7), "2");
        cr_assert_str_eq(field(read_in("a", "fifths.csv"), code, 2), "1");
    }
    cr_assert_eq(count_lines(TENGEN_OK("games", test_path("a")).out), 104);

    TENGEN_OK("report", test_path("a/tengen.book"), "--out", test_path("b"));
    cr_assert_str_eq(read_in("b", "openings.csv"), openings);
    cr_assert_str_eq(read_in("b", "fifths.csv"), read_in("a", "fifths.csv"));

    TENGEN_OK("report", test_path("a/tengen.book"), "--out", test_path("b"), "--rule", "yamaguchi-52");
    cr_assert_eq(count_lines(read_in("b", "openings.csv")), 53);
    cr_assert_str_eq(field(read_in("b", "openings.csv"), "h8h9k8", 3), "");
    assert_contains(field(read_in("b", "openings.csv"), "h8h9k8", 13), "too thin");
    TENGEN_OK("report", test_path("a/tengen.book"), "--out", test_path("b"), "--rule", "swap");
    cr_assert_eq(count_lines(read_in("b", "openings.csv")), 25);
}

Test(study_commands, threads_and_resuming_change_nothing_but_the_seed_does)
{
    test_skip_if_sanitized();
#define STUDY(folder) "run", "--out", test_path(folder), "--openings", "D11,I7", "--nodes", "100"
    TENGEN_OK(STUDY("a"), "--rounds", "9", "--threads", "1");
    TENGEN_OK(STUDY("b"), "--rounds", "4", "--threads", "3");
    TENGEN_OK(STUDY("b"), "--rounds", "8", "--threads", "2"); /* by now rounds overlap */
    cr_assert_not(same_book("a", "b"));
    TENGEN_OK(STUDY("b"), "--rounds", "9", "--threads", "2");
    cr_assert(same_book("a", "b"));
    cr_assert_eq(remove(test_path("b/run.db")), 0);
    TENGEN_OK(STUDY("b"), "--rounds", "9", "--threads", "1");
    cr_assert(same_book("a", "b"));

    TENGEN_OK(STUDY("c"), "--rounds", "9", "--threads", "1", "--seed", "2");
    cr_assert_str_neq(TENGEN_OK("games", test_path("a")).out, TENGEN_OK("games", test_path("c")).out);
    assert_contains(test_expect_status(TENGEN(STUDY("a"), "--rule", "free"), 1).err, "rule");
}

Test(study_commands, a_young_study_fills_wide_rounds_and_leaves_fifth_moves_to_its_searches)
{
#define WIDE "run", "--out", test_path("a"), "--nodes", "10", "--threads", "1", "--round-nodes", "500000"
    TENGEN_OK(WIDE, "--rounds", "1");
    Book *book = book_load(test_path("a/tengen.book"), NULL);
    int ranked_fourth_moves = 0;
    for (BookNode node = 0; node < book_size(book); node++) {
        BookPosition position = book_node_position(book, node);
        ranked_fourth_moves += position.ply == 4 && position.expanded;
        cr_assert(position.ply <= 5 || !position_is_searched(&position));
    }
    cr_assert_geq(ranked_fourth_moves, 400);
    book_destroy(book);

    TENGEN_OK(WIDE, "--rounds", "2", "--step");
    OpenRound round;
    cr_assert(campaign_open_round(test_path("a"), &round, 0, NULL, NULL));
    cr_assert_geq(round.jobs, 2000);
}

Test(study_commands, the_commands_in_the_report_repeat_a_study_whose_goals_changed)
{
    TENGEN_OK(STUDY("a"), "--rounds", "7");
    TENGEN_OK(STUDY("a"), "--rounds", "8", "--step"); /* leaves a round for the next command to finish */
    TENGEN_OK(STUDY("a"), "--min-games", "12", "--repertoire", "3");

    Book *book = book_load(test_path("a/tengen.book"), NULL);
    OpeningRule rule;
    StudyTables tables = { 0 };
    cr_assert(opening_rule_parse("rif", GAME_RENJU, &rule, NULL));
    cr_assert(study_tables_build(&tables, book, &rule, &(LineArray){ 0 }, NULL));
    Buffer commands = { 0 };
    account_commands(&tables.account, &commands);
    assert_contains(buffer_text(&commands), "--rounds 8 &&");
    const char *script =
        test_format("PATH=%s; cd %s && %s", test_program(""), test_path(""), buffer_text(&commands));
    buffer_free(&commands);
    test_expect_status(test_run((const char *const[]){ "/bin/sh", "-c", script, NULL }, NULL), 0);
    cr_assert(same_book("a", "DIR"));
    study_tables_free(&tables);
    book_destroy(book);
}

Test(study_commands, the_study_explores_what_its_rule_needs)
{
    const char *rules[] = { "free", "yamaguchi", "tarannikov", "taraguchi-10", "soosyrv-8", "sakata" };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        TENGEN_OK("run", "--out", test_path(rules[i]), "--openings", "D11", "--rule", rules[i], SMALL,
                  "--min-games", "3");
        const char *openings = read_in(rules[i], "openings.csv");
        cr_assert_str_neq(field(openings, "D11", 3), "", "%s", openings);
        cr_assert_geq(strtol(field(openings, "D11", 8), NULL, 10), 3, "%s", openings);
    }
    assert_contains(read_in("taraguchi-10", "fifths.csv"), ",10,");

    TENGEN_OK("run", "--out", test_path("free-style"), "--game", "freestyle", "--openings", "a1o15c3", SMALL,
              "--games", "2");
    cr_assert_str_eq(field(read_in("free-style", "openings.csv"), "a1o15c3", 12), "freestyle-swap");
    cr_assert_str_neq(field(read_in("free-style", "openings.csv"), "a1o15c3", 6), "");
}

Test(study_commands, a_wide_study_ranks_eleven_fifth_moves_after_every_fourth)
{
    TENGEN_OK("run", "--out", test_path("a"), "--openings", "D11", "--wide", SMALL, "--min-games", "1");
    Book *book = book_load(test_path("a/tengen.book"), NULL);
    MoveList line = books_moves("h8h9h6");
    BookCursor opening = book_find(book, line.cells, line.count);
    for (int point = 0; point < 49; point++) {
        Cell cell = cell_at(4 + point % 7, 4 + point / 7);
        BookCursor fourth = book_step(book, &opening, cell);
        BookMove moves[BOOK_MAX_MOVES];
        cr_assert(memchr(line.cells, cell, 3) || book_moves(book, &fourth, BOOK_MOVES_DISTINCT, moves) >= 11);
    }
    book_destroy(book);
    assert_contains(read_in("a", "rules.csv"), "D11,taraguchi-10,0.");
    assert_contains(read_in("a", "rules.csv"), "D11,soosyrv-8,0.");
    assert_contains(read_in("a", "rules.csv"), "D11,yamaguchi,0.");
}

/* Follows the book's moves for `side`, and the reply of most games for the other. */
static int book_moves_on_likeliest_line(Book *book, const char *start, Colour side, uint64_t least_nodes)
{
    static BookAnswer answer;
    MoveList line = books_moves(start);
    int count = 0;
    for (BookCursor at = book_find(book, line.cells, line.count);;) {
        book_answer(book, &at, &answer);
        Cell move = CELL_NONE;
        if ((Colour)(at.ply % 2) == side) {
            move = book_answer_best_move(&answer);
            BookCursor next = book_step(book, &at, move == CELL_NONE ? (Cell)CELL_PASS : move);
            if (answer.position.search.nodes < least_nodes &&
                book_position(book, &next).search.nodes < least_nodes)
                return count;
            count++;
        } else {
            uint64_t most = 0;
            for (const BookAnswerMove *reply = answer.moves; reply < answer.moves + answer.move_count;
                 reply++) {
                uint64_t games = tally_games(reply->position.played) - tally_games(reply->position.started);
                move = games > most ? reply->cell : move;
                most = games > most ? games : most;
            }
        }
        if (move == CELL_NONE)
            return count;
        at = book_step(book, &at, move);
    }
}

Test(study_commands, a_repertoire_answers_the_likely_replies_for_both_colours)
{
    test_skip_if_sanitized();
    TENGEN_OK("run", "--out", test_path("a"), "--openings", "D11", SMALL, "--expand-nodes", "600",
              "--repertoire", "30", "--rule", "free");
    Book *book = book_load(test_path("a/tengen.book"), NULL);
    cr_assert_geq(book_moves_on_likeliest_line(book, "h8h9h6", BLACK, 600), 2);
    cr_assert_geq(book_moves_on_likeliest_line(book, "h8h9h6", WHITE, 600), 2);
    book_destroy(book);
}

Test(study_commands, a_repertoire_can_be_searched_harder_later)
{
    test_skip_if_sanitized();
    TENGEN_OK("run", "--out", test_path("a"), "--openings", "D11", SMALL, "--expand-nodes", "600",
              "--repertoire", "10", "--rule", "free");
    TENGEN_OK("run", "--out", test_path("a"), "--openings", "D11", SMALL, "--expand-nodes", "600",
              "--repertoire", "10", "--rule", "free", "--repertoire-nodes", "9000");
    Book *book = book_load(test_path("a/tengen.book"), NULL);
    cr_assert_geq(book_moves_on_likeliest_line(book, "h8h9h6", WHITE, 9000), 1);
    book_destroy(book);
}

Test(study_commands, a_wide_repertoire_also_prepares_for_play_with_no_rule)
{
    test_skip_if_sanitized();
    TENGEN_OK("run", "--out", test_path("a"), "--openings", "D11", "--nodes", "5", "--repertoire", "2",
              "--rule", "rif", "--wide");
    Book *book = book_load(test_path("a/tengen.book"), NULL);
    MoveList line = books_moves("h8h9h6");
    BookCursor at = book_find(book, line.cells, line.count);
    cr_assert_geq(tally_games(book_position(book, &at).started), 3);
    book_destroy(book);
}

Test(study_commands, a_repertoire_prepares_for_each_offer_of_its_rule)
{
    test_skip_if_sanitized();
    TENGEN_OK("run", "--out", test_path("a"), "--openings", "h8h9h6i10", SMALL, "--expand-nodes", "600",
              "--repertoire", "8", "--rule", "rif");
    json_t *advice =
        json_loads(TENGEN_OK("advise", "h8h9h6i10", "--book", test_path("a"), "--json").out, 0, NULL);
    Book *book = book_load(test_path("a/tengen.book"), NULL);
    for (size_t i = 0; i < 2; i++) {
        const char *offer =
            json_string_value(json_object_get(json_array_get(json_object_get(advice, "choices"), i), "move"));
        MoveList line = books_moves(test_format("h8h9h6i10%s", offer));
        BookCursor at = book_find(book, line.cells, line.count);
        cr_assert_geq(tally_games(book_position(book, &at).started), 3, "%s", offer);
    }
    book_destroy(book);
    json_decref(advice);
}

Test(study_commands, grow_adds_to_a_book_from_any_line_and_proves_what_it_can)
{
    Book *book = books_create();
    books_add_game(book, "h8h9i9g7", OUTCOME_DRAW);
    const char *path = books_save(book, "small.book");
    book_destroy(book);
    const char *three = "h8a1i8a3j8a5";
    TENGEN_OK("book", "grow", path, three, "--out", path, SMALL, "--rounds", "5");
    TENGEN_OK("book", "grow", path, "h8h9h6h5", "--out", path, SMALL, "--games", "5");
    book = book_load(path, NULL);
    cr_assert_eq(books_position(book, three).proof, OUTCOME_BLACK_WINS);
    cr_assert_eq(books_position(book, "h8h9i9g7").selfplay.draws, 1);
    BookPosition grown = books_position(book, "h8h9h6h5");
    cr_assert(tally_games(grown.selfplay) == 5 && position_has_outside(&grown));
    book_destroy(book);
    TENGEN_OK("book", "grow", path, "h8a1i8a3j8a5k8a7", "--out", path, SMALL, "--rounds", "5");

    TestRun other = TENGEN("book", "grow", path, "D4", "--out", path, "--weights", "zero", "--rounds", "1");
    assert_contains(test_expect_status(other, 1).err, "--mix-weights");
}

Test(study_commands, a_thorough_study_searches_every_open_fifth_move)
{
    test_skip_if_sanitized();
    TENGEN_OK("run", "--out", test_path("a"), "--openings", "D11", "--nodes", "5", "--thorough", "200");
    Book *book = book_load(test_path("a/tengen.book"), NULL);
    MoveList line = books_moves("h8h9h6i10a1");
    int open = 0;
    CELL_SET_FOR_EACH (cell, cell_set_whole_board()) {
        if (!cell_in_square(cell, 9) || memchr(line.cells, cell, FIFTH_PLY))
            continue;
        line.cells[FIFTH_PLY] = cell;
        BookCursor at = book_find(book, line.cells, line.count);
        BookPosition fifth = book_position(book, &at);
        cr_assert(position_is_examined(&fifth));
        double lead = fabs(fifth.estimate.value - 0.5);
        open += lead < 0.4;
        cr_assert(lead >= 0.4 || (fifth.search.nodes >= 200 && fifth.proof_nodes > 0));
        MoveList best = line;
        book_follow_best(book, &best);
        cr_assert(lead >= 0.1 || best.count >= 8);
    }
    cr_assert_gt(open, 0);
    book_destroy(book);
}

Test(study_commands, a_study_builds_on_the_shipped_proofs_and_keeps_them)
{
    const char *out = test_path("a");
    TENGEN_OK("run", "--out", out, "--openings", "D4", "--rule", "free", SMALL, "--proofs", "--min-games",
              "12", "--min-games-nodes", "7");
    cr_assert_str_eq(field(read_in("a", "openings.csv"), "D4", 4), "1.0000");
    cr_assert_geq(strtol(field(read_in("a", "openings.csv"), "D4", 8), NULL, 10), 12);
    TENGEN_OK("run", "--out", out, "--openings", "D4", "--rule", "free", SMALL, "--min-games", "14");
    cr_assert_str_eq(field(read_in("a", "openings.csv"), "D4", 4), "1.0000");
}

Test(study_commands, a_late_swap_shows_what_each_opening_leaves_to_choose)
{
    Book *book = books_create();
    books_add_search(book, "h8h9h6", 9000000, "i10=0 g7=-900 a1=-2000");
    const char *poor = "e5=-700 e6=-701 e7=-702 e8=-703 e9=-704 e10=-705 e11=-706 f5=-707 f6=-708";
    books_add_search(book, "h8h9h6i10", 90000000, test_format("i9=900 i6=20 g9=-30 %s", poor));
    books_add_search(book, "h8h9h6g7", 90000000,
                     "e5=909 e6=908 e7=907 e8=906 e9=905 e10=904 e11=903 f5=902 f6=901 f7=900 f8=-900");
    TestRun run =
        TENGEN_OK("report", books_save(book, "a.book"), "--out", test_path("a"), "--rule", "taraguchi-10");
    book_destroy(book);
    assert_contains(run.out, "D11    1 of 2       2                              1  i7\n");
    assert_contains(read_in("a", "fourths.csv"), ",1,1,2,3,i9,");
    assert_contains(read_in("a", "report.html"), "<td>1 of 2<td>2<td class=moves><a href=\"#moves=h8h9h6");
}

Test(study_commands, advice_comes_from_the_book_or_says_that_it_searched)
{
    Book *book = books_create();
    books_add_search(book, "h8h9j10g7", 3000000, "g8=300 g9=100 g10=-50");
    const char *path = books_save(book, "small.book");
    book_destroy(book);
    TestRun run = TENGEN_OK("advise", "h8h9j10g7", "--book", path);
    assert_contains(run.out, "Advice to Black: offer g8 g9");
    assert_contains(run.out, "From the book");
    run = TENGEN_OK("advise", "D3 g7", "--book", path, "--offers", "g8,g9", "--json");
    assert_contains(run.out, "\"advice\": \"keep g9\"");
    assert_contains(run.out, "\"source\": \"book\"");
    run = TENGEN_OK("advise", "D3 g7", "--book", path, "--offers", "i9,a1", "--rounds", "1");
    assert_contains(run.out, "Advice to White: keep ");
    assert_contains(run.out, "Beyond the book");
    assert_contains(test_expect_status(TENGEN("advise", "D3 g7", "--rule", "yamaguchi"), 1).err, "--n");
}

Test(study_commands, advice_searches_on_where_the_book_is_shallow)
{
    Book *book = books_create();
    books_add_search(book, "h8h9j8h11j5", 200, "i10=20 a1=900");
    const char *path = books_save(book, "shallow.book");
    book_destroy(book);
    const char *question[] = { "h8h9j8h11 j5", "taraguchi-10" };
    TestRun run = TENGEN_OK("advise", question[0], "--rule", question[1], "--book", path, "--always-book");
    assert_contains(run.out, "Advice to White: stay");
    assert_contains(run.out, "From the book");
    run = TENGEN_OK("advise", question[0], "--rule", question[1], "--book", path, "--rounds", "2");
    assert_contains(run.out, "shallower than there is time for");
}

Test(study_commands, the_first_version_of_a_study_book_still_gives_its_account)
{
    TENGEN_OK("report", "tests/fixtures/study-1.book", "--out", test_path("a"));
    assert_contains(read_in("a", "report.html"), "--search-nodes 200");
    cr_assert_str_eq(field(read_in("a", "openings.csv"), "D11", 1), "4");
    cr_assert_str_eq(field(read_in("a", "openings.csv"), "D11", 7), "2");
}

Test(study_commands, wrong_input_is_refused_before_any_work)
{
    assert_contains(test_expect_status(TENGEN("run", "--out", test_path("a"), "--rule", "riff"), 2).err,
                    "rif?");
    TestRun run = TENGEN("run", "--out", test_path("a"), "--rule", "swap", "--openings", "D13");
    assert_contains(test_expect_status(run, 1).err, "D13 and I13");
    cr_assert_not(path_exists(test_path("a")));
}

Test(study_commands, check_and_rules_explain_a_rule)
{
    assert_contains(TENGEN_OK("check", "D11 swap h5 offer g8 i9").out, "holds White. Next: White keeps one");
    assert_contains(test_expect_status(TENGEN("check", "D11 h5 offer g8 i6"), 1).err, "symmetrical");
    assert_contains(TENGEN_OK("rules").out, "soosyrv-8");
    assert_contains(TENGEN_OK("rules", "taraguchi-10").out, "13. Black offers 10 fifth moves");
}

/* The last round's plan was made ahead, so the stored state cannot make it again. */
Test(study_commands, damage_to_the_last_plan_is_mended)
{
    test_skip_if_sanitized();
#define SHORT_STUDY(folder)                                                                                  \
    TENGEN_OK("run", "--openings", "D4,I7", "--games", "30", "--nodes", "50", "--threads", "1", "--out",     \
              folder)
    SHORT_STUDY(test_path("whole"));
    for (size_t from_end = 400; from_end <= 1200; from_end += 200) {
        const char *folder = test_path(test_format("damaged-%zu", from_end));
        SHORT_STUDY(folder);
        const char *file = test_game_file(test_format("%s/games", folder));
        test_flip_byte(file, test_read_bytes(file)->size - from_end);
        SHORT_STUDY(folder);
        test_assert_same_run(folder, test_path("whole"));
    }
#undef SHORT_STUDY
}
