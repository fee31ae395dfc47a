#include "engine/eval/plain_weights.h"

#include <stdlib.h>

#include "engine/eval/evaluator.h"
#include "engine/eval/flat.h"

static void read_lanes(const Network *network, Colour turn, PlainWeight *weights)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        const int16_t *lanes = flat_lanes(network, (Pattern)pattern);
        weights[pattern].score[turn] =
            (double)lanes[LANE_VALUE + turn] / (1 << (VALUE_LANE_BITS - HIDDEN_BITS));
        weights[pattern].policy[turn] = (double)lanes[LANE_POLICY + turn] / POLICY_BIT;
    }
}

static void try_patterns(const Network *network, Evaluator *evaluator, Board *board, PlainWeight *weights)
{
    Colour turn = board_turn(board);
    int bare_score = 0;
    int32_t bare_logit = 0;
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        Cell cells[CELL_SLOTS] = { CELL_CENTRE };
        int32_t logits[CELL_SLOTS];
        board->patterns[CELL_CENTRE * DIRECTIONS] = (Pattern)pattern;
        evaluator_start(evaluator, network, KERNELS_FASTEST, board);
        int score = evaluator_score(evaluator, 0);
        evaluator_policy(evaluator, 0, cells, 1, logits);
        if (pattern == 0) {
            bare_score = score;
            bare_logit = logits[0];
        }
        weights[pattern].score[turn] = score - bare_score;
        weights[pattern].policy[turn] = (double)(logits[0] - bare_logit) / POLICY_BIT;
    }
}

bool plain_weights_of(const Network *network, GameKind game, PlainWeight weights[PATTERN_COUNT])
{
    Evaluator *evaluator = evaluator_create();
    Board *board = malloc(sizeof *board);
    bool ready = evaluator && board;
    for (Colour turn = BLACK; ready && turn <= WHITE; turn++) {
        board_setup(board, game, (const Cell[]){ CELL_PASS }, (int)turn);
        if (network->layout.size == NETWORK_SMALL)
            read_lanes(network, turn, weights);
        else
            try_patterns(network, evaluator, board, weights);
    }
    free(board);
    evaluator_destroy(evaluator);
    return ready;
}
