#include "base/array.h"
#include "base/escape.h"
#include "base/gnuplot.h"
#include "base/suggest.h"
#include "base/text.h"
#include "tests/support/support.h"

static const char *const AWKWARD[] = {
    "",       "plain",        "two words",       "it's",        "\"quoted\"",
    "back\\", "\\'`echo x`'", "$(echo x) $HOME", "@macro #1;2", "花月",
};

/* The text, or else the error. */
static const char *decoded(const void *data, size_t size)
{
    Error err;
    Buffer out = { 0 };
    const char *text =
        test_format("%s", text_decode(data, size, &out, &err) ? buffer_text(&out) : err.message);
    buffer_free(&out);
    return text;
}

static const char *escaped(void (*escape)(Buffer *, const char *), const char *text)
{
    Buffer out = { 0 };
    escape(&out, text);
    const char *result = test_format("%s", buffer_text(&out));
    buffer_free(&out);
    return result;
}

Test(base_text, every_way_of_saving_reads_alike)
{
    const char *saved[] = { "\ufeffh8 花月\ni9\n", "\ufeffh8 花月\r\ni9\r", "\ufeffh8 花月\r\n\ufeffi9\r\n" };
    const char *encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE" };
    for (size_t i = 0; i < COUNT_OF(saved) * COUNT_OF(encodings); i++) {
        size_t size;
        const char *bytes = test_encode(saved[i % COUNT_OF(saved)], encodings[i / COUNT_OF(saved)], &size);
        cr_assert_str_eq(decoded(bytes, size), "h8 花月\ni9\n", "case %zu", i);
    }
}

Test(base_text, nothing_is_guessed)
{
    Buffer out = { 0 };
    cr_assert_not(text_convert("\xbb\xa8\xd4", 3, "GBK", &out) || text_convert("a", 1, "no-such-page", &out));
    cr_assert(text_convert("\xbb\xa8\xd4\xc2", 4, "GBK", &out));
    cr_assert_str_eq(buffer_text(&out), "花月");
    buffer_free(&out);
    cr_assert_str_eq(decoded("So\xf5r", 4), "So\ufffdr");
    cr_assert_str_eq(decoded(NULL, 0), "");
    assert_contains(decoded("h8 i9 j10\0", 11), "not text");
    cr_assert_not(text_is_utf8("\xc0\x80", 2) || text_is_utf8("\xed\xa0\x80", 3) ||
                  text_is_utf8("\xe8\x8a", 2) || text_is_utf8("\xf7\xbf\xbf\xbf", 4));
}

Test(base_text, lines_are_numbered)
{
    Error err;
    Buffer text = { 0 };
    assert_ok(text_read(test_write("lines", " a \r\n\r\nb"), 100, &text, &err), err);
    Lines lines = lines_of(&text);
    const char *seen = "";
    for (char *line; (line = lines_next(&lines));)
        seen = test_format("%s%d=%s,", seen, lines.number, text_trim(line));
    cr_assert_str_eq(seen, "1=a,2=,3=b,");
    buffer_free(&text);
}

static const char *suggested(const char *typed)
{
    const char *names[] = { "--threads", "--games", "--game", "--out", "--openings" };
    Suggestion suggestion = { .typed = typed };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "nothing";
}

Test(suggest, offers_only_close_names)
{
    const char *cases[][2] = { { "--thraeds", "--threads" }, { "-games", "--games" },
                               { "--OPEN", "--openings" },   { "--otu", "--out" },
                               { "--colour", "nothing" },    { "--", "nothing" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert_str_eq(suggested(cases[i][0]), cases[i][1]);
}

Test(escape, html_and_csv)
{
    cr_assert_str_eq(escaped(escape_html, "<b a='\"'>&"), "&#60;b a=&#39;&#34;&#39;&#62;&#38;");
    cr_assert_str_eq(escaped(escape_csv, "h8"), "h8");
    cr_assert_str_eq(escaped(escape_csv, "a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
    cr_assert_str_eq(escaped(escape_csv, "=1+1"), "'=1+1");
}

Test(escape, the_shell_gives_the_text_back)
{
    const char *script = "", *expected = "";
    for (size_t i = 0; i < COUNT_OF(AWKWARD); i++) {
        script = test_format("%sprintf '[%%s]' %s\n", script, escaped(escape_shell, AWKWARD[i]));
        expected = test_format("%s[%s]", expected, AWKWARD[i]);
    }
    cr_assert_str_eq(test_run((const char *const[]){ "sh", NULL }, script).out, expected);
}

Test(escape, gnuplot_gives_the_text_back)
{
    if (!gnuplot_is_installed())
        cr_skip_test("gnuplot is not installed");
    const char *script = "set print '-'\n", *expected = "";
    for (size_t i = 0; i < COUNT_OF(AWKWARD); i++) {
        script = test_format("%sprint %s\n", script, escaped(escape_gnuplot, AWKWARD[i]));
        expected = test_format("%s%s\n", expected, AWKWARD[i]);
    }
    cr_assert_str_eq(test_run((const char *const[]){ "gnuplot", NULL }, script).out, expected);
}
