/* Files of the formats that came with the prover and the larger networks must keep opening. */
#include "tests/support/runs.h"

static const char WEIGHTS[] = "tests/fixtures/weights-2.weights";

static void unpack(void)
{
    test_expect_status(test_run((const char *const[]){ "tar", "-xf", "tests/fixtures/released-runs-2.tar.xz",
                                                       "-C", test_path(""), NULL },
                                NULL),
                       0);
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
