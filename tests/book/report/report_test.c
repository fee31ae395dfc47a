#include "base/file.h"
#include "base/gnuplot.h"
#include "book/report/report.h"
#include "tests/support/books.h"

static void keep_note(void *context, const char *line)
{
    *(const char **)context = test_format("%s", line);
}

/* Returns the report, and sets `*note` to the last thing said. */
static const char *written(const StudyTables *tables, Book *book, const char **note)
{
    Error err;
    *note = "";
    books_position(book, "");
    assert_ok(report_write(tables, book, test_path("report.html"),
                           &(Progress){ .note = keep_note, .context = note }, &err),
              err);
    book_destroy(book);
    return test_read(test_path("report.html"));
}

static ReportedValue known(double value, double low, double high)
{
    return (ReportedValue){ .known = true, .value = value, .low = low, .high = high };
}

/* D1 is too thin, D2 favours White and D4 Black. */
static const char *sample_report(const char **note)
{
    FifthRow fifths[] = {
        { books_cell("j10"), 1, .offered = true, .proved = OUTCOME_BLACK_WINS },
        { books_cell("g7"), 2, .offered = true, .kept = true, .value = known(0.999, 0.6, 0.9999) },
    };
    FourthRow fourth = { books_cell("g9"), 2, .value = known(0.8, 0.7, 0.9), .fifths = fifths,
                         .fifth_count = 2 };
    OpeningRow rows[] = {
        { "D1", &OPENINGS[0], books_moves("h8h9h10"), .note = "too <thin>" },
        { "D2", &OPENINGS[1], books_moves("h8h9i10"), .value = known(0.3, 0.2, 0.4),
          .games = { 1200, 1100, 0.55 } },
        { "D4", &OPENINGS[3], books_moves("h8h9i9"), .value = known(0.8, 0.7, 0.9), .fourths = &fourth,
          .fourth_count = 1 },
    };
    StudyTables tables = {
        .rule = opening_rule_at(0),
        .openings = rows,
        .ranked = (const OpeningRow *[]){ &rows[2], &rows[1], &rows[0] },
        .opening_count = 3,
        .rules = { opening_rule_at(0) },
        .rule_count = 1,
    };
    cr_assert(account_read(&tables.account,
                           "{\"version\":1,\"rule\":\"rif\",\"settings\":{\"openings\":\"<b>.txt\"},"
                           "\"commands\":[[\"tengen run --out '<{{title}}>'\",1]],\"rounds\":[[[1],0,0,0]]}",
                           NULL));
    Book *book = books_create();
    books_add_game(book, "h8h9i9g9j10", OUTCOME_BLACK_WINS);
    const char *html = written(&tables, book, note);
    account_free(&tables.account);
    return html;
}

Test(report, ranks_the_openings_and_invents_no_value)
{
    const char *note, *html = sample_report(&note);
    assert_contains(html, "1 clearly favours Black</b>");
    assert_contains(html, "0 cannot yet be told from even. The book is too thin to value the other 1.");
    const char *ranking = strstr(html, "<table class=\"ranking\">");
    cr_assert(strstr(ranking, "<b>D4") < strstr(ranking, "<b>D2") &&
              strstr(ranking, "<b>D2") < strstr(ranking, "<b>D1"));
    assert_contains(ranking, "<td class=value>30.0%<td>20–40<td>–<td>55.0%<td>1,200");
    assert_contains(ranking, "<em>too &#60;thin&#62;</em><td class=wide><td>–<td>–<td>–<td>–<td>0<td>–<td>–");
    assert_contains(html, ">j10</a><td class=value>100.0%<td class=proved>proved");
    assert_contains(html, ">g7</a><td class=value>99.9%<td>60–99<");
    assert_contains(html, "<span>--out &#39;&#60;{{title}}&#62;&#39;</span> <span>--rounds 1</span></pre>");
    assert_contains(html, "&#60;b&#62;.txt");
    if (gnuplot_is_installed())
        cr_assert(*note == '\0' && strstr(html, "<img class=chart"), "%s", note);
}

Test(report, leaves_its_charts_as_opaque_files_and_no_stale_ones)
{
    if (!gnuplot_is_installed())
        cr_skip_test("gnuplot is not installed");
    const char *note;
    sample_report(&note);
    const char *svg = test_read(test_path("plots/openings.svg"));
    assert_contains(svg, "D4 Kagetsu");
    assert_contains(svg, "under the Free rule");
    assert_contains(svg, "fill=\"#fbf8f1\"");
    cr_assert(path_exists(test_path("plots/by-offers.svg")) && path_exists(test_path("plots/by-rule.svg")) &&
              path_exists(test_path("plots/convergence.svg")));

    written(&(StudyTables){ .rule = opening_rule_at(0) }, books_create(), &note);
    cr_assert(!path_exists(test_path("plots/openings.svg")) &&
              !path_exists(test_path("plots/convergence.svg")));
}

Test(report, the_board_of_a_large_book_keeps_rare_fourth_moves_and_stays_small)
{
    Book *book = books_create();
    books_add_random_games(book, 3, 7000, 16);
    cr_assert_gt(book_size(book), 50000);
    MoveList rare = books_moves("h8h9i9a1b2");
    books_add_import(book, "h8h9i9a1b2", OUTCOME_UNFINISHED);
    cr_assert(book_fold_comment(book, rare.cells, rare.count, "a rare fifth move", NULL));
    FourthRow fourths[20];
    for (int i = 0; i < 20; i++)
        fourths[i] = (FourthRow){ .move = books_cell(i < 19 ? "g9" : "a1") };
    OpeningRow row = { "D4", &OPENINGS[3], books_moves("h8h9i9"), .fourths = fourths, .fourth_count = 20 };

    setenv("PATH", test_path(""), 1); /* no charts */
    const char *note;
    const char *html = written(&(StudyTables){ .rule = opening_rule_at(0),
                                               .openings = &row,
                                               .ranked = (const OpeningRow *[]){ &row },
                                               .opening_count = 1 },
                               book, &note);
    cr_assert(strstr(html, "a rare fifth move"));
    cr_assert_lt(strlen(html), 3000000);
}

Test(report, has_its_tables_without_gnuplot)
{
    setenv("PATH", test_path(""), 1);
    const char *note, *html = sample_report(&note);
    assert_contains(note, "gnuplot is not installed");
    assert_contains(html, "No chart: gnuplot is not installed.");
    assert_contains(html, "<details class=numbers open>");
    assert_contains(html, "<td class=value>80.0%<td>70–90");
    cr_assert_null(strstr(html, "<img"));
}

Test(report, of_an_empty_book_says_what_is_missing)
{
    OpeningRow row = { .code = "h8a1", .moves = books_moves("h8a1") };
    const char *note, *html = written(&(StudyTables){ .rule = opening_rule_at(0),
                                                      .openings = &row,
                                                      .ranked = (const OpeningRow *[]){ &row },
                                                      .opening_count = 1 },
                                      books_create(), &note);
    assert_contains(html, "too thin to value any opening");
    assert_contains(html, "no self-play games");
    assert_contains(html, "no rounds of a study");
    cr_assert(*note == '\0' || !gnuplot_is_installed(), "%s", note);
}
