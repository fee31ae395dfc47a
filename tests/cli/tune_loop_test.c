#include <unistd.h>

#include "base/file.h"
#include "base/gnuplot.h"
#include "engine/weights/weights.h"
#include "eval-tuning/report/generation.h"
#include "tests/support/runs.h"

#define LOOP(folder, ...)                                                                                    \
    TENGEN("tune", "loop", "--out", test_path(folder), "--from", "zero", "--nodes", "10", "--games", "150",  \
           "--epochs", "1", "--batch", "4", __VA_ARGS__)

/* Bounds that any candidate soon meets, and that none does. */
#define EASY_GATE "--gate", "-900,-300"
#define HARD_GATE "--gate", "999,1000", "--gate-pairs", "3", "--threads", "1"

static uint64_t id_of(const char *name)
{
    Error err;
    Weights *weights = weights_open(name, GAME_RENJU, &err);
    assert_ok(weights, err);
    uint64_t id = weights_id(weights);
    weights_destroy(weights);
    return id;
}

Test(tune_loop_command, resumes_to_the_same_weights_and_reports_them)
{
    test_skip_if_sanitized();
#define WITH_SPSA EASY_GATE, "--spsa-pairs", "4", "--generations"
    test_expect_status(LOOP("parts", WITH_SPSA, "1", "--threads", "1"), 0);
    test_write("parts/generations/0001.weights", "damaged");
    TestRun resumed = test_expect_status(LOOP("parts", WITH_SPSA, "2"), 0);
    test_expect_status(LOOP("whole", WITH_SPSA, "2", "--threads", "1"), 0);
    /* This cut takes every plan with it, while best.weights stays ahead of the generation being redone. */
    cr_assert_eq(truncate(test_game_file(test_path("whole/games")), 100), 0);
    test_expect_status(LOOP("whole", WITH_SPSA, "2"), 0);
#undef WITH_SPSA
    assert_contains(resumed.out, "from generation 2");
    cr_assert_eq(id_of(test_path("parts/best.weights")), id_of(test_path("whole/best.weights")));
    cr_assert_neq(id_of(test_path("parts/best.weights")), id_of("zero"));
    cr_assert_str_eq(test_read(test_path("parts/loss.csv")), test_read(test_path("whole/loss.csv")));
    if (!gnuplot_is_installed())
        cr_skip_test("gnuplot is not installed");
    const char *chart = test_read(test_path("parts/report.svg"));
    assert_contains(chart, "Elo by generation");
    assert_contains(chart, "loss by epoch");
    assert_contains(chart, "paths");
}

Test(tune_loop_command, a_candidate_that_does_not_pass_leaves_the_best_alone)
{
    test_skip_if_sanitized();
    TestRun run = test_expect_status(LOOP("run", HARD_GATE, "--generations", "1"), 0);
    assert_contains(run.out, "No candidate has passed");
    cr_assert_neq(id_of(test_path("run/generations/0001.weights")), id_of("zero"));
    cr_assert_eq(id_of(test_path("run/best.weights")), id_of("zero"));

    /* Weights of unknown strength are not overwritten either, but a broken file is mended. */
    const Buffer *other = test_read_bytes(test_path("run/generations/0001.weights"));
    uint64_t other_id = id_of(test_write_bytes("run/best.weights", other->data, other->size));
    assert_contains(test_expect_status(LOOP("run", HARD_GATE, "--generations", "1"), 1).err,
                    "has not beaten");
    cr_assert_eq(id_of(test_path("run/best.weights")), other_id);
    test_write("run/best.weights", "");
    test_expect_status(LOOP("run", HARD_GATE, "--generations", "1"), 0);
    cr_assert_eq(id_of(test_path("run/best.weights")), id_of("zero"));
}

Test(tune_loop_command, a_diverging_fit_stops_the_run_and_spares_the_best)
{
    TestRun run = LOOP("run", "--generations", "1", "--learning-rate", "100", "--threads", "1");
    assert_contains(test_expect_status(run, 1).err, "diverged");
    assert_contains(run.err, "need a new folder");
    cr_assert_eq(id_of(test_path("run/best.weights")), id_of("zero"));
}

Test(tune_loop_command, refuses_bad_sources_before_it_begins)
{
    assert_contains(test_expect_status(LOOP("run", test_path("absent")), 1).err, "absent");
    TENGEN_OK("match", "--game", "freestyle", "--first", "nodes=9", "--second", "nodes=9", "--openings", "D4",
              "--out", test_path("other"));
    assert_contains(test_expect_status(LOOP("run", test_path("other")), 1).err, "freestyle");
    cr_assert_not(path_exists(test_path("run")));
}

Test(tune_loop_command, reads_the_first_version_of_a_fit_record)
{
    Generation generation = { 0 };
    Error err;
    assert_ok(generation_load_fit(&generation, "tests/fixtures/generation-v1.fit", &err), err);
    cr_assert_eq(generation.losses.count, 6);
    cr_assert_eq(generation.positions, 19137);
    cr_assert_float_eq(generation.losses.items[5].policy.validation, 1.602958, 1e-6);
    ARRAY_FREE(&generation.losses);
}
