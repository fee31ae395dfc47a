/* Each rule on a small tree, with the answer worked out on paper. */
#include <math.h>

#include "base/maths.h"
#include "book/study/consultation.h"
#include "book/study/row.h"
#include "engine/notation/moves.h"
#include "tests/support/books.h"

enum { DEEP_NODES = 1000000000 }; /* so that scores count as they stand */

#define SOSEI "h8h9j10"
#define assert_near(found, wanted) cr_assert_float_eq(found, wanted, 0.002, "%.4f, not %.4f", found, wanted)

/* Gives `moves` these values, in percent for Black, as "g8=90 g9=70". With `complete`, there are no others;
 * otherwise the last is the best move outside the book. */
static void rank_moves(Book *book, const char *moves, const char *values, bool complete)
{
    MoveList line = books_moves(moves);
    SearchResult found = books_search_result(values);
    for (SearchLine *at = found.lines; at < found.lines + found.line_count; at++)
        at->score =
            (int)lround((line.count % 2 ? -SCORE_SCALE : SCORE_SCALE) * maths_logit(at->score / 100.0));
    FoldedSearch search = { DEEP_NODES, found.line_count + complete, NULL, &found };
    cr_assert(book_fold_search(book, line.cells, line.count, &search, NULL));
    book_back_up(book);
}

/*  fourth   fifth moves, best first (a1 and b1 lie outside the 9x9; l8 lies outside the 7x7)
 *  g7       80  62  45  20
 *  i7       90  56  30  10
 *  l8       70  66  51  40
 *  i8       95  93  a1 52  b1 35                                                                       */
static Book *small_book(void)
{
    Book *book = books_create();
    rank_moves(book, SOSEI, "l8=70 g7=80 i7=90 i8=95", true);
    rank_moves(book, SOSEI "g7", "g8=80 g9=62 g10=45 g11=20", true);
    rank_moves(book, SOSEI "i7", "g8=90 g9=56 g10=30 g11=10", true);
    rank_moves(book, SOSEI "l8", "g8=70 g9=66 g10=51 g11=40", true);
    rank_moves(book, SOSEI "i8", "g8=95 g9=93 a1=52 b1=35", true);
    return book;
}

static StudyTables tables_under(const Book *book, const char *rule_name, const char *moves)
{
    Error err;
    OpeningRule rule;
    StudyTables tables;
    MoveList line = books_moves(moves);
    assert_ok(opening_rule_parse(rule_name, GAME_RENJU, &rule, &err), err);
    assert_ok(study_tables_build(&tables, book, &rule, &(LineArray){ .items = &line, .count = 1 }, &err),
              err);
    return tables;
}

static const char *main_line(const OpeningRow *row)
{
    return test_format("%s", moves_text_spaced(row->main_line.cells + 3, row->main_line.count - 3).text);
}

Test(study_rules, each_rule_gives_the_value_worked_out_for_it)
{
    static const struct {
        const char *rule;
        double value, opener;
        int n;
        const char *line;
    } CASES[] = {
        { "free", 0.70, 0.70, 1, "l8 g8" }, /* the least of the best */
        { "opening-swap", 0.70, 0.30, 1, "l8 g8" },
        { "alternate-swap", 0.70, 0.30, 1, "l8 g8" },
        { "swap", 0.56, 0.44, 2, "i7 g9" }, /* the least of the second best */
        { "rif", 0.56, 0.44, 2, "i7 g9" },
        { "yamaguchi", 0.56, 0.44, 2, "i7 g9" }, /* n = 1 to 4 give 70, 56, 30, 10 */
        { "yamaguchi-52", 0.56, 0.44, 2, "i7 g9" },
        { "yamaguchi-7x7", 0.56, 0.44, 2, "i7 g9" },
        /* The fifth mover wants balance, so the fourth mover, who would give him the choice, does too. */
        { "tarannikov", 0.45, 0.45, 1, "g7 g10" },
        { "taraguchi-4", 0.45, 0.45, 1, "g7 g10" },
        { "soosyrv-8", 0.51, 0.49, 3, "l8 g10" },
        { "soosyrv-2", 0.56, 0.44, 2, "i7 g9" },
        { "jonsson", 0.51, 0.49, 3, "l8 g10" },
        { "sakata", 0.45, 0.55, 1, "g7 g10" }, /* the opener chooses last */
    };
    Book *book = small_book();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        StudyTables tables = tables_under(book, CASES[i].rule, SOSEI);
        const OpeningRow *row = tables.openings;
        cr_expect(row->value.known && fabs(row->value.value - CASES[i].value) < 0.002 &&
                      fabs(row->opener_value - CASES[i].opener) < 0.002 && row->n == CASES[i].n &&
                      strcmp(main_line(row), CASES[i].line) == 0,
                  "%s: %.3f, opener %.3f, n %d, %s %s", CASES[i].rule, row->value.value, row->opener_value,
                  row->n, main_line(row), row->note);
        cr_expect(row->value.low < row->value.value && row->value.value < row->value.high);
        cr_expect_eq(row->fourths->move, row->main_line.cells[3], "%s", CASES[i].rule);
        study_tables_free(&tables);
    }
    book_destroy(book);
}

