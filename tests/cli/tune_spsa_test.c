#include "engine/weights/weights.h"
#include "tests/support/support.h"

Test(tune_spsa_command, resumes_to_the_same_weights_and_changes_only_what_is_named)
{
    const ParamSpec *named = &SEARCH_PARAM_SPECS[0];
    int start = named->initial == named->max ? named->min : named->max;
    const char *params =
        test_format("%s=%d:%d:%d:%d", named->name, start, named->min, named->max, named->step);
#define SPSA(folder, ...)                                                                                    \
    TENGEN_OK("tune", "spsa", "--out", test_path(folder), "--player", "nodes=100", "--params", params,       \
              "--openings", "all", "--batch", "2", __VA_ARGS__)
    SPSA("parts", "--pairs", "2", "--threads", "1");
    assert_contains(SPSA("parts", "--pairs", "6").out, named->name);
    SPSA("whole", "--pairs", "6");
#undef SPSA
    cr_assert_str_eq(test_read(test_path("parts/spsa.csv")), test_read(test_path("whole/spsa.csv")));

    Error err;
    Weights *tuned = weights_load(test_path("parts/tuned.weights"), &err);
    Weights *before = weights_open(NULL, GAME_RENJU, &err);
    assert_ok(tuned && before, err);
    assert_contains(tuned->origin, "tune spsa");
    cr_assert_float_eq(search_params_get(&tuned->params, named), start, named->step);
    search_params_set(&tuned->params, named, search_params_get(&before->params, named));
    cr_assert_eq(weights_id(tuned), weights_id(before));
    weights_destroy(tuned);
    weights_destroy(before);
}

Test(tune_spsa_command, sends_an_outside_engine_its_options)
{
    /* The mock crashes at the ply that its option names, which is always within the game. */
    const char *player =
        test_format("engine=%s,nodes=10,option.fault=crash", test_program("test-programs/mock_engine"));
    TestRun run = TENGEN("tune", "spsa", "--out", test_path("early"), "--player", player, "--openings", "D4",
                         "--pairs", "1", "--params", "fault_ply=4:3:5:0.1");
    assert_contains(test_expect_status(run, 1).err, "an outside engine failed in each");

    run = TENGEN_OK("tune", "spsa", "--out", test_path("never"), "--player", player, "--openings", "D4",
                    "--pairs", "1", "--params", "fault_ply=900:800:1000:10");
    assert_contains(run.out, "fault_ply");
    assert_contains(test_read(test_path("never/spsa.csv")), "pairs,fault_ply\n0,900\n1,900\n");
}
