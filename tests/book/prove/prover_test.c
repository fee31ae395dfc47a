#include "book/prove/prover.h"

#include "tests/support/rules.h"

static Error err;
static Weights *weights;
static Prover prover;
static Campaign campaign;

static void start_for_black(const char *moves)
{
    weights = weights_open("default", GAME_RENJU, &err);
    ProverSettings settings = {
        .moves = test_moves(moves), .player = player_builtin(weights, 1000), .leaf_nodes = 1000, .width = 1
    };
    assert_ok(opening_rule_parse("none", GAME_RENJU, &settings.rule, &err), err);
    assert_ok(prover_open(&prover, &settings, &err), err);
    prover.roots[WHITE] = prover.roots[BLACK];
    campaign = prover_campaign(&prover);
}

static void finish(void)
{
    json_decref(campaign.settings);
    prover_close(&prover);
    weights_destroy(weights);
}

TestSuite(prover, .fini = finish);

static Job first_job(void)
{
    Plan *plan = plan_create(GAME_RENJU, 0, 0);
    Job job;
    assert_ok(campaign.plan(campaign.context, plan, &err), err);
    plan_job(plan, 0, &job);
    plan_destroy(plan);
    return job;
}

static void answer_search(const char *move, int score)
{
    Job job = first_job();
    cr_assert_eq(job.kind, JOB_SEARCH);
    JobResult result = { .kind = JOB_SEARCH, .search.found.line_count = 1 };
    result.search.found.lines[0] = (SearchLine){ score, 1, { test_cell(move) } };
    assert_ok(campaign.fold(&prover, &job, &result, &err), err);
}

static ProofNode *add_known_position(const char *moves)
{
    MoveList line = test_moves(moves);
    return proof_node(&prover.graph, proof_graph_root(&prover.graph, BLACK, &line));
}

Test(prover, a_sure_attack_goes_straight_to_the_solver)
{
    start_for_black("h8h9i9h7i7g9");
    answer_search("i8", 1500);
    cr_assert_eq(first_job().start.count, 7);
    cr_assert_eq(first_job().kind, JOB_DEFENCES);
}

Test(prover, the_defences_to_a_doubtful_attack_are_searched)
{
    start_for_black("h8h9i9h7i7g9");
    answer_search("i8", 600);
    cr_assert_eq(first_job().start.count, 7);
    cr_assert_eq(first_job().kind, JOB_SEARCH);
}

static uint64_t nodes_after_attack(int score, uint64_t deep_nodes)
{
    start_for_black("h8h9i9h7i7g9");
    answer_search("i8", score);
    prover.settings.deep_nodes = deep_nodes;
    return first_job().search.nodes;
}

Test(prover, a_doubtful_attack_is_searched_as_deeply_as_allowed)
{
    cr_assert_eq(nodes_after_attack(300, 200000), 200000);
}

Test(prover, a_good_attack_is_searched_less)
{
    uint64_t nodes = nodes_after_attack(1000, 200000);
    cr_assert(nodes > 1000 && nodes < 50000);
}

Test(prover, without_deep_nodes_every_search_has_the_players)
{
    cr_assert_eq(nodes_after_attack(300, 0), 0);
}

Test(prover, an_attack_into_a_proved_position_is_taken_without_a_search)
{
    start_for_black("h8h9i9h7i7g9");
    add_known_position("h8h7i8g9i9h9i7")->rest = REST_NONE;
    Job job = first_job();
    cr_assert_eq(job.kind, JOB_DEFENCES);
    assert_ok(campaign.fold(&prover, &job, &(JobResult){ .kind = JOB_DEFENCES }, &err), err);
    cr_assert_eq(proof_node(&prover.graph, prover_leading_root(&prover))->cost, 0);
}

Test(prover, an_attack_into_a_bad_position_is_left_to_the_search)
{
    start_for_black("h8h9i9h7i7g9");
    add_known_position("h8h9i9h7i7g9a1")->rest_score = -500;
    cr_assert_eq(first_job().kind, JOB_SEARCH);
}

Test(prover, nothing_is_tried_beside_the_block_of_a_four)
{
    start_for_black("h8a1i9a2i7a3g12a4");
    answer_search("a5", 600);
    cr_assert_eq(proof_node(&prover.graph, prover.roots[BLACK])->rest, REST_NONE);
}

Test(prover, the_defence_likeliest_to_hold_goes_before_the_dearest)
{
    start_for_black("h8h9i9h7i7g9");
    answer_search("i8", 600);
    MoveList line = test_moves("h8h9i9h7i7g9i8");
    NodeId attacked = proof_graph_root(&prover.graph, BLACK, &line);
    proof_graph_extend(&prover.graph, attacked, test_cell("i6"), REST_UNSEARCHED, 900);
    proof_graph_extend(&prover.graph, attacked, test_cell("i10"), REST_NONE, 0);
    proof_node(&prover.graph, attacked)->rest = REST_NONE;
    line.cells[line.count++] = test_cell("i10");
    NodeId dear = proof_graph_root(&prover.graph, BLACK, &line);
    proof_graph_extend(&prover.graph, dear, test_cell("i6"), REST_QUIET, 1000);
    cr_assert_eq(first_job().start.cells[7], test_cell("i6"));
}
