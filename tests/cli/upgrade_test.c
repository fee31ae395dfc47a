/* The folders in the fixture were written by the first release, with the commands below and lower limits. */
#include <glib.h>

#include "base/file.h"
#include "tests/support/runs.h"

static const char NOTICE[] = "was begun by an earlier version of Tengen";

static void unpack(void)
{
    const char *const tar[] = { "tar", "-xf",         "tests/fixtures/released-runs-1.tar.xz",
                                "-C",  test_path(""), NULL };
    test_expect_status(test_run(tar, NULL), 0);
}

TestSuite(upgrade, .init = unpack);

static const char *games_of(const char *folder)
{
    return TENGEN_OK("games", test_path(folder)).out;
}

/* Runs a command that continues `folder`, and then again. */
static const char *continued(const char *folder, const char *const *argv)
{
    const char *before = games_of(folder);
    TestRun first = test_expect_status(test_run(argv, NULL), 0);
    assert_contains(first.err, NOTICE);
    assert_contains(test_read(test_path(test_format("%s/run.json", folder))), "\"upgrades\"");
    const char *after = games_of(folder);
    cr_assert(strlen(after) > strlen(before) && strncmp(after, before, strlen(before)) == 0);

    TestRun second = test_expect_status(test_run(argv, NULL), 0);
    cr_assert_null(strstr(second.err, NOTICE));
    cr_assert_str_eq(games_of(folder), after);
    return first.out;
}

#define CONTINUED(folder, ...)                                                                               \
    continued(folder, (const char *const[]){ test_program("tengen"), __VA_ARGS__, "--out",                   \
                                             test_path(folder), NULL })

Test(upgrade, self_play_keeps_its_games_and_goes_on)
{
    CONTINUED("selfplay", "selfplay", "--openings", "D4,I7", "--nodes", "40", "--games", "5");
    cr_assert_eq(test_run_digest(test_path("selfplay")).count, 10);
}

Test(upgrade, other_settings_are_still_refused)
{
    TestRun run = TENGEN("selfplay", "--out", test_path("selfplay"), "--openings", "D4,I7", "--nodes", "41",
                         "--games", "5");
    assert_contains(test_expect_status(run, 1).err, "nodes");
    run = TENGEN("selfplay", "--out", test_path("selfplay"), "--openings", "D4,I7", "--nodes", "40",
                 "--games", "5", "--weights", "zero");
    assert_contains(test_expect_status(run, 1).err, "weights");
    cr_assert_null(strstr(test_read(test_path("selfplay/run.json")), "upgrades"));
}

Test(upgrade, a_study_finishes_its_open_round_and_goes_on)
{
    CONTINUED("study", "run", "--openings", "D4", "--nodes", "100", "--rounds", "12");
    TENGEN_OK("book", "verify", test_path("study/tengen.book"));
}

Test(upgrade, a_book_grows_without_a_flag)
{
    TENGEN_OK("book", "grow", test_path("study/tengen.book"), "D1", "--nodes", "100", "--rounds", "2",
              "--out", test_path("grown.book"));
    TENGEN_OK("book", "verify", test_path("grown.book"));
}

Test(upgrade, a_training_loop_keeps_its_generations)
{
    const char *table =
        CONTINUED("loop", "tune", "loop", "--nodes", "40", "--first-games", "30", "--games", "30", "--epochs",
                  "1", "--gate-pairs", "8", "--batch", "4", "--spsa-pairs", "4", "--generations", "3");
    /* The later generations set the columns' widths. */
    cr_assert(g_regex_match_simple(" 1 +54 +8 +-65\\.9 +-188\\.4 +\\+34\\.0 ", table, 0, 0), "%s", table);
    assert_contains(table, "\n         3  ");
}

#define MATCH(pairs)                                                                                         \
    TENGEN_OK("match", "--first", "nodes=60", "--second", "nodes=30", "--out", test_path("match"),           \
              "--pairs", pairs)

Test(upgrade, a_finished_match_keeps_its_verdict_and_a_longer_one_starts_again)
{
    const char *before = games_of("match");
    assert_contains(MATCH("3").out, "3 won, 0 drawn, 3 lost");
    TestRun longer = MATCH("4");
    assert_contains(longer.err, "the count starts again");
    assert_contains(longer.out, "Pairs        4;");
    const char *aside = strstr(longer.err, "earlier-");
    cr_assert_str_eq(games_of(test_format("match/%.24s", aside)), before);
}

#define SPSA(pairs)                                                                                          \
    TENGEN_OK("tune", "spsa", "--out", test_path("spsa"), "--player", "nodes=40", "--batch", "2", "--pairs", \
              pairs)

Test(upgrade, finished_spsa_keeps_its_weights_and_a_longer_run_starts_again)
{
    const Buffer *tuned = test_read_bytes(test_path("spsa/tuned.weights"));
    cr_assert_null(strstr(SPSA("4").err, NOTICE));
    const Buffer *kept = test_read_bytes(test_path("spsa/tuned.weights"));
    cr_assert(kept->size == tuned->size && memcmp(kept->data, tuned->data, kept->size) == 0);
    assert_contains(SPSA("6").err, "the count starts again");
}

Test(upgrade, the_memory_limit_is_a_setting)
{
    const char *folder = test_path("new");
    TENGEN_OK("selfplay", "--out", folder, "--openings", "D4", "--nodes", "40", "--games", "1", "--memory",
              "8");
    TENGEN_OK("selfplay", "--out", folder, "--openings", "D4", "--nodes", "40", "--games", "2");
    TestRun run = TENGEN("selfplay", "--out", folder, "--openings", "D4", "--nodes", "40", "--games", "3",
                         "--memory", "9");
    assert_contains(test_expect_status(run, 1).err, "memory");
}
