#include "eval-tuning/match/pairs.h"

#include <criterion/criterion.h>

#include "engine/notation/moves.h"

static void add_game(PairTally *tally, Colour first, const char *moves, Outcome outcome)
{
    JobResult result = { .tag = first, .game = { .start_count = 1, .outcome = outcome } };
    cr_assert(moves_parse(moves, &result.game.moves, NULL));
    result.game.end = outcome == OUTCOME_UNFINISHED ? END_ENGINE_FAULT : END_PROOF;
    result.sides[first].cpu_microseconds = 100;
    result.sides[colour_other(first)].cpu_microseconds = 1;
    pair_tally_add(tally, &result);
}

Test(pairs, results_and_effort_follow_the_player_through_the_swap)
{
    PairTally tally = { 0 };
    add_game(&tally, BLACK, "h8 h9 h10 h11", OUTCOME_BLACK_WINS);
    add_game(&tally, WHITE, "h8 h9 i10", OUTCOME_DRAW);
    cr_assert_eq(tally.results.counts[3], 1);
    cr_assert_eq(tally.players[FIRST_PLAYER].wins, 1);
    cr_assert_eq(pair_tally_draws(&tally), 1);
    cr_assert_eq(tally.players[FIRST_PLAYER].cpu_microseconds, 200);
    cr_assert_eq(tally.players[FIRST_PLAYER].moves, 2);
    cr_assert_eq(tally.players[SECOND_PLAYER].moves, 3);
    pair_tally_free(&tally);
}

Test(pairs, a_mirror_image_counts_once)
{
    PairTally tally = { 0 };
    add_game(&tally, BLACK, "h8 i9 j8", OUTCOME_WHITE_WINS);
    add_game(&tally, WHITE, "h8 i9 k8", OUTCOME_BLACK_WINS);
    add_game(&tally, BLACK, "h8 g9 f8", OUTCOME_WHITE_WINS);
    add_game(&tally, WHITE, "h8 g9 e8", OUTCOME_BLACK_WINS);
    cr_assert_eq(tally.results.counts[0], 1);
    cr_assert_eq(tally.repeats, 1);
    pair_tally_free(&tally);
}

Test(pairs, a_fault_is_counted_and_is_nobodys_loss)
{
    PairTally tally = { 0 };
    add_game(&tally, BLACK, "h8 i9 j8", OUTCOME_UNFINISHED);
    add_game(&tally, WHITE, "h8 i9 k8", OUTCOME_WHITE_WINS);
    cr_assert_eq(pentanomial_pairs(&tally.results), 0);
    cr_assert_eq(tally.players[FIRST_PLAYER].wins, 0);
    cr_assert_eq(tally.players[SECOND_PLAYER].faults, 1);
    pair_tally_free(&tally);
}
