/* The checker must refuse every proof that is wrong, however little. */
#include "tests/support/solving.h"

static const char HEADER[] = "{\"format\": \"tengen-proof\", \"version\": 1, \"game\": \"%s\", "
                             "\"attacker\": \"%s\", \"position\": \"%s\", \"steps\": [%s]}";

/* The reason for refusing it, or "valid". */
static const char *judge_text(const char *text)
{
    Proof proof = { 0 };
    Error err;
    bool valid = proof_parse(text, strlen(text), &proof, &err) && proof_check(&proof, NULL, &err);
    proof_free(&proof);
    return valid ? "valid" : test_format("refused: %s", err.message);
}

/* `steps` may use ' for ". */
static const char *judge(const char *game, const char *attacker, const char *position, const char *steps)
{
    char *text = strdup(test_format(HEADER, game, attacker, position, steps));
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    const char *verdict = judge_text(text);
    free(text);
    return verdict;
}

static const char THREE[] = "h8 a1 h9 c1 h10 e1";
static const char OPEN_FOUR[] =
    "{'move':'h11','defences':{'h7':2},'otherwise':1},{'move':'h7'},{'move':'h12'}";

Test(checker, accepts_an_open_four)
{
    cr_assert_str_eq(judge("renju", "black", THREE, OPEN_FOUR), "valid");
}

Test(checker, names_the_defence_that_refutes_a_proof)
{
    assert_contains(judge("renju", "black", THREE, "{'move':'h11','otherwise':1},{'move':'h7'}"),
                    "h11 h7 h7: the attacker's move is not on an empty point");
    assert_contains(judge("renju", "black", THREE, "{'move':'h11'}"), "h11 pass: this defence has no answer");
    assert_contains(judge("renju", "black", "h8 h12 h9 c1 h10 e1", OPEN_FOUR), "h11 h7 h12: the attacker's");
    assert_contains(judge("renju", "black", "h8 a1 h9 b1 h10 c1 o15 d1", OPEN_FOUR),
                    "h11 e1: the defender wins");
}

Test(checker, sees_the_four_that_a_forced_block_makes)
{
    const char *steps = "{'move':'h11','defences':{'h12':2},'otherwise':1},{'move':'h12'},"
                        "{'move':'f3','defences':{'b3':4},'otherwise':3},{'move':'b3'},{'move':'g3'}";
    cr_assert_str_eq(judge("renju", "black", "h8 h7 h9 e12 h10 f12 c3 o5 d3 o1 e3 o3", steps), "valid");
    assert_contains(judge("renju", "black", "h8 h7 h9 e12 h10 f12 c3 g12 d3 o1 e3 o3", steps),
                    "h11 h12 f3 d12: the defender wins");
}

Test(checker, knows_the_fouls_of_each_game)
{
    const char *double_four = "h8 a1 h9 c1 h10 e1 e11 d11 f11 g1 g11 i1";
    assert_contains(judge("renju", "black", double_four, OPEN_FOUR), "h11: the attacker's move is forbidden");
    cr_assert_str_eq(judge("freestyle", "black", double_four, OPEN_FOUR), "valid");

    const char *trap = "h8 g6 f6 g5 f7 g4 h7 a1 g2";
    const char *steps = "{'move':'g3','otherwise':1},{'move':'g7'}";
    cr_assert_str_eq(judge("renju", "white", trap, steps), "valid");
    assert_contains(judge("freestyle", "white", trap, steps), "refused: step 1: g3 g7 g7");
}

Test(checker, tries_the_pass)
{
    const char *steps = "{'move':null,'defences':{'h7':2},'otherwise':1},{'move':'h7'},{'move':'h12'}";
    cr_assert_str_eq(judge("renju", "black", "h8 a1 h9 c1 h10 e1 h11", steps), "valid");
    assert_contains(judge("renju", "black", "h8 a1 h9 c1 h10 e1 h11 g1 pass", steps),
                    "pass: the game is drawn");
}

