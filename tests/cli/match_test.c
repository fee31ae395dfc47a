#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/support.h"

static const char *six_openings(void)
{
    return test_write("openings.txt", "h8h9j10f6g6\nh8i9f6e7j10\nh8i9h6g10l12\nh8i9j10g9l5k4\nh8i9j8j11e7\n"
                                      "h8h9h5g6\n");
}

/* `key` may be "outer.inner". Null counts as zero. */
static double number(TestRun run, const char *key)
{
    json_t *root = json_loads(run.out, 0, NULL);
    const char *dot = strchr(key, '.');
    json_t *parent = dot ? json_object_getn(root, key, (size_t)(dot - key)) : root;
    json_t *value = json_object_get(parent, dot ? dot + 1 : key);
    cr_assert_not_null(value, "no %s in %s", key, run.out);
    double result = json_number_value(value);
    json_decref(root);
    return result;
}

static const char *mock(const char *options)
{
    return test_format("engine=%s,nodes=10%s", test_program("test-programs/mock_engine"), options);
}

Test(match_command, equal_players_draw_every_pair_and_repeats_count_once)
{
    const char *openings = test_write("twice.txt", "h8h9j10f6g6\nh8i9f6e7j10\nh8h9j10f6g6\n");
    TestRun run = TENGEN_OK("match", "--first", "nodes=100", "--second", "nodes=100", "--openings", openings,
                            "--pairs", "50", "--json");
    cr_assert_eq(number(run, "pairs"), 2);
    cr_assert_eq(number(run, "repeated_pairs"), 1);
    cr_assert_eq(number(run, "score"), 0.5);
    cr_assert(number(run, "elo_low") < -100 && number(run, "elo_high") > 100);
    cr_assert_gt(number(run, "first.cpu_ms_per_move"), 0);
    assert_contains(run.err, "stopped after the 3 openings");
}

Test(match_command, jitter_gets_different_games_from_one_opening)
{
    const char *openings = test_write("one.txt", "h8h9j10f6g6\n");
#define MATCH(...)                                                                                           \
    TENGEN("match", "--first", "nodes=100", "--second", "nodes=100", "--openings", openings, "--pairs", "8", \
           "--json", "--out", test_path("run"), __VA_ARGS__)
    cr_assert_gt(number(MATCH("--jitter", "50"), "pairs"), 4);
    assert_contains(test_expect_status(MATCH("--jitter", "0"), 1).err, "jitter");
#undef MATCH
}

Test(match_command, a_longer_match_resumes_to_the_same_result)
{
    const char *openings = six_openings();
#define MATCH(...)                                                                                           \
    TENGEN("match", "--first", "nodes=300", "--second", "nodes=30", "--openings", openings, "--json",        \
           __VA_ARGS__)
    cr_assert_eq(number(MATCH("--out", test_path("run"), "--pairs", "2"), "pairs"), 2);
    TestRun resumed = MATCH("--out", test_path("run"), "--threads", "1");
    TestRun whole = MATCH("--threads", "2");
    cr_assert_eq(number(resumed, "pairs"), 6);
    cr_assert_eq(number(resumed, "score"), number(whole, "score"));
    cr_assert_eq(number(resumed, "first.moves"), number(whole, "first.moves"));
    assert_contains(test_expect_status(MATCH("--out", test_path("run"), "--sprt", "0,5"), 1).err, "sprt");
#undef MATCH
}

Test(match_command, the_test_stops_at_its_verdict)
{
    TestRun run = TENGEN_OK("match", "--first", "nodes=100", "--second", mock(""), "--openings",
                            six_openings(), "--sprt", "0,400", "--alpha", "0.1", "--json");
    /* Each double win multiplies the likelihood ratio by 20/11, and it must reach 9.5. */
    cr_assert_eq(number(run, "pairs"), 4);
    assert_contains(run.out, "\"verdict\": \"H1\"");
    assert_contains(run.out, "\"elo\": null");
    assert_contains(run.out, "\"elo_high\": null");
    cr_assert_gt(number(run, "elo_low"), 0);
}

Test(match_command, makes_openings_when_given_none)
{
    TestRun run = TENGEN_OK("match", "--first", "nodes=50", "--second", "nodes=20", "--pairs", "2");
    assert_contains(run.out, "Pairs        2;");
}

Test(match_command, a_long_match_makes_few_openings_before_its_first_games)
{
    const char *folder = test_path("run");
    TestRun run = TENGEN_OK("match", "--first", "nodes=50", "--second", "nodes=20", "--budget", "1h", "--out",
                            folder, "--step");
    const char *jobs = strstr(run.err, " has ");
    cr_assert_not_null(jobs, "%s", run.err);
    char *end = NULL;
    cr_assert_gt(strtol(jobs + strlen(" has "), &end, 10), 0);
    cr_assert_eq(*end, ' ', "a thousand or more: %s", run.err);
}

Test(match_command, an_engine_that_always_fails_gives_no_result)
{
    TestRun run =
        TENGEN("match", "--first", "nodes=50", "--second", mock(",option.fault=crash"), "--openings", "D4");
    assert_contains(test_expect_status(run, 1).err, "an outside engine failed in each");
}

Test(match_command, refuses_bad_input)
{
    const char *bounds[] = { "5", "5,0", "a,b", "0,5,10" };
    for (size_t i = 0; i < sizeof bounds / sizeof *bounds; i++) {
        TestRun run = TENGEN("match", "--first", "nodes=9", "--second", "nodes=9", "--sprt", bounds[i]);
        assert_contains(test_expect_status(run, 2).err, "--sprt");
    }
    const char *spec = test_format("weights=%s", test_write("bad.weights", "not weights"));
    TestRun run = TENGEN("match", "--first", "nodes=9", "--second", spec);
    assert_contains(test_expect_status(run, 1).err, "bad.weights");
}

Test(match_command, a_player_takes_its_first_moves_from_its_book)
{
    test_use_shipped_book();
    const char *openings = test_write("openings.txt", "h8i9j10\n");
    TENGEN_OK("match", "--first", "book=default,nodes=1", "--second", "nodes=1", "--openings", openings,
              "--pairs", "1", "--out", test_path("m"));
    const char *best = strstr(TENGEN_OK("book", "query", "h8i9j10", "--json").out, "\"best_move\": \"") +
                       strlen("\"best_move\": \"");
    const char *games = TENGEN_OK("games", test_path("m"), "--scores").out;
    const char *as_white = strchr(games, '\n') + 1;
    cr_assert(strncmp(as_white + strlen("h8i9j10"), best, strcspn(best, "\"")) == 0, "%s", games);
    assert_contains(as_white, "\t. . . . ");
    const char *spec = test_format("book=%s,nodes=1", openings);
    assert_contains(test_expect_status(TENGEN("match", "--first", spec, "--second", "nodes=1", "--openings",
                                              openings, "--pairs", "1"),
                                       1)
                        .err,
                    "openings.txt");
}

Test(match_command, a_time_control_is_a_limit_that_survives_the_plan)
{
    const char *openings = test_write("openings.txt", "h8h9i9\n");
    TENGEN_OK("match", "--first", "tc=0.05+0.001", "--second", "nodes=1", "--openings", openings, "--pairs",
              "1", "--out", test_path("m"), "--step");
    TENGEN_OK("play", test_path("m"));
    assert_contains(test_read(test_path("m/run.json")), "\"clock\": 50");
    assert_contains(TENGEN_OK("games", test_path("m")).out, "h8h9i9");
    assert_contains(TENGEN("match", "--first", "tc=1+x", "--second", "nodes=1", "--openings", openings).err,
                    "tc: ");
}
