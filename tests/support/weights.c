#include "tests/support/weights.h"

#include <stdlib.h>

Weights *test_weights(const char *name, GameKind game)
{
    Error err;
    Weights *weights = weights_open(name, game, &err);
    assert_ok(weights, err);
    return weights;
}

Weights *test_random_weights(NetworkSize size, uint64_t seed, double share)
{
    Weights *weights = test_weights("zero", GAME_RENJU);
    cr_assert(weights_resize(weights, size, NULL));
    Network *network = weights->network;
    Random random = random_seeded(seed);
    for (int i = 0; i < SECTION_COUNT; i++) {
        int bound = (int)(network->layout.sections[i].max * share);
        for (int k = 0; k < section_size(&network->layout.sections[i]); k++)
            network->sections[i][k] = (int16_t)(random_int(&random, 2 * bound + 1) - bound);
    }
    return weights;
}

Board *test_board(GameKind game, const char *moves)
{
    Board *board = malloc(sizeof *board);
    cr_assert(board);
    MoveList list = test_moves(moves);
    board_setup(board, game, list.cells, list.count);
    return board;
}

Opinion test_opinion(const Network *network, KernelChoice kernels, const Board *board)
{
    /* Making one costs far more than an opinion. */
    static Evaluator *evaluator;
    if (!evaluator)
        evaluator = evaluator_create();
    cr_assert(evaluator);
    evaluator_start(evaluator, network, kernels, board);
    return test_opinion_at(evaluator, 0, board);
}

Opinion test_opinion_at(Evaluator *evaluator, int ply, const Board *board)
{
    Cell cells[CELL_SLOTS];
    int32_t logits[CELL_SLOTS];
    Opinion opinion = { .score = evaluator_score(evaluator, ply) };
    int count = cell_set_list(board_empty_cells(board), cells);
    evaluator_policy(evaluator, ply, cells, count, logits);
    for (int i = 0; i < count; i++)
        opinion.logits[cells[i]] = logits[i] + evaluator_recency(evaluator, cells[i]);
    return opinion;
}
