#include "base/file.h"
#include "tests/support/support.h"

#define FOUR_THREE "e8d8f8a1g8c1h9e1h10g1"
#define THREATS_WIN "h8h9i9g7i8g8i7i6j8k8"

Test(solve_command, prints_one_line_for_each_position)
{
    const char *file = test_write("positions.txt", FOUR_THREE "\n" THREATS_WIN "\nh8h8\n"
                                                              "h8a1h9b1h10c1h11d1h12\nh8g6f6g5f7g4h7a1g3\n");
    TestRun run = TENGEN_OK("solve", "--vcf", "--file", file);
    cr_assert_str_eq(run.out,
                     "win\th8i8h7h11h6\tfour-three\nnone\nerror\nerror\nwin\tg8\tforbidden-point trap\n");
    assert_contains(run.err, "positions.txt:3");
    assert_contains(run.err, "Black wins with five");
}

Test(solve_command, takes_the_options_of_every_reader)
{
    const char *file =
        test_write("positions.txt", "\x89\xD4\x8C\x8E\n" FOUR_THREE "\nh8h8\nh8\n"); /* Kagetsu */
    TestRun run = TENGEN_OK("solve", "--vcf", "--file", file, "--code-page", "CP932");
    cr_assert_str_eq(run.out, "none\nwin\th8i8h7h11h6\tfour-three\nerror\nnone\n");

    run = test_expect_status(TENGEN("solve", "--vcf", "--file", file, "--code-page", "CP932", "--strict"), 1);
    cr_assert_str_eq(run.out, "none\nwin\th8i8h7h11h6\tfour-three\n");
    assert_contains(run.err, "positions.txt:3");
}

Test(solve_command, says_unknown_when_the_nodes_run_out)
{
    cr_assert_str_eq(TENGEN_OK("solve", "--vct", "--nodes", "10", THREATS_WIN).out, "unknown\n");
    assert_contains(TENGEN_OK("solve", "--vct", "--json", THREATS_WIN).out,
                    "{\"verdict\": \"win\", \"line\": \"");
}

Test(solve_command, says_when_the_memory_runs_out)
{
    TestRun run = TENGEN_OK("solve", "--vct", "--memory", "1", "h8h9i6j9g9j7g10g8f10e11");
    cr_assert_str_eq(run.out, "unknown\n");
    assert_contains(run.err, "raise --memory");
}

Test(solve_command, proves_a_loss_and_plays_freestyle)
{
    const char *double_three = "f8a1g8d1h9g1h10j1h8";
    assert_contains(TENGEN_OK("solve", "--vcf", "--loss", "--game", "freestyle", double_three).out, "win\t");
    test_expect_status(TENGEN("solve", "--vcf", "--loss", double_three), 1);
}

Test(solve_command, takes_a_diagram_whose_order_of_stones_has_a_foul)
{
    const char *file = test_write("diagram.txt", "f8a1g8c1h9e1h10g1h8i1\n");
    assert_contains(TENGEN_OK("solve", "--vcf", "--check", "--file", file).out, "win\t");
    assert_contains(TENGEN_OK("solve", "--vcf", "f8a1g8c1h9e1h10g1h8i1").out, "win\t");
}

Test(solve_command, wrong_usage_has_status_2)
{
    test_expect_status(TENGEN("solve", "h8"), 2);
    test_expect_status(TENGEN("solve", "--vcf", "--vct", "h8"), 2);
    test_expect_status(TENGEN("solve", "--vcf"), 2);
    test_expect_status(TENGEN("solve", "--vcf", "--file", test_path("absent.txt")), 1);
}

Test(solve_command, saved_proofs_pass_the_check_until_they_are_changed)
{
    const char *file = test_write("positions.txt", "h8\n" THREATS_WIN "\n");
    TENGEN_OK("solve", "--vct", "--file", file, "--proofs", test_path("proofs"));
    cr_assert_not(path_exists(test_path("proofs/1.json")));
    const char *saved = test_path("proofs/2.json");
    assert_contains(TENGEN_OK("proof", "check", saved).out, "Black wins");

    char *text = strdup(test_read(saved));
    strstr(text, "j8k8")[0] = 'b'; /* moves a Black stone that the win needs */
    TestRun run = test_expect_status(TENGEN("proof", "check", test_write("changed.json", text), saved), 1);
    assert_contains(run.out, test_format("invalid\t%s\nvalid\t", test_path("changed.json")));
    assert_contains(run.err, "changed.json: step ");
    free(text);
}

Test(solve_command, proofs_from_self_play_pass_the_check)
{
    const char *build = test_format("BUILD=%s", test_program(""));
    TestRun run =
        test_run((const char *const[]){ "env", build, "scripts/check-proofs.sh", "15", NULL }, NULL);
    assert_contains(test_expect_status(run, 0).out, "passed the check");
}
