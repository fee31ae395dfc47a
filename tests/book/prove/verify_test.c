/* The checker must refuse every certificate that is wrong, however little. */
#include "book/prove/verify.h"

#include "engine/opening_rules/offers.h"
#include "tests/support/rules.h"

/* Black's two fifth moves after h8 h9 i9 k11, under RIF. */
static const char FIXTURE[] = "tests/fixtures/proof-2.proof";

static Certificate certificate;
static Error err;

static void load(void)
{
    assert_ok(certificate_load(FIXTURE, &certificate, &err), err);
}

static void release(void)
{
    certificate_free(&certificate);
}

TestSuite(certificate, .init = load, .fini = release);

static const char *verdict(int threads)
{
    VerifyReport report;
    return certificate_verify(&certificate, (VerifyOptions){ .threads = threads }, &report, &err)
               ? "valid"
               : err.message;
}

static void claim(const char *rule, const char *moves, Reply reply)
{
    release();
    assert_ok(opening_rule_parse(rule, GAME_RENJU, &certificate.rule, &err), err);
    ARRAY_ADD(&certificate.claims, test_moves(moves));
    ARRAY_ADD(&certificate.lemmas, (Lemma){ 0, reply.attack != CELL_NONE, NO_LEMMA, 0 });
    ARRAY_ADD(&certificate.replies, reply);
}

Test(certificate, a_file_of_version_2_is_valid_and_written_again_as_it_is)
{
    cr_assert_str_eq(verdict(2), "valid");
    Buffer bytes = { 0 };
    Certificate copy;
    assert_ok(certificate_encode(&certificate, &bytes, &err) &&
                  certificate_decode("copy", bytes.data, bytes.size, &copy, &err),
              err);
    cr_assert(copy.lemmas.count == certificate.lemmas.count &&
              copy.replies.count == certificate.replies.count);
    for (size_t i = 0; i < copy.replies.count; i++) {
        Reply a = copy.replies.items[i];
        Reply b = certificate.replies.items[i];
        cr_assert(a.defence == b.defence && a.attack == b.attack && a.lemma == b.lemma);
    }
    certificate_free(&copy);
    bytes.data[bytes.size - 6] ^= 1;
    cr_assert_not(certificate_decode("copy", bytes.data, bytes.size, &copy, &err));
    certificate_free(&copy);
    buffer_free(&bytes);
}

Test(certificate, a_dropped_defence_is_refused)
{
    const Reply none = { CELL_NONE, CELL_NONE, NO_LEMMA };
    claim("none", "h8 a1 h9 c1 h10 e1 h11", none);
    cr_assert_str_eq(verdict(1), "valid");
    claim("none", "h8 h7 h9 a1 h10 o1 h11", none);
    assert_contains(verdict(1), "h11 h12: this defence has no answer");
    claim("none", "h8 a1 h9 b1 h10 c1 o15 d1 h11", none);
    assert_contains(verdict(1), "this defence has no answer");
    claim("none", "h8 a1 h9 c1 h10 e1 h11 o15 pass", none);
    assert_contains(verdict(1), "a second pass draws");
    claim("rif", "h8 h9 i9", none);
    assert_contains(verdict(1), "this defence has no answer");
}

Test(certificate, a_forbidden_or_impossible_attack_is_refused)
{
    claim("none", "h8 a1 h9 c1 h10 e1 e11 d11 f11 g1 g11 i1",
          (Reply){ CELL_NONE, test_moves("h11").cells[0], NO_LEMMA });
    assert_contains(verdict(1), "h11: the last move is forbidden");
    certificate.replies.items[0].attack = CELL_CENTRE;
    assert_contains(verdict(1), "cannot be played");
    certificate.replies.items[0].attack = test_moves("h7").cells[0];
    assert_contains(verdict(1), "makes no five");
    claim("tarannikov", "h8 h9 i9 g7", (Reply){ CELL_NONE, test_moves("a1").cells[0], NO_LEMMA });
    assert_contains(verdict(1), "the rule does not allow");
}

Test(certificate, too_few_offers_or_two_symmetrical_ones_are_refused)
{
    Reply *offers = certificate.replies.items;
    cr_assert_eq(certificate.lemmas.items[0].reply_count, 2);
    CellSet twins = offer_twins(certificate.claims.items[0].cells, offers[0].attack);
    cell_set_remove(&twins, offers[0].attack);
    offers[1] =
        (Reply){ CELL_NONE, cell_set_any(twins) ? cell_set_first(twins) : offers[0].attack, offers[0].lemma };
    assert_contains(verdict(1), "two of the offers are symmetrical");
    certificate.lemmas.items[0].reply_count = 1;
    assert_contains(verdict(1), "asks for more winning moves");
}

Test(certificate, a_wrong_transposition_is_refused)
{
    certificate.replies.items[1].lemma = certificate.replies.items[0].lemma;
    const char *alone = test_format("%s", verdict(1));
    assert_contains(alone, "goes on from another position");
    cr_assert_str_eq(verdict(3), alone);
}
