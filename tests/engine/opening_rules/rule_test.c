#include "engine/opening_rules/rule.h"

#include "base/key_set.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/opening_rules/offers.h"
#include "engine/opening_rules/sequence.h"
#include "engine/rules/symmetry.h"
#include "tests/support/support.h"

static OpeningRule rule_named(const char *name)
{
    Error err;
    OpeningRule rule;
    assert_ok(opening_rule_parse(name, GAME_RENJU, &rule, &err), err);
    return rule;
}

Test(opening_rules, names_are_read_as_people_type_them)
{
    cr_assert_str_eq(rule_named(NULL).name, "rif");
    cr_assert_str_eq(rule_named(" RIF ").name, "rif");
    cr_assert_str_eq(rule_named("Taraguchi 10").name, "taraguchi-10");
    cr_assert_str_eq(rule_named("taraguchi").name, "taraguchi-5");
    cr_assert_str_eq(rule_named("soosyrv8").name, "soosyrv-8");
    cr_assert_str_eq(rule_named("soosyrv").name, "soosyrv-4");
    cr_assert_str_eq(rule_named("Yamaguchi_52").name, "yamaguchi-52");
    for (int i = 0; i < opening_rule_count(); i++)
        cr_assert_str_eq(rule_named(opening_rule_at(i).name).name, opening_rule_at(i).name);

    Error err;
    OpeningRule rule;
    cr_assert_not(opening_rule_parse("yamagushi", GAME_RENJU, &rule, &err));
    assert_contains(err.message, "did you mean yamaguchi?");
    const char *wrong[] = { "", "taraguchi-0", "soosyrv-N", "soosyrv-999", "rif-2", "jonsson-4" };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        cr_assert_not(opening_rule_parse(wrong[i], GAME_RENJU, &rule, &err), "%s", wrong[i]);
}

static size_t distinct_openings(const char *name)
{
    OpeningRule rule = rule_named(name);
    Cell openings[RULE_MAX_OPENINGS][3];
    int count = opening_rule_openings(&rule, openings);
    KeySet keys = { 0 };
    for (int i = 0; i < count; i++) {
        SymmetricKey key = symmetric_key_of(openings[i], 3);
        key_set_add(&keys, symmetric_key_canonical(&key, NULL));
    }
    size_t distinct = keys.count;
    key_set_free(&keys);
    cr_assert_eq(distinct, (size_t)count);
    return distinct;
}

Test(opening_rules, each_has_its_number_of_openings)
{
    cr_assert_eq(distinct_openings("free"), 26);
    cr_assert_eq(distinct_openings("rif"), 26);
    cr_assert_eq(distinct_openings("taraguchi-10"), 26);
    cr_assert_eq(distinct_openings("swap"), 24);
    cr_assert_eq(distinct_openings("alternate-swap"), 24);
    cr_assert_eq(distinct_openings("yamaguchi-52"), 52);
    cr_assert_eq(distinct_openings("yamaguchi-7x7"), 52);
}

static const char *twins_text(const char *moves, const char *offer)
{
    MoveList list;
    Cell cells[BOARD_POINTS];
    cr_assert(moves_parse(moves, &list, NULL) && cell_parse(offer, cells));
    int count = cell_set_list(offer_twins(list.cells, cells[0]), cells);
    return test_format("%s", moves_text_spaced(cells, count).text);
}

Test(opening_rules, offers_clash_by_the_symmetry_of_the_shape)
{
    cr_assert_str_eq(twins_text("h8 h9 h6 h5", "g8"), "g6 i6 g8 i8");
    cr_assert_str_eq(twins_text("h8 h9 h10 i9", "i8"), "i8 i10");
    cr_assert_str_eq(twins_text("h8 h9 i9 i8", "g7"), "g7 j10");
    cr_assert_str_eq(twins_text("h8 h9 h6 h5", "a15"), "a15 o15"); /* the other two are off the board */
    cr_assert_str_eq(twins_text("h8 h9 j10 g7", "i9"), "i9");
}

/* The counts are known from an independent enumeration. */
Test(opening_rules, symmetrical_four_move_sequences_number_84_and_72)
{
    int sequences = 0;
    int by_board = 0;
    int by_shape_alone = 0;
    for (const Opening *opening = OPENINGS; opening < OPENINGS + OPENING_COUNT; opening++) {
        SymmetricKey three = symmetric_key_of(opening->cells, 3);
        CELL_SET_FOR_EACH (fourth, cell_set_whole_board()) {
            if (memchr(opening->cells, fourth, 3) || symmetric_key_representative(&three, fourth) != fourth)
                continue;
            Cell moves[] = { opening->cells[0], opening->cells[1], opening->cells[2], fourth };
            SymmetricKey four = symmetric_key_of(moves, 4);
            bool board = false;
            bool shape = false;
            CELL_SET_FOR_EACH (fifth, cell_set_whole_board()) {
                Cell same = symmetric_key_representative(&four, fifth);
                board |= same != fifth;
                CELL_SET_FOR_EACH (twin, offer_twins(moves, fifth))
                    shape |= symmetric_key_representative(&four, twin) != same;
            }
            sequences++;
            by_board += board;
            by_shape_alone += shape;
        }
    }
    cr_assert_eq(sequences, 5142);
    cr_assert_eq(by_board, 84);
    cr_assert_eq(by_shape_alone, 72, "%d", by_shape_alone);
}

