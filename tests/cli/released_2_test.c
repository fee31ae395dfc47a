/* Files of the formats that came with the prover, the larger networks and run.db must keep opening. */
#include "tests/support/runs.h"

static const char WEIGHTS[] = "tests/fixtures/weights-2.weights";

static void unpack_archive(const char *path)
{
    test_expect_status(test_run((const char *const[]){ "tar", "-xf", path, "-C", test_path(""), NULL }, NULL),
                       0);
}

static void unpack(void)
{
    unpack_archive("tests/fixtures/released-runs-2.tar.xz");
    unpack_archive("tests/fixtures/released-runs-3.tar.xz");
}

TestSuite(released_2, .init = unpack);

Test(released_2, weights_keep_their_id)
{
    assert_contains(TENGEN_OK("tune", "show", WEIGHTS).out,
                    "Weights 6e56b21b501579f7, for renju\nA medium network");
}

Test(released_2, games_with_alternatives_are_read_and_continued)
{
    assert_contains(TENGEN_OK("games", test_path("alternatives")).out, "d12j5a14b15\t1-0\tproof\n");
    TENGEN_OK("selfplay", "--out", test_path("alternatives"), "--openings", "D4", "--games", "4", "--nodes",
              "100", "--alternatives", "100", "--weights", WEIGHTS);
    cr_assert_eq(test_run_digest(test_path("alternatives")).count, 4);
}

Test(released_2, a_proof_search_goes_on)
{
    cr_assert_eq(test_run_digest(test_path("prove")).count, 34);
    TENGEN_OK("prove", "h8h9i9a1", "--out", test_path("prove"), "--weights", WEIGHTS, "--nodes", "300",
              "--leaf-nodes", "500", "--rounds", "7");
    cr_assert_gt(test_run_digest(test_path("prove")).count, 34);
}

Test(released_2, a_book_keeps_its_proof)
{
    TENGEN_OK("book", "verify", test_path("proof.book"));
    assert_contains(TENGEN_OK("book", "query", test_path("proof.book"), "h8h9i9k11", "--json").out,
                    "\"proved\": \"black\"");
}

Test(released_2, a_stored_study_with_a_round_planned_ahead_goes_on)
{
    const char *study = test_path("stored-study");
    cr_assert_eq(test_run_digest(study).count, 42);
    TENGEN_OK("run", "--out", study, "--openings", "D4", "--nodes", "20", "--weights", WEIGHTS, "--rounds",
              "9");
    cr_assert_eq(test_run_digest(study).count, 42 + 6 + 4);
}

Test(released_2, a_stored_proof_search_goes_on)
{
    cr_assert_eq(test_run_digest(test_path("stored-prove")).count, 12);
    TENGEN_OK("prove", "h8h9i9a1", "--out", test_path("stored-prove"), "--weights", WEIGHTS, "--nodes", "300",
              "--leaf-nodes", "500", "--rounds", "6");
    cr_assert_gt(test_run_digest(test_path("stored-prove")).count, 12);
}
