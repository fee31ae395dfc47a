/* Exports of one opening, and advice that can be typed back. Both ask the shipped book. */
#include <glib.h>
#include <jansson.h>

#include "tests/support/support.h"

TestSuite(repertoire, .init = test_use_shipped_book);

#define ADVISE(sequence, ...)                                                                                \
    TENGEN_OK("advise", sequence, "--always-book", "--rounds", "2", "--rule", __VA_ARGS__)

static const char *advice_on(const char *sequence, const char *rule)
{
    json_t *advice = json_loads(ADVISE(sequence, rule, "--book", "default", "--json").out, 0, NULL);
    const char *words = test_format("%s", json_string_value(json_object_get(advice, "advice")));
    json_decref(advice);
    return words;
}

static const char *export_from(const char *moves, const char *colour, const char *rule, const char *name)
{
    TENGEN_OK("book", "export", "default", "--from", moves, "--colour", colour, "--rule", rule, "--depth",
              "7", "--out", test_path(name));
    return test_path(name);
}

Test(repertoire, has_the_advised_move_with_the_rules_value_and_marks_offers)
{
    const char *fourth = advice_on("D11 stay", "rif") + strlen("play ");
    const char *path = export_from("D11", "white", "rif", "a.sgf");
    const char *lines = TENGEN_OK("games", path, "--strict").out;
    g_auto(GStrv) each = g_strsplit(g_strchomp((char *)test_format("%s", lines)), "\n", 0);
    cr_assert_gt(g_strv_length(each), 1);
    for (char **line = each; *line; line++)
        cr_assert(g_str_has_prefix(*line, test_format("h8h9h6%s", fourth)), "%s", *line);
    const char *text = test_read(path);
    assert_contains(text, test_format("Black should %s,", advice_on(test_format("D11 %s", fourth), "rif")));
    assert_contains(text, "%o]");
    assert_contains(text, "White may swap. ");
    cr_assert(g_regex_match_simple(";W\\[..\\]LB[^C]*C\\[Black [3-6]\\d\\.\\d% [^\\]]*Black should offer",
                                   text, 0, 0),
              "%s", text);
    cr_assert_str_eq(TENGEN_OK("games", export_from("D11", "white", "rif", "a.lib"), "--strict").out, lines);
    assert_contains(TENGEN_OK("games", export_from("D11", "white", "rif", "a.db"), "--comments").out,
                    "Black should offer");
    assert_contains(test_read(export_from("D11", "white", "rif", "a.html")),
                    test_format("<figcaption><b>h8 h9 h6 %s</b>", fourth));
}

Test(repertoire, keeps_the_orientation_and_marks_swaps)
{
    const char *path = export_from("h8g8j8", "black", "taraguchi-10", "a.sgf");
    cr_assert(g_str_has_prefix(TENGEN_OK("games", path).out, "h8g8j8"));
    assert_contains(test_read(path), "%s]");
    assert_contains(
        test_expect_status(TENGEN("book", "export", "default", "--from", "a1b2c3", "--out", path), 1).err,
        "no position a1b2c3");
}

Test(repertoire, advice_can_be_typed_back_up_to_the_sixth_move)
{
    const char *sequence = "h8h9j8 stay h11";
    for (int step = 0; step < 2; step++)
        sequence = test_format("%s %s", sequence, advice_on(sequence, "taraguchi-10"));
    assert_contains(sequence, "offer 10 offer ");
    g_auto(GStrv) rows = g_strsplit(ADVISE(sequence, "taraguchi-10").out, "\nkeep ", 0);
    cr_assert_eq(g_strv_length(rows), 11);
    TENGEN_OK("check", test_format("%s %s play a1", sequence, advice_on(sequence, "taraguchi-10")), "--rule",
              "taraguchi-10");
    assert_contains(
        test_expect_status(TENGEN("advise", "h8h9j8h11 offer 9", "--rule", "taraguchi-10"), 1).err,
        "must offer 10");
    assert_contains(ADVISE("h8h9j8h11", "taraguchi-10").out, "one, then a swap");
}
