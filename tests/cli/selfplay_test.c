#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/machine.h"
#include "base/process.h"
#include "selfplay/campaign/campaign.h"
#include "selfplay/sources/source.h"
#include "selfplay/store/block.h"
#include "tests/support/runs.h"

#define SELFPLAY(folder, ...)                                                                                \
    TENGEN("selfplay", "--out", test_path(folder), "--openings", "D4,I7", "--nodes", "40", __VA_ARGS__)
#define SELFPLAY_OK(...) test_expect_status(SELFPLAY(__VA_ARGS__), 0)

static json_int_t number_in(const char *json, const char *key)
{
    json_t *root = json_loads(json, 0, NULL);
    json_t *value = json_object_get(root, key);
    cr_assert(json_is_integer(value), "no %s in %s", key, json);
    json_int_t number = json_integer_value(value);
    json_decref(root);
    return number;
}

Test(selfplay_command, gives_the_same_games_however_it_is_split)
{
    const char *summary = SELFPLAY_OK("whole", "--games", "7", "--threads", "1").out;
    assert_contains(summary, "D4 Kagetsu");
    cr_assert_eq(test_run_digest(test_path("whole")).count, 14);

    SELFPLAY_OK("extended", "--games", "2", "--threads", "3");
    TestRun extended = SELFPLAY_OK("extended", "--games", "7", "--threads", "2");
    assert_contains(extended.err, "played 10 games");
    cr_assert_str_eq(extended.out, summary);
    test_assert_same_run(test_path("extended"), test_path("whole"));

    SELFPLAY_OK("shared", "--games", "7", "--shard", "2/3");
    SELFPLAY_OK("shared", "--games", "7", "--shard", "0/2");
    cr_assert_str_eq(SELFPLAY_OK("shared", "--games", "7", "--shard", "1/2").out, summary);
    test_assert_same_run(test_path("shared"), test_path("whole"));

    SELFPLAY_OK("reseeded", "--games", "7", "--seed", "2");
    cr_assert_neq(test_run_digest(test_path("reseeded")).hash, test_run_digest(test_path("whole")).hash);
}

static bool count_alternatives(void *context, const SourceLine *line, Error *err)
{
    (void)err;
    cr_assert(line->alternatives && line->moves->count <= 12);
    for (int i = 0; i < line->moves->count; i++) {
        const Alternatives *others = &line->alternatives[i];
        for (int k = 0; k < others->count; k++) {
            cr_assert_null(memchr(line->moves->cells, others->cells[k], (size_t)i + 1));
            cr_assert(others->scores[k] <= line->scores[i] && others->scores[k] >= line->scores[i] - 200);
        }
        cr_assert(others->concession == 0 || others->scores[0] == line->scores[i]);
        *(int *)context += others->count;
    }
    return true;
}

static int first_plan_version(const char *folder)
{
    Buffer file = { 0 };
    Error err;
    assert_ok(file_read(test_game_file(test_path(folder)), 1 << 20, &file, &err), err);
    BlockHeader run;
    cr_assert_eq(block_header_decode(file.data, &run), HEADER_OK);
    int version = file.data[BLOCK_HEADER_SIZE + run.payload_size + 16];
    buffer_free(&file);
    return version;
}

Test(selfplay_command, records_alternatives_in_a_format_that_only_they_need)
{
    for (int games = 2; games <= 4; games += 2)
        TENGEN_OK("selfplay", "--out", test_path("near"), "--openings",
                  test_write("starts.txt", "h8i9\nh8h9\n"), "--nodes", "300", "--games",
                  test_format("%d", games), "--alternatives", "200", "--draw-at", "8");
    int count = 0;
    SourceVisitor visitor = { .context = &count, .line = count_alternatives };
    Error err;
    assert_ok(source_read(test_path("near"), NULL, &visitor, NULL, &err), err);
    cr_assert_gt(count, 20);
    cr_assert_eq(first_plan_version("near/games"), 2);

    SELFPLAY_OK("plain", "--games", "1");
    cr_assert_eq(first_plan_version("plain/games"), 1);
    assert_contains(test_expect_status(SELFPLAY("plain", "--games", "1", "--alternatives", "9"), 1).err,
                    "alternatives");
    assert_contains(test_expect_status(SELFPLAY("plain", "--games", "1", "--draw-at", "9"), 1).err,
                    "draw_at");
}

Test(selfplay_command, plays_when_openmp_grants_one_thread)
{
    SELFPLAY_OK("whole", "--games", "2");
    cr_assert_eq(setenv("OMP_THREAD_LIMIT", "1", 1), 0);
    SELFPLAY_OK("limited", "--games", "2", "--threads", "2");
    test_assert_same_run(test_path("limited"), test_path("whole"));
}

Test(selfplay_command, merges_shards_from_separate_folders)
{
    SELFPLAY_OK("whole", "--games", "3");
    assert_contains(SELFPLAY_OK("a", "--games", "3", "--shard", "0/2").err, "3 of 6 jobs are left");
    SELFPLAY_OK("b", "--games", "3", "--shard", "1/2");
    const char *merged = test_path("it's merged");
    assert_contains(TENGEN_OK("merge", test_path("a"), test_path("a"), "--out", merged).out, "3 of 6 jobs; ");
    assert_contains(TENGEN_OK("merge", test_game_file(test_path("b/games")), "--out", merged).out,
                    "6 of 6 jobs\n");
    test_assert_same_run(merged, test_path("whole"));
    cr_assert_eq(test_run_digest(test_path("a")).count, 3);

    SELFPLAY_OK("other", "--games", "1", "--weights", "zero");
    TestRun refused =
        test_expect_status(TENGEN("merge", test_path("a"), test_path("other"), "--out", test_path("no")), 1);
    assert_contains(refused.err, "player.weights");
    cr_assert_not(path_exists(test_path("no")));
}

