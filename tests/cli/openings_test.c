#include <string.h>

#include "selfplay/sources/starts.h"
#include "tests/support/support.h"

#define OPENINGS(...) TENGEN_OK("openings", "--nodes", "200", "--margin", "300", __VA_ARGS__).out

static Starts read_back(const char *text, SourceFormat format)
{
    Starts starts;
    Error err;
    const SourceOptions options = { .format = format };
    assert_ok(starts_load(test_write("openings.txt", text), GAME_RENJU, &options, &starts, &err), err);
    return starts;
}

Test(openings_command, a_longer_list_begins_with_the_shorter)
{
    const char *shorter = OPENINGS("--count", "5", "--threads", "1");
    const char *longer = OPENINGS("--count", "30", "--threads", "2");
    cr_assert_eq(strncmp(shorter, longer, strlen(shorter)), 0);
    const char *rest = OPENINGS("--count", "25", "--exclude", test_write("shorter.txt", shorter));
    cr_assert_str_eq(rest, longer + strlen(shorter));
}

Test(openings_command, every_format_holds_the_same_openings)
{
    const char *names[] = { "offsets", "pos" };
    const SourceFormat formats[] = { SOURCE_OFFSETS, SOURCE_POS };
    Starts moves =
        read_back(OPENINGS("--count", "8", "--min-stones", "5", "--max-stones", "5"), SOURCE_MOVES);
    cr_assert_eq(moves.count, 8);
    for (size_t format = 0; format < 2; format++) {
        Starts other = read_back(
            OPENINGS("--count", "8", "--min-stones", "5", "--max-stones", "5", "--format", names[format]),
            formats[format]);
        for (size_t i = 0; i < moves.count; i++) {
            cr_assert_eq(other.items[i].count, 5);
            cr_assert_arr_eq(other.items[i].cells, moves.items[i].cells, 5);
        }
        starts_free(&other);
    }
    starts_free(&moves);
}

Test(openings_command, asks_for_its_own_folder_option)
{
    TestRun run = TENGEN("openings", "--out", test_path("openings.txt"), "--shard", "0/2");
    assert_contains(test_expect_status(run, 2).err, "need --work DIR");
}

Test(openings_command, confirming_drops_the_wins_that_a_short_search_misses)
{
#define WEAK "--count", "40", "--min-stones", "7", "--nodes", "1", "--margin", "900", "--confirm"
    const char *unconfirmed = test_write("a.txt", TENGEN_OK("openings", WEAK, "0").out);
    const char *confirmed = test_write("b.txt", TENGEN_OK("openings", WEAK, "2000").out);
    assert_contains(TENGEN_OK("solve", "--vct", "--nodes", "2000", "--file", unconfirmed).out, "win");
    cr_assert_null(strstr(TENGEN_OK("solve", "--vct", "--nodes", "2000", "--file", confirmed).out, "win"));
}
