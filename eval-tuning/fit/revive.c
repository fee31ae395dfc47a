#include "eval-tuning/fit/revive.h"

#include "base/random.h"

enum { GAMES_WATCHED = 200, SILENT_MEAN = 1, THRESHOLD = 16, SEED_LOW = -20, SEED_SPREAD = 64 };

/* Sums each lane over the positions of the first games, and returns their number. */
static uint64_t watch_lanes(const Network *network, Board *board, const SampleBlock *block, uint64_t *totals)
{
    uint64_t positions = 0;
    for (size_t index = 0; index < block->starts.count && index < GAMES_WATCHED; index++) {
        GameRecord game;
        sample_block_game(block, index, &game);
        board_init(board, board->game);
        for (int ply = 0; ply < game.moves.count; ply++, positions++) {
            Accumulator accumulator;
            network_refresh(network, board, &accumulator);
            for (int lane = 0; lane < LANES; lane++)
                totals[lane] += accumulator.lanes[lane];
            board_play(board, game.moves.cells[ply]);
        }
    }
    return positions;
}

/* The two lanes of a pair are one feature, seen from each colour. */
static void reseed_pair(Network *network, GameKind game, int first, Random *random)
{
    int by_shape[2][SHAPES] = { 0 }; /* the lane's own colour, then the other */
    for (int i = 0; i < 2; i++)
        for (Shape shape = SHAPE_CLOSED_TWO; shape < SHAPES; shape++)
            by_shape[i][shape] = SEED_LOW + random_int(random, SEED_SPREAD) + 4 * (int)shape;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        int lane = first + (int)colour;
        for (Pattern pattern = 0; pattern < (Pattern)PATTERN_COUNT; pattern++)
            network->patterns[pattern][lane] =
                (int16_t)(by_shape[0][pattern_shape(pattern, game, colour)] +
                          by_shape[1][pattern_shape(pattern, game, colour_other(colour))] - THRESHOLD);
        for (Head *head = network->heads; head < network->heads + 2; head++) {
            head->policy_bias[lane] = 0;
            for (int unit = 0; unit < HIDDEN; unit++)
                head->hidden[lane / 2][unit][lane % 2] = head->policy[unit / 2][lane][unit % 2] = 0;
        }
    }
}

bool network_revive_lanes(Network *network, GameKind game, const SampleBlock *block, uint64_t seed)
{
    Board *board = malloc(sizeof *board);
    if (!board)
        return false;
    board_init(board, game);
    uint64_t totals[LANES] = { 0 };
    uint64_t positions = watch_lanes(network, board, block, totals);
    free(board);

    Random random = random_seeded(seed);
    for (int lane = LINEAR_LANES; lane < LANES; lane += 2)
        if (totals[lane] + totals[lane + 1] < 2 * SILENT_MEAN * positions)
            reseed_pair(network, game, lane, &random);
    return true;
}