Test(selfplay_command, leaves_a_round_for_the_play_command)
{
    assert_contains(SELFPLAY_OK("run", "--games", "3", "--step").err, "6 jobs left");
    assert_contains(TENGEN_OK("play", test_path("run"), "--shard", "1/3").err, "played 2 games");
    assert_contains(TENGEN_OK("play", test_path("run")).err, "played 4 games");
    cr_assert_eq(number_in(SELFPLAY_OK("run", "--games", "3", "--step", "--json").out, "games"), 6);
}

Test(selfplay_command, refuses_changed_settings_and_wrong_usage)
{
    SELFPLAY_OK("run", "--games", "1");
    assert_contains(test_expect_status(SELFPLAY("run", "--games", "2", "--seed", "9"), 1).err,
                    "seed \"1\", not \"9\"");
    assert_contains(test_expect_status(SELFPLAY("run", "--games", "2", "--game", "freestyle"), 1).err,
                    "renju, not freestyle");
    test_expect_status(SELFPLAY("run", "--games", "2", "--shard", "2/2"), 2);
    test_expect_status(SELFPLAY("run", "--games", "1000000000"), 2);
    cr_assert_eq(test_run_digest(test_path("run")).count, 2);
}

Test(selfplay_command, a_mistyped_engine_does_not_claim_the_folder)
{
    TestRun run =
        SELFPLAY("run", "--games", "1", "--player", test_format("engine=%s", test_path("pbrain-none")));
    assert_contains(test_expect_status(run, 1).err, "pbrain-none");
    SELFPLAY_OK("run", "--games", "1");
}

Test(selfplay_command, counts_symmetric_games_once)
{
    const char *mirrored = test_write("starts.txt", "h8a1i8a3j8a15\nh8o1g8o3f8o15\n");
    const char *out =
        TENGEN_OK("selfplay", "--out", test_path("run"), "--openings", mirrored, "--games", "3", "--json")
            .out;
    cr_assert(number_in(out, "games") == 6 && number_in(out, "black_wins") == 6 &&
              number_in(out, "distinct") == 1);
}

Test(selfplay_command, takes_at_most_three_bytes_a_move)
{
    json_int_t moves = number_in(SELFPLAY_OK("run", "--games", "100", "--json").out, "moves");
    cr_assert_leq(test_read_bytes(test_game_file(test_path("run/games")))->size, 3 * (size_t)moves);
}

static pid_t start_endless_run(void)
{
    const char *argv[] = { test_program("tengen"),
                           "selfplay",
                           "--out",
                           test_path("run"),
                           "--openings",
                           "D4,I7",
                           "--nodes",
                           "40",
                           "--games",
                           "100000000",
                           "--threads",
                           "1",
                           "--quiet",
                           NULL };
    pid_t child = 0;
    Error problem;
    assert_ok(
        process_start(argv, (ProcessSetup){ .input = -1, .output = -1, .errors = -1 }, &child, &problem),
        problem);
    return child;
}

static uint64_t games_flushed(void)
{
    return results_is_run_folder(test_path("run")) ? test_run_digest(test_path("run")).count : 0;
}

/* Returns the wait status of a run that got the signal once it had flushed more games. */
static int stop_run_with(int signal_number)
{
    uint64_t before = games_flushed();
    pid_t child = start_endless_run();
    int status = 0;
    while (games_flushed() == before) {
        cr_assert_eq(waitpid(child, &status, WNOHANG), 0, "the run ended by itself");
        clock_sleep(0.02);
    }
    kill(child, signal_number);
    cr_assert_eq(waitpid(child, &status, 0), child);
    return status;
}

Test(selfplay_command, resumes_after_a_signal)
{
    int status = stop_run_with(SIGTERM);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    cr_assert(WIFSIGNALED(stop_run_with(SIGKILL)));
    uint64_t flushed = games_flushed();
    const char *games = test_format("%d", (int)flushed / 2 + 2);
    assert_contains(SELFPLAY_OK("run", "--games", games).err,
                    flushed % 2 ? "played 3 games" : "played 4 games");
    SELFPLAY_OK("whole", "--games", games);
    test_assert_same_run(test_path("run"), test_path("whole"));
}

static void assert_status_counts_flushed_games(void)
{
    const char *status = TENGEN_OK("status", test_path("run"), "--json").out;
    cr_assert_eq(number_in(status, "jobs"), (json_int_t)games_flushed());
    cr_assert_eq(number_in(status, "round_jobs"), 200000000);
}

Test(selfplay_command, status_follows_a_command_that_has_not_ended)
{
    stop_run_with(SIGKILL);
    assert_status_counts_flushed_games();
}

Test(selfplay_command, status_prefers_the_running_command_to_the_one_before)
{
    SELFPLAY_OK("run", "--games", "1");
    stop_run_with(SIGKILL);
    assert_status_counts_flushed_games();
    SELFPLAY_OK("run", "--games", "1");
    cr_assert_eq(number_in(TENGEN_OK("status", test_path("run"), "--json").out, "round_jobs"), 2);
}

/* Games, searches, proofs and a plan in format version 1, which every later release must open. */
Test(selfplay_command, opens_the_first_format)
{
    const char *folder = "tests/fixtures/run-v1";
    RunDigest digest = test_run_digest(folder);
    cr_assert(digest.count == 6 && digest.hash == 0xe29f37a83599033aU);
    test_assert_same_run(test_game_file(test_format("%s/games", folder)), folder);
    OpenRound round;
    Error err;
    assert_ok(campaign_open_round(folder, &round, 0, NULL, &err), err);
    cr_assert(round.round == 1 && round.first_job == 6 && round.jobs == 6 && round.jobs_done == 0);
}
