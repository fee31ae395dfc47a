/* Prints a digest of random networks' opinions, and fails unless every instruction set here gives the same
 * one. It needs no library, so it can be cross-compiled and its output compared between processors. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "engine/eval/evaluator.h"

static Board board;

/* Each number has a magnitude of up to its bound over `divisor`. */
static void fill(Network *network, int divisor, Random *random)
{
    for (int i = 0; i < SECTION_COUNT; i++) {
        int bound = network->layout.sections[i].max / divisor;
        for (int k = 0; k < section_size(&network->layout.sections[i]); k++)
            network->sections[i][k] = (int16_t)(random_int(random, 2 * bound + 1) - bound);
    }
}

static uint64_t digest_of_game(Evaluator *evaluator, const Network *network, KernelChoice kernels)
{
    Random random = random_seeded(1);
    uint64_t digest = 0;
    board_init(&board, GAME_RENJU);
    evaluator_start(evaluator, network, kernels, &board);
    for (int ply = 0; ply < EVALUATOR_MAX_PLY; evaluator_advance(evaluator, ++ply)) {
        Cell cells[CELL_SLOTS];
        int32_t logits[CELL_SLOTS];
        int count = cell_set_list(board_empty_cells(&board), cells);
        digest = random_mix(digest + (uint64_t)evaluator_score_leaf(evaluator, ply));
        evaluator_policy(evaluator, ply, cells, count, logits);
        for (int i = 0; i < count; i++)
            digest = random_mix(digest + (uint64_t)logits[i]);
        board_play(&board, cells[random_int(&random, count)]);
    }
    return digest;
}

static bool kernels_agree(Evaluator *evaluator, const Network *network)
{
    uint64_t digest = digest_of_game(evaluator, network, KERNELS_PORTABLE);
    printf("%016" PRIx64 "\n", digest);
    return digest_of_game(evaluator, network, KERNELS_AVX2) == digest &&
           digest_of_game(evaluator, network, KERNELS_FASTEST) == digest;
}

int main(void)
{
    Evaluator *evaluator = evaluator_create();
    Random random = random_seeded(2);
    bool same = evaluator != NULL;
    for (NetworkSize size = NETWORK_SMALL; same && size < NETWORK_SIZES; size++) {
        Network *network = network_create_zero(size);
        same = network != NULL;
        for (int divisor = 1; same && divisor < 300; divisor *= 4) {
            fill(network, divisor, &random);
            same = kernels_agree(evaluator, network);
        }
        free(network);
    }
    evaluator_destroy(evaluator);
    (void)fprintf(stderr, "%s %s the portable kernels\n", kernels_name(KERNELS_FASTEST, NETWORK_MEDIUM),
                  same ? "agrees with" : "differs from");
    return !same;
}
