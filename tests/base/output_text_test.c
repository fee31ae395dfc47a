#include "base/json.h"
#include "base/table.h"
#include "tests/support/support.h"

static void check_aligned(const char *rows, const char *alignment, const char *expected)
{
    Buffer text = { 0 };
    buffer_append_text(&text, rows);
    table_align(&text, alignment);
    cr_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}

Test(table, columns_are_as_wide_as_their_widest_cell)
{
    check_aligned("name\tn\tline\nKagetsu\t1,000\th8 h9\né\t\t\n", "lr",
                  "name         n  line\nKagetsu  1,000  h8 h9\né\n");
    check_aligned("é\t1\nab\t22\n", "lr", "é    1\nab  22\n");
    check_aligned("a\t\tb\n", "ll", "a  b\n");
    check_aligned("", "l", "");
}

Test(table, titles_and_notes_widen_no_column)
{
    check_aligned("A long title\n\n1\ta\tx\n22\ta long note\n", "rl",
                  "A long title\n\n 1  a  x\n22  a long note\n");
}

Test(json, reals_have_the_digits_asked_for)
{
    Buffer text = { 0 };
    json_write(&text, json_pack("[o, o]", json_real_if(true, 1.0 / 3), json_real_if(false, 1)),
               JSON_SHORT_REALS);
    json_write(&text, json_decimal(123456.78951, 3), JSON_LONG_REALS);
    cr_assert_str_eq(buffer_text(&text), "[0.333333, null]123456.79");
    buffer_free(&text);
}

Test(json, a_missing_part_fails_the_whole_text)
{
    Buffer text = { 0 };
    json_write(&text, json_object_with(json_object(), "a", json_array_with(json_array(), NULL)),
               JSON_SHORT_REALS);
    cr_assert_not(buffer_check(&text, NULL));
    buffer_free(&text);
}