Test(study_rules, black_offers_under_taraguchi_when_that_beats_an_even_game)
{
    Book *book = books_create();
    rank_moves(book, SOSEI "g7", "g8=90 g9=80 g10=75 g11=50", true);
    StudyTables tables = tables_under(book, "taraguchi-3", SOSEI);
    assert_near(tables.openings->value.value, 0.75);
    assert_near(tables.openings->opener_value, 0.25);
    cr_assert_eq(tables.openings->n, 3);
    study_tables_free(&tables);
    book_destroy(book);
}

Test(study_rules, of_two_equally_good_choices_the_lower_is_given)
{
    Book *book = books_create();
    rank_moves(book, SOSEI "g7", "g8=90 g9=60 g10=40 g11=10", true);
    const char *rules[] = { "yamaguchi", "soosyrv-4", "tarannikov", "sakata" };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        StudyTables tables = tables_under(book, rules[i], SOSEI);
        assert_near(tables.openings->value.value, 0.40);
        study_tables_free(&tables);
    }
    book_destroy(book);
}

Test(study_rules, offers_that_the_shape_makes_equal_count_once)
{
    Book *book = books_create();
    rank_moves(book, "h8h9h10i9", "i8=90 i10=88 g9=60 j9=30", true);
    StudyTables tables = tables_under(book, "rif", "h8h9h10");
    assert_near(tables.openings->value.value, 0.60);
    assert_near(tables.openings->by_offers[2].value, 0.30);
    cr_assert_not(tables.openings->by_offers[3].known);
    cr_assert_eq(tables.openings->fourths->fifth_count, 3);
    study_tables_free(&tables);
    book_destroy(book);
}

Test(study_rules, one_more_offer_never_shows_as_better_for_black)
{
    Book *book = books_create();
    rank_moves(book, SOSEI, "g7=40 i7=90", true);
    rank_moves(book, SOSEI "g7", "g8=40 g9=5", true);
    rank_moves(book, SOSEI "i7", "g8=90 g9=50 g10=8", true);
    StudyTables tables = tables_under(book, "rif", SOSEI);
    assert_near(tables.openings->by_offers[1].value, 0.05);
    cr_assert_not(tables.openings->by_offers[2].known);
    study_tables_free(&tables);
    book_destroy(book);
}

Test(study_rules, the_main_line_ends_on_a_position_that_the_book_has)
{
    Book *book = small_book();
    books_add_search(book, SOSEI "i7g9", 1000, "k6=0");
    book_back_up(book);
    StudyTables tables = tables_under(book, "rif", SOSEI);
    cr_assert_str_eq(main_line(tables.openings), "i7 g9");
    study_tables_free(&tables);
    book_destroy(book);
}

Test(study_rules, a_thin_book_gives_no_value_and_says_why)
{
    Book *book = books_create();
    rank_moves(book, SOSEI "g7", "g8=95 g9=90 g10=85", false);
    const char *rules[] = { "yamaguchi", "soosyrv-8", "taraguchi-10", "tarannikov", "sakata" };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        StudyTables tables = tables_under(book, rules[i], SOSEI);
        cr_expect_not(tables.openings->value.known, "%s", rules[i]);
        assert_contains(tables.openings->note, "too thin");
        study_tables_free(&tables);
    }

    /* White has a better fourth move, but how good is not known. */
    rank_moves(book, SOSEI "i7", "g8=40", true);
    StudyTables tables = tables_under(book, "rif", SOSEI);
    cr_assert_not(tables.openings->value.known);
    study_tables_free(&tables);
    tables = tables_under(book, "rif", "h8i9j10");
    assert_contains(tables.openings->note, "not in it");
    study_tables_free(&tables);
    book_destroy(book);
}