typedef struct {
    const char *rule, *text;
    const char *refusal; /* NULL if it is legal */
} SequenceCase;

static const SequenceCase SEQUENCES[] = {
    { "free", "h8 i9 a1 o15", NULL },
    { "free", "h8 j9", "outside the central 3x3" },
    { "free", "g8", "starts on h8" },
    { "free", "D4 swap", "has no swap" },
    { "opening-swap", "Kagetsu swap a1 a2", NULL },
    { "opening-swap", "h8 h9 k8", "outside the central 5x5" },
    { "opening-swap", "D4 a1 swap", "has no swap" },
    { "alternate-swap", "D12 stay", NULL },
    { "alternate-swap", "h8 g8 j10", "D13 and I13" },
    { "swap", "I13", "D13 and I13" },
    { "swap", "D4 pass", "no pass yet" },
    { "swap", "D4 g7 offer a1 b1 keep a1 pass", "no pass yet" },
    { "swap", "D4 g7 offer a1 b1 keep a1 c3 pass", NULL },
    { "rif", "D4 pass", NULL },
    { "rif", "D11, SWAP, H5, offer: g8, i9; keep g8, i8", NULL },
    { "rif", "D11 h5 offer g8 i6", "g8 and i6 are symmetrical" },
    { "rif", "D11 h5 offer g8 g8", "offered twice" },
    { "rif", "D11 h5 offer g8", "must offer 2 fifth moves, not 1" },
    { "rif", "D11 h5 offer g8 h9", "h9 is occupied" },
    { "rif", "D11 h5 offer g8 i9 keep j9", "j9 was not offered" },
    { "rif", "D11 h5 keep g8", "has no offer to keep" },
    { "rif", "D11 h5 swap", "has no swap after 4 moves" },
    { "rif", "D11 n=2", "has no declaration" },
    { "rif", "D11 swap swap", "has no swap" },
    { "rif", "h8 h9 i8 a1 j8 a2 k8 a3 l8 a4", "move 10" },
    { "yamaguchi", "I1 n=3 swap n5 offer a1 b2 c3 keep c3", NULL },
    { "yamaguchi", "I1 declare 3 g8 offer a1 b2", "must offer 3" },
    { "yamaguchi", "I1 n=0", "not 0" },
    { "yamaguchi", "I1 swap n=3", "has no declaration" },
    { "yamaguchi", "h8 h9 k8", "5x5" },
    { "yamaguchi-52", "h8 h9 k8 n=1", NULL },
    { "yamaguchi-7x7", "h8 h9 l8", "7x7" },
    { "tarannikov", "h8 swap h9 swap j10 swap k11 swap l12 swap a1", NULL },
    { "tarannikov", "D3 l8", "7x7" },
    { "tarannikov", "D3 k8 m8", "9x9" },
    { "tarannikov", "D3 k8 l8 a1 swap", "has no swap" },
    { "taraguchi-2", "D3 k8 swap l8 swap a1", NULL },
    { "taraguchi-2", "D3 k8 stay offer a1 b1 keep a1", NULL },
    { "taraguchi-2", "D3 k8 a1", NULL },
    { "taraguchi-2", "D3 k8 swap a1", "9x9" },
    { "taraguchi-2", "D3 k8 swap offer a1 b1", "has no offer" },
    { "taraguchi-2", "D3 k8 offer a1 b1 keep a1 swap", "has no swap" },
    { "taraguchi-10", "D3 k8 offer a1 b1", "must offer 10" },
    { "soosyrv-8", "D3 swap a1 n=2 swap offer b1 c1 keep b1", NULL },
    { "soosyrv-8", "D3 a1 n=9", "1 to 8" },
    { "soosyrv-8", "D3 n=2", "has no declaration" },
    { "jonsson", "D3 a1 offer b1 c1 d1 e1", "1 to 3" },
    { "sakata", "D3 k8 l8 swap a1", NULL },
    { "sakata", "D3 swap", "has no swap" },
    { "sakata", "D3 k8 m8", "9x9" },
    { "freestyle-swap", "a1 o15 c3 swap", NULL },
    { "none", "a1 a1", "a1 is occupied" },
    { "rif", "Kagestu", "did you mean Kagetsu?" },
};

Test(opening_rules, sequences_are_checked_step_by_step)
{
    for (const SequenceCase *at = SEQUENCES; at < SEQUENCES + sizeof SEQUENCES / sizeof *at; at++) {
        Error err = { "" };
        OpeningRule rule = rule_named(at->rule);
        OpeningSequence sequence = opening_sequence_start(&rule);
        bool legal = opening_sequence_read(&sequence, at->text, GAME_RENJU, &err);
        cr_expect(at->refusal ? !legal && strstr(err.message, at->refusal) : legal, "%s, %s: %s", at->rule,
                  at->text, legal ? "legal" : err.message);
    }
}

Test(opening_rules, a_sequence_knows_who_holds_black_and_what_was_left_out)
{
    OpeningRule rule = rule_named("soosyrv-8");
    OpeningSequence sequence = opening_sequence_start(&rule);
    cr_assert(opening_sequence_read(&sequence, "D3 swap g7 n=2", GAME_RENJU, NULL));
    cr_assert(sequence.swapped && !sequence.incomplete);
    cr_assert(opening_sequence_read(&sequence, "swap i9", GAME_RENJU, NULL));
    cr_assert(!sequence.swapped && sequence.incomplete);
    cr_assert_eq(rule.steps[sequence.step].kind, STEP_END);
}
