#include "base/array.h"
#include "base/random.h"
#include "tests/support/sources.h"

Test(charsets, a_comment_that_does_not_convert_costs_no_move)
{
    SourceText source =
        SOURCE_WITH("(;GM[4]RE[W+R];B[hh];W[hg]C[\xF5\xEE];B[ig]C[\xF5\xEE\xE4];W[gi])", .strict = true);
    assert_lines(source, "h8h9i9g7 0-1\n");
    const char *advice = strstr(source.messages, "--code-page");
    cr_assert(advice && !strstr(advice + 1, "--code-page"), "%s", source.messages);
}

Test(charsets, the_files_word_comes_before_the_users)
{
    assert_lines(SOURCE_WITH("(;CA[CP1251];B[hh]C[\xF5\xEE])", .code_page = "GBK"), "h8 * 1{хо}\n");
    assert_lines(SOURCE_WITH("\xEF\xBB\xBF(;B[hh]C[ход])", .code_page = "CP1251"), "h8 * 1{ход}\n");
}

/* In each charset the first character ends in a backslash, and the second in a bracket. */
static const struct {
    const char *charset, *letters[4];
} AWKWARD[] = {
    { "BIG5", { "功", "包", "花", "a" } },
    { "GBK", { "乗", "乚", "花", "a" } },
    { "CP932", { "表", "ゾ", "花", "a" } },
};

Test(charsets, second_bytes_never_change_the_moves_in_silence)
{
    Random random = random_seeded(7);
    int skipped = 0;
    for (size_t trial = 0; trial < 300; trial++) {
        size_t page = trial % COUNT_OF(AWKWARD), size;
        const char *comment = "";
        for (uint64_t length = 1 + random_below(&random, 3); length > 0; length--)
            comment = test_format("%s%s", comment, AWKWARD[page].letters[random_below(&random, 4)]);
        const char *charset = AWKWARD[page].charset;
        const char *file =
            test_encode(test_format("(;GM[4];B[hh]C[%s];W[hg];B[ig])", comment), charset, &size);

        assert_lines(source_text_of(file, size, (SourceOptions){ .code_page = charset }),
                     test_format("h8h9i9 * 1{%s}\n", comment));
        SourceText unnamed = source_text_of(file, size, (SourceOptions){ 0 });
        if (*unnamed.lines) {
            assert_contains(unnamed.lines, "h8h9i9 *");
        } else {
            assert_contains(unnamed.messages, "--code-page");
            skipped++;
        }
    }
    cr_assert(skipped > 0 && skipped < 300);
}