Test(study_rules, an_unstudied_fourth_move_widens_the_interval)
{
    double widths[2];
    for (int complete = 0; complete < 2; complete++) {
        Book *book = books_create();
        rank_moves(book, SOSEI, complete ? "g7=80" : "g7=80 i7=80", complete);
        rank_moves(book, SOSEI "g7", "g8=80 g9=79 g10=30", false);
        StudyTables tables = tables_under(book, "rif", SOSEI);
        assert_near(tables.openings->value.value, 0.79);
        widths[complete] = tables.openings->value.high - tables.openings->value.low;
        study_tables_free(&tables);
        book_destroy(book);
    }
    cr_assert_gt(widths[0], 1.05 * widths[1], "%.4f and %.4f", widths[0], widths[1]);
}

static bool refuse_to_search(void *context, Study *study, Error *err)
{
    (void)context;
    (void)study;
    return error_set(err, "no search");
}

enum { NEXT_STAGE, MOVE_STAGE };

static const char *advice_for(const Book *book, const char *rule_name, const char *text, int stage)
{
    static const char *const ACTIONS[] = { "play", "swap", "stay", "declare", "offer", "keep" };
    static Consultation held;
    Error err;
    OpeningRule rule;
    assert_ok(opening_rule_parse(rule_name, GAME_RENJU, &rule, &err), err);
    AdviceQuestion question = { .sequence = text, .stage = stage, .book = book, .search = refuse_to_search };
    if (!consultation_hold(&held, &question, GAME_RENJU, &rule, &err))
        return held.book_lack ? held.book_lack : test_format("%s", err.message);
    const Advice advice = held.advice;
    const char *words = test_format("%s: %s", colour_name(advice.player), ACTIONS[advice.choices->action]);
    for (const Choice *choice = advice.choices; choice < advice.choices + advice.advised; choice++)
        if (choice->n || choice->move != CELL_NONE)
            words = test_format("%s %s", words,
                                choice->n ? test_format("%d", choice->n) : cell_text(choice->move).text);
    return words;
}

Test(study_advice, follows_the_small_tree)
{
    Book *book = small_book();
    cr_expect_str_eq(advice_for(book, "rif", "D3", NEXT_STAGE), "White: swap");
    cr_expect_str_eq(advice_for(book, "rif", "D3", MOVE_STAGE), "White: play i7");
    cr_expect_str_eq(advice_for(book, "rif", "D3 g7", NEXT_STAGE), "Black: offer g8 g9");
    cr_expect_str_eq(advice_for(book, "rif", "D3 g7 offer g11 g8", NEXT_STAGE), "White: keep g11");
    cr_expect_str_eq(advice_for(book, "rif", "h8h7j6 g9 offer g8 g7", NEXT_STAGE), "White: keep g7");
    cr_expect_str_eq(advice_for(book, "free", "D3", NEXT_STAGE), "White: play l8");
    cr_expect_str_eq(advice_for(book, "yamaguchi", "D3", NEXT_STAGE), "Black: declare 2");
    cr_expect_str_eq(advice_for(book, "yamaguchi", "D3 n=3", NEXT_STAGE), "White: stay");
    cr_expect_str_eq(advice_for(book, "soosyrv-8", "D3 l8", NEXT_STAGE), "White: declare 3");
    cr_expect_str_eq(advice_for(book, "soosyrv-8", "D3 l8 n=4", NEXT_STAGE), "Black: swap");
    cr_expect_str_eq(advice_for(book, "tarannikov", "D3 g7", NEXT_STAGE), "Black: swap");
    cr_expect_str_eq(advice_for(book, "tarannikov", "D3 g7 swap", NEXT_STAGE), "Black: play g10");
    cr_expect_str_eq(advice_for(book, "taraguchi-2", "D3 g7", NEXT_STAGE), "Black: offer 2");
    cr_expect_str_eq(advice_for(book, "taraguchi-4", "D3 g7", NEXT_STAGE), "Black: swap");
    cr_expect_str_eq(advice_for(book, "sakata", "D3 g7 g11", NEXT_STAGE), "Black: swap");
    assert_contains(advice_for(book, "yamaguchi", "D3 g7", NEXT_STAGE), "give it with --n");
    assert_contains(advice_for(book, "rif", "D3 g7 offer g8 a1", NEXT_STAGE), "too thin");
    assert_contains(advice_for(book, "yamaguchi", "D3 n=5 g7", NEXT_STAGE), "too thin");
    book_destroy(book);
}

Test(study_rules, fifth_moves_that_were_searched_by_chance_are_not_the_offers)
{
    Book *book = books_create();
    rank_moves(book, SOSEI, "g7=80", true);
    rank_moves(book, SOSEI "g7a1", "g8=5", false);
    rank_moves(book, SOSEI "g7b1", "g8=4", false);
    StudyTables tables = tables_under(book, "rif", SOSEI);
    cr_assert_not(tables.openings[0].value.known);
    study_tables_free(&tables);
    book_destroy(book);
}

