#include "engine/eval/evaluator.h"

#include <stdlib.h>

#include "engine/eval/network.h"
#include "engine/eval/score.h"

struct Evaluator {
    Accumulator accumulators[EVALUATOR_MAX_PLY + 1];
    HiddenLayer hidden[EVALUATOR_MAX_PLY + 1];
    const Network *network;
    const NetworkKernels *kernels;
    const Board *board;
};

static const NetworkKernels *kernels_of(KernelChoice choice)
{
    return choice == KERNELS_FASTEST && network_avx2() ? network_avx2() : &NETWORK_PORTABLE;
}

const char *kernels_name(KernelChoice choice)
{
    return kernels_of(choice)->name;
}

Evaluator *evaluator_create(void)
{
    return aligned_alloc(_Alignof(Evaluator), sizeof(Evaluator));
}

void evaluator_destroy(Evaluator *evaluator)
{
    free(evaluator);
}

void evaluator_start(Evaluator *evaluator, const Network *network, KernelChoice choice, const Board *board)
{
    evaluator->network = network;
    evaluator->kernels = kernels_of(choice);
    evaluator->board = board;
    network_refresh(network, board, &evaluator->accumulators[0]);
}

void evaluator_advance(Evaluator *evaluator, int ply)
{
    evaluator->kernels->advance(evaluator->network, evaluator->board, &evaluator->accumulators[ply - 1],
                                &evaluator->accumulators[ply]);
}

int evaluator_score(Evaluator *evaluator, int ply)
{
    Colour turn = board_turn(evaluator->board);
    const Head *head = &evaluator->network->heads[turn];
    const Accumulator *accumulator = &evaluator->accumulators[ply];
    int score = head->value_bias +
                ((int16_t)accumulator->lanes[LANE_VALUE + turn] >> (VALUE_LANE_BITS - HIDDEN_BITS)) +
                (evaluator->kernels->think(head, accumulator, &evaluator->hidden[ply]) >> HEAD_WEIGHT_BITS);
    return abs(score) <= SCORE_ESTIMATE_MAX ? score : score > 0 ? SCORE_ESTIMATE_MAX : -SCORE_ESTIMATE_MAX;
}

void evaluator_policy(Evaluator *evaluator, int ply, Cell *cells, int count, int32_t *logits)
{
    for (int i = 0; i < POLICY_BATCH; i++)
        cells[count + i] = CELL_CENTRE;
    evaluator->kernels->rate(evaluator->network, evaluator->board, &evaluator->hidden[ply], cells, count,
                             logits);
}

int evaluator_recency(const Evaluator *evaluator, Cell cell)
{
    const Head *head = &evaluator->network->heads[board_turn(evaluator->board)];
    int logit = 0;
    for (int ago = 0; ago < RECENT_MOVES; ago++)
        logit += head->recent[ago][OFFSET_KIND[board_recent_move(evaluator->board, ago + 1)][cell]];
    return logit;
}

PlainWeight network_plain_weight(const Network *network, Pattern pattern, Colour turn)
{
    const int16_t *lanes = network->patterns[pattern];
    return (PlainWeight){ (double)lanes[LANE_VALUE + turn] / (1 << (VALUE_LANE_BITS - HIDDEN_BITS)),
                          (double)lanes[LANE_POLICY + turn] / POLICY_BIT };
}
