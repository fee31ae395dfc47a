/* analyse, bench, tune fit and tune show, as a user runs them. */
#include <jansson.h>

#include "base/file.h"
#include "tests/support/support.h"

Test(engine_commands, analyse_lists_moves_and_proves_a_win)
{
    assert_contains(TENGEN_OK("analyse", "kagetsu", "--nodes", "2000", "--lines", "3").out, "\n 3  ");
    const char *trap = "h8 g6 f6 g5 f7 g4 h7 a1 g8 a3 g2";
    assert_contains(TENGEN_OK("analyse", trap, "--lines", "1", "--nodes", "5000").out,
                    "[White wins, proved: forbidden-point trap]");
    const char *json = TENGEN_OK("analyse", trap, "--lines", "1", "--depth", "3", "--json").out;
    assert_contains(json, "\"value\": 0.0");
    assert_contains(json, "\"proved\": true");
}

Test(engine_commands, analyse_shows_a_whole_line_wherever_the_limit_falls)
{
    for (int nodes = 6000; nodes <= 24000; nodes += 2000) {
        const char *json =
            TENGEN_OK("analyse", "h8i9h6h9i7", "--lines", "1", "--nodes", test_format("%d", nodes), "--json")
                .out;
        const char *line = strstr(json, "\"line\": \"");
        cr_assert(line);
        cr_assert_geq(strcspn(line + strlen("\"line\": \""), "\""), strlen("j8k7j7"), "%s", json);
    }
}

Test(engine_commands, analyse_refuses_a_finished_game)
{
    assert_contains(test_expect_status(TENGEN("analyse", "h8a1i8a3j8a5k8a7l8"), 1).err, "Black wins");
}

Test(engine_commands, bench_has_one_signature_with_or_without_avx2)
{
    test_skip_if_sanitized();
    const char *signature = strstr(TENGEN_OK("bench", "--depth", "2").out, "signature: ");
    cr_assert(signature);
    assert_contains(TENGEN_OK("bench", "--depth", "2", "--portable").out, signature);
}

Test(engine_commands, fit_writes_weights_that_show_and_survive_the_text_form)
{
    const char *games = test_path("games");
    const char *weights = test_path("fitted");
    TENGEN_OK("selfplay", "--out", games, "--openings", "all", "--games", "8", "--nodes", "30");
    assert_contains(TENGEN_OK("tune", "fit", games, "--out", weights, "--epochs", "2", "--threads", "1",
                              "--checkpoint", test_path("checkpoint"))
                        .out,
                    "validation");
    const char *shown = TENGEN_OK("tune", "show", weights).out;
    assert_contains(shown, "fit: ");
    assert_contains(shown, "White open three");
    cr_assert_str_eq(TENGEN_OK("tune", "show", test_path("checkpoint")).out, shown);

    const char *text = test_write("text", TENGEN_OK("tune", "show", weights, "--text").out);
    TENGEN_OK("tune", "show", text, "--out", test_path("again"));
    cr_assert_str_eq(TENGEN_OK("tune", "show", test_path("again")).out, shown);

    assert_contains(
        test_expect_status(TENGEN("tune", "fit", games, "--out", weights, "--game", "freestyle"), 1).err,
        "these are renju games");
    test_expect_status(TENGEN("tune", "fit", games, "--out", weights, "--epochs", "1", "--threads", "1",
                              "--learning-rate", "90"),
                       1);
    cr_assert_str_eq(TENGEN_OK("tune", "show", weights).out, shown);
}

Test(engine_commands, fit_needs_games_with_results)
{
    const char *out = test_path("none");
    assert_contains(
        test_expect_status(TENGEN("tune", "fit", test_write("lines", "h8 i9 j10\n"), "--out", out), 1).err,
        "no finished games");
    cr_assert_not(path_exists(out));
}

Test(analyse, values_the_move_asked_for_beside_the_best)
{
    const char *out = TENGEN_OK("analyse", "h8a1i8a3j8", "--nodes", "5000", "--lines", "1", "--move", "O15",
                                "--threads", "2", "--memory", "1", "--json")
                          .out;
    json_t *root = json_loads(out, 0, NULL);
    const char *move = NULL;
    double value = 0;
    cr_assert_eq(json_unpack(root, "{s:{s:s, s:F}}", "asked", "move", &move, "value", &value), 0, "%s", out);
    cr_assert(strcmp(move, "o15") == 0 && value == 1);
    cr_assert_eq(json_array_size(json_object_get(root, "moves")), 1);
    json_decref(root);
    assert_contains(TENGEN_OK("analyse", "D4", "--nodes", "500", "--move", "a1").out, "asked  a1");
    assert_contains(test_expect_status(TENGEN("analyse", "D4", "--move", "h8"), 1).err, "cannot play h8");
    assert_contains(test_expect_status(TENGEN("analyse", "D4", "--move", "a1a2"), 1).err, "one point");
}