Test(study_rules, equal_moves_are_chosen_alike_in_every_orientation)
{
    Book *book = books_create();
    rank_moves(book, SOSEI, "g7=80 i7=80", true);
    const char *const fourths[] = { SOSEI "g7", SOSEI "i7" };
    for (int i = 0; i < 2; i++) {
        rank_moves(book, fourths[i], "g8=80 g9=60 g10=60", true);
        rank_moves(book, test_format("%sg9", fourths[i]), "k5=60 e11=60", true);
        rank_moves(book, test_format("%sg10", fourths[i]), "k5=60 e11=60", true);
    }
    uint64_t end = 0;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        MoveList turned = books_moves(SOSEI);
        for (int i = 0; i < turned.count; i++)
            turned.cells[i] = symmetry_apply(symmetry, turned.cells[i]);
        StudyTables tables = tables_under(book, "rif", moves_text(turned.cells, turned.count).text);
        const MoveList *line = &tables.openings[0].main_line;
        SymmetricKey key = symmetric_key_of(line->cells, line->count);
        end = symmetry ? end : symmetric_key_canonical(&key, NULL);
        cr_expect(line->count == 6 && symmetric_key_canonical(&key, NULL) == end, "%s",
                  main_line(tables.openings));
        study_tables_free(&tables);
    }
    book_destroy(book);
}

Test(study_rules, a_proof_of_one_move_does_not_settle_a_rule_with_a_later_swap)
{
    Book *book = books_create();
    books_add_proof(book, SOSEI, OUTCOME_WHITE_WINS, books_cell("g7"));
    books_add_proof(book, SOSEI "g7", OUTCOME_WHITE_WINS, CELL_NONE);
    books_add_proof(book, SOSEI "g7g8", OUTCOME_WHITE_WINS, books_cell("g9"));
    book_back_up(book);
    const char *const rules[] = { "rif", "yamaguchi", "tarannikov", "taraguchi-10", "soosyrv-8", "sakata" };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        StudyTables tables = tables_under(book, rules[i], SOSEI);
        cr_expect_eq(tables.openings[0].value.known, i < 2, "%s", rules[i]);
        study_tables_free(&tables);
    }
    book_destroy(book);
}

static void add_black_win(Book *book, const char *moves, uint64_t nodes)
{
    MoveList line = books_moves(moves);
    cr_assert(book_fold_proof(book, line.cells, line.count, OUTCOME_BLACK_WINS, CELL_NONE, nodes, NULL));
}

Test(study_advice, a_lost_player_takes_the_defence_that_was_hardest_to_prove)
{
    const char *const fourths[] = { "a1", "g7", "o1" };
    for (int hardest = 0; hardest < 3; hardest++) {
        Book *book = books_create();
        for (int i = 0; i < 3; i++) {
            uint64_t nodes = i == hardest ? 9000 : 100;
            add_black_win(book, test_format(SOSEI "%sg8", fourths[i]), nodes);
            add_black_win(book, test_format(SOSEI "%sg9", fourths[i]), nodes + 2);
            add_black_win(book, test_format(SOSEI "%sg10", fourths[i]), nodes + 1);
            add_black_win(book, test_format(SOSEI "%s", fourths[i]), nodes);
        }
        add_black_win(book, SOSEI, 1);
        book_back_up(book);
        const char *expected = test_format("White: play %s", fourths[hardest]);
        cr_expect_str_eq(advice_for(book, "rif", "D3", MOVE_STAGE), expected);
        cr_expect_str_eq(advice_for(book, "free", "D3", NEXT_STAGE), expected);
        cr_expect_str_eq(advice_for(book, "rif", "D3 g7", NEXT_STAGE), "Black: offer g8 g10");
        cr_expect_str_eq(advice_for(book, "rif", "D3 g7 offer g8 g9", NEXT_STAGE), "White: keep g9");
        book_destroy(book);
    }
}

Test(study_advice, a_winners_main_line_takes_the_win_that_was_easiest_to_prove)
{
    const char *const fifths[] = { "g8", "g9", "g10" };
    for (int easiest = 0; easiest < 3; easiest++) {
        Book *book = books_create();
        for (int i = 0; i < 3; i++)
            add_black_win(book, test_format(SOSEI "g7%s", fifths[i]), i == easiest ? 100 : 9000);
        book_back_up(book);
        MoveList line = books_moves(SOSEI "g7");
        book_follow_best(book, &line);
        cr_expect_str_eq(moves_text(line.cells, line.count).text, test_format(SOSEI "g7%s", fifths[easiest]));
        book_destroy(book);
    }
}
