#include "selfplay/jobs/player.h"

#include "tests/support/support.h"

static Player parsed(const char *spec)
{
    Player player;
    Weights *weights = NULL;
    Error err;
    assert_ok(player_parse(spec, GAME_RENJU, 777, &player, &weights, &err), err);
    cr_assert(player.weights == weights && player.weights_id == weights_id(weights));
    weights_destroy(weights);
    return player;
}

static void assert_refused(const char *spec, const char *reason)
{
    Player player;
    Weights *weights = NULL;
    Error err;
    cr_assert_not(player_parse(spec, GAME_RENJU, 777, &player, &weights, &err), "%s", spec);
    cr_assert_null(weights);
    assert_contains(err.message, reason);
}

Test(player, reads_a_spec_as_people_type_it)
{
    cr_assert_eq(parsed("").nodes, 777);
    cr_assert_eq(parsed("depth=3").nodes, 0);
    Player player = parsed(" Nodes = 5k , HASH=2,time=40,");
    cr_assert(player.nodes == 5000 && player.table_bytes == 2 << 20 && player.milliseconds == 40);
    const ParamSpec *param = &SEARCH_PARAM_SPECS[0];
    player = parsed(test_format("%s=%d", param->name, param->max));
    cr_assert_eq(search_params_get(&player.params, param), param->max);
}

Test(player, reads_an_outside_engine)
{
    Player player = parsed("option.Max_Memory=a\\,b=c,engine=./pbrain-x,scale=250,timeout=900");
    cr_assert_eq(player.outside.path[0], '/');
    assert_contains(player.outside.path, "/pbrain-x");
    cr_assert(player.outside.scale == 250 && player.outside.timeout_ms == 900);
    cr_assert_str_eq(player.outside.options[0].name, "Max_Memory");
    cr_assert_str_eq(player.outside.options[0].value, "a,b=c");
}

Test(player, names_what_is_wrong)
{
    assert_refused("node=5", "did you mean nodes?");
    assert_refused("nodes=5,000", "'000' is not KEY=VALUE");
    assert_refused("nodes=5,nodes=6", "nodes is given twice");
    assert_refused("nodes=0", "nodes: ");
    assert_refused("weights=", "weights has no value");
    assert_refused("weights=/no/such.weights", "/no/such.weights");
    assert_refused("option.x=1", "needs engine=PATH");
    assert_refused("engine=x,hash=4", "for Tengen itself");
    const ParamSpec *param = &SEARCH_PARAM_SPECS[0];
    assert_refused(test_format("%s=%d", param->name, param->max + 1), param->name);
}
