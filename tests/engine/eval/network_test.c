#include <stdlib.h>

#include "engine/eval/score.h"
#include "engine/rules/symmetry.h"
#include "tests/support/weights.h"

static void assert_same_opinion(Opinion found, Opinion expected, const Board *board)
{
    cr_assert_eq(found.score, expected.score, "after %d stones", board->stone_count);
    cr_assert_arr_eq(found.logits, expected.logits, sizeof found.logits, "after %d stones",
                     board->stone_count);
}

/* Plays, takes back and asks at random, as a search does. */
static void wander(Evaluator *evaluator, const Network *network, int stones, Random *random)
{
    Board *board = test_board(GAME_RENJU, "");
    while (board->stone_count < stones)
        board_play(board, test_random_cell(random, board, 0, BOARD_SIZE));
    evaluator_start(evaluator, network, KERNELS_FASTEST, board);
    for (int step = 0, ply = 0; step < 250; step++) {
        if (ply == EVALUATOR_MAX_PLY || board->stone_count == BOARD_POINTS ||
            (ply > 0 && random_int(random, 4) == 0)) {
            board_undo(board);
            ply--;
        } else {
            board_play(board, test_random_cell(random, board, 0, BOARD_SIZE));
            evaluator_advance(evaluator, ++ply);
        }
        int question = random_int(random, 4);
        if (question == 0)
            cr_assert_eq(evaluator_score_leaf(evaluator, ply),
                         test_opinion(network, KERNELS_FASTEST, board).score);
        if (question == 1)
            assert_same_opinion(test_opinion_at(evaluator, ply, board),
                                test_opinion(network, KERNELS_FASTEST, board), board);
    }
    free(board);
}

Test(network, an_update_equals_a_recount)
{
    Evaluator *evaluator = evaluator_create();
    Random random = random_seeded(2);
    for (int round = 0; round < 2 * NETWORK_SIZES; round++) {
        Weights *weights =
            test_random_weights((NetworkSize)(round % NETWORK_SIZES), 1, round < NETWORK_SIZES ? 0.01 : 1);
        wander(evaluator, weights->network, 0, &random);
        wander(evaluator, weights->network, 150, &random);
        weights_destroy(weights);
    }
    evaluator_destroy(evaluator);
}

Test(network, every_instruction_set_gives_the_portable_bits_up_to_the_weights_bounds)
{
    Board *board = test_board(GAME_RENJU, "");
    Random random = random_seeded(3);
    const double shares[] = { 0.003, 0.03, 0.3, 1 };
    for (uint64_t i = 0; i < 4 * NETWORK_SIZES; i++) {
        Weights *weights = test_random_weights((NetworkSize)(i / 4), i, shares[i % 4]);
        for (int plies = 0; plies < 60; plies += 5) {
            test_crowded_position(&random, board, GAME_RENJU, plies, 9);
            Opinion portable = test_opinion(weights->network, KERNELS_PORTABLE, board);
            assert_same_opinion(test_opinion(weights->network, KERNELS_AVX2, board), portable, board);
            assert_same_opinion(test_opinion(weights->network, KERNELS_FASTEST, board), portable, board);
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
