#include <stdlib.h>

#include "engine/eval/network.h"
#include "engine/eval/score.h"
#include "engine/rules/symmetry.h"
#include "tests/support/weights.h"

static void fill_board_checking_accumulator(const NetworkKernels *kernels, double share)
{
    Weights *weights = test_random_weights(1, share);
    Board *board = test_board(GAME_RENJU, "");
    Random random = random_seeded(2);
    Accumulator kept;
    network_refresh(weights->network, board, &kept);
    while (board->stone_count < BOARD_POINTS) {
        board_play(board, test_random_cell(&random, board, 0, BOARD_SIZE));
        Accumulator before = kept;
        Accumulator recounted;
        kernels->advance(weights->network, board, &before, &kept);
        network_refresh(weights->network, board, &recounted);
        cr_assert_arr_eq(kept.lanes, recounted.lanes, sizeof kept.lanes, "after %d stones",
                         board->stone_count);
    }
    free(board);
    weights_destroy(weights);
}

Test(network, the_incremental_sum_equals_a_recount)
{
    fill_board_checking_accumulator(&NETWORK_PORTABLE, 0.01);
    fill_board_checking_accumulator(&NETWORK_PORTABLE, 1);
    fill_board_checking_accumulator(network_avx2() ? network_avx2() : &NETWORK_PORTABLE, 0.01);
    fill_board_checking_accumulator(network_avx2() ? network_avx2() : &NETWORK_PORTABLE, 1);
}

Test(network, avx2_gives_the_portable_bits_up_to_the_weights_bounds)
{
    if (!network_avx2())
        cr_skip_test("this processor has no AVX2");
    Board *board = test_board(GAME_RENJU, "");
    Random random = random_seeded(3);
    const double shares[] = { 0.003, 0.03, 0.3, 1 };
    for (uint64_t i = 0; i < 4; i++) {
        Weights *weights = test_random_weights(i, shares[i]);
        for (int plies = 0; plies < 60; plies++) {
            test_crowded_position(&random, board, GAME_RENJU, plies, 9);
            Opinion portable = test_opinion(weights->network, KERNELS_PORTABLE, board);
            Opinion wide = test_opinion(weights->network, KERNELS_FASTEST, board);
            cr_assert_eq(portable.score, wide.score);
            cr_assert_arr_eq(portable.logits, wide.logits, sizeof wide.logits);
        }
        weights_destroy(weights);
    }
    free(board);
}

Test(network, every_orientation_gets_the_same_opinion)
{
    Weights *weights = test_weights("default", GAME_RENJU);
    Board *board = test_board(GAME_RENJU, "h8 i9 j10 i8 g7 i7 i6 k9 j9 c2");
    MoveList moves = board->moves;
    Opinion upright = test_opinion(weights->network, KERNELS_FASTEST, board);
    cr_assert(upright.score != 0 && abs(upright.score) < SCORE_ESTIMATE_MAX);
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        board_init(board, GAME_RENJU);
        for (int i = 0; i < moves.count; i++)
            board_play(board, symmetry_apply(symmetry, moves.cells[i]));
        Opinion turned = test_opinion(weights->network, KERNELS_FASTEST, board);
        cr_assert_eq(turned.score, upright.score);
        CELL_SET_FOR_EACH (cell, cell_set_whole_board())
            cr_assert_eq(turned.logits[symmetry_apply(symmetry, cell)], upright.logits[cell]);
    }
    free(board);
    weights_destroy(weights);
}

Test(network, every_pattern_has_its_own_picture)
{
    static char pictures[PATTERN_COUNT][PATTERN_TEXT_SIZE];
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        pattern_text((Pattern)pattern, pictures[pattern]);
    cr_assert_str_eq(pictures[0], "....*....");
    qsort(pictures, PATTERN_COUNT, PATTERN_TEXT_SIZE, (int (*)(const void *, const void *))strcmp);
    for (int i = 1; i < PATTERN_COUNT; i++)
        cr_assert_str_neq(pictures[i - 1], pictures[i]);
}