Test(checker, refuses_bad_positions_and_turns)
{
    assert_contains(judge("renju", "white", THREE, OPEN_FOUR), "\"move\" must be null");
    assert_contains(judge("renju", "black", THREE, "{'move':'pass'}"), "not on an empty point");
    assert_contains(judge("renju", "black", THREE, "{'move':null}"), "not on an empty point");
    assert_contains(judge("renju", "black", "h8 h8", OPEN_FOUR), "move 2 of the position, h8");
    assert_contains(judge("renju", "white", "f8 a1 g8 c1 h9 e1 h10 g1 h8", OPEN_FOUR), "already over");
}

Test(checker, refuses_proofs_that_would_take_for_ever)
{
    assert_contains(judge("renju", "black", THREE, "{'move':'o15','otherwise':0}"), "not on an empty point");
    assert_contains(judge("renju", "black", THREE,
                          "{'move':'o15','otherwise':1},{'move':'o13','otherwise':2},{'move':'o11'}"),
                    "every move must be a four");
    assert_contains(judge("renju", "black", "h8 a9 h9 o1 h10 a15",
                          "{'move':'o15','defences':{'pass':1,'a1':1}},"
                          "{'move':'h11','defences':{'h7':3},'otherwise':2},{'move':'h7'},{'move':'h12'}"),
                    "two different positions");
}

Test(checker, refuses_every_tampered_copy_of_a_real_proof)
{
    Proof proof = { 0 };
    Error err;
    assert_ok(proof_load("tests/fixtures/proof-1.json", &proof, &err), err);
    assert_ok(proof_check(&proof, NULL, &err), err);
    cr_assert_gt(proof.steps.count, 15);

    for (size_t i = 0; i < proof.steps.count; i++) {
        ProofStep kept = proof.steps.items[i];
        proof.steps.items[i].move = test_cell("o1");
        cr_expect_not(proof_check(&proof, NULL, &err), "step %zu with another move", i);
        proof.steps.items[i] = kept;
        proof.steps.items[i].otherwise = PROOF_NO_STEP;
        cr_expect(kept.otherwise == PROOF_NO_STEP || !proof_check(&proof, NULL, &err), "step %zu cut", i);
        proof.steps.items[i] = kept;
        proof.steps.items[i].defence_count = 0;
        cr_expect(kept.defence_count == 0 || !proof_check(&proof, NULL, &err), "step %zu undefended", i);
        proof.steps.items[i] = kept;
    }
    proof_free(&proof);
}

Test(proof_file, errors_name_the_place)
{
    assert_contains(judge_text("{\"format\":\n]"), "line 2, column 1");
    assert_contains(judge_text("[]"), "not a proof");
    assert_contains(judge_text("{\"format\": \"tengen-proof\", \"version\": 2}"), "has version 2");
    assert_contains(judge_text("{\"format\": \"tengen-proof\"}"), "\"version\" must be");
    assert_contains(judge("gomoku", "black", THREE, OPEN_FOUR), "\"game\" must be");
    assert_contains(judge("renju", "red", THREE, OPEN_FOUR), "\"attacker\" must be");
    assert_contains(judge("renju", "black", "h8 z9", OPEN_FOUR), "\"position\": ");
    assert_contains(judge("renju", "black", THREE, ""), "at least one step");
    assert_contains(judge("renju", "black", THREE, "{'move':'h7'},7"), "step 1: expected an object");
    assert_contains(judge("renju", "black", THREE, "{'move':'h16'}"), "step 0: 'h16' is not a point");
    assert_contains(judge("renju", "black", THREE, "{'move':'h7','otherwise':1}"), "from 0 to 0");
    assert_contains(judge("renju", "black", THREE, "{'move':'h7','defences':{'h6':-1}}"), "from 0 to 0");
    assert_contains(judge("renju", "black", THREE, "{'move':'h7','defences':[]}"), "must be an object");
}

Test(proof_file, version_1_is_written_back_unchanged)
{
    Proof proof = { 0 };
    Error err;
    assert_ok(proof_load("tests/fixtures/proof-1.json", &proof, &err), err);
    assert_ok(proof_save(&proof, test_path("copy.json"), &err), err);
    cr_assert_str_eq(test_read(test_path("copy.json")), test_read("tests/fixtures/proof-1.json"));
    proof_free(&proof);
}
