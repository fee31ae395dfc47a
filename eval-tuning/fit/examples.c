#include "eval-tuning/fit/examples.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "engine/search/tactics.h"

enum { GAMES_AT_A_TIME = 64 };

static float expectation(int score)
{
    int bounded = CLAMP(score, -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX);
    return 1 / (1 + expf((float)-bounded / SCORE_SCALE));
}

/* For the player of each move. Later scores know more than this one and are less noisy than the result. */
static void value_targets(const FitOptions *options, const GameRecord *game, float *targets)
{
    float result_share = (float)options->result_share;
    float result = game->outcome == OUTCOME_DRAW ? 0.5F : (float)(game->outcome == OUTCOME_BLACK_WINS);
    float outlook = result;
    for (int ply = game->moves.count - 1; ply >= game->start_count; ply--) {
        int score = game->scores[ply];
        if (score != SCORE_NONE) {
            float carried = score_is_decisive(score) ? 0 : (float)options->lookahead;
            outlook = carried * outlook + (1 - carried) * expectation(ply & 1 ? -score : score);
        }
        float for_black = result_share * result + (1 - result_share) * outlook;
        targets[ply] = ply & 1 ? 1 - for_black : for_black;
    }
}

static uint8_t share_of(const FitOptions *options, int shortfall)
{
    return (uint8_t)(UINT8_MAX * expf((float)-MAX(shortfall, 0) / (float)options->policy_temperature) + 0.5F);
}

static void teach_moves(const FitOptions *options, const GameRecord *game, const Board *board,
                        Example *example)
{
    int ply = board->moves.count;
    CellSet candidates = board_near_cells(board);
    if (tactics_threatened(board)) {
        candidates = tactics_candidates(board);
        if (cell_set_count(candidates) > LISTED_CANDIDATES_MAX)
            return;
        example->candidate_count = (uint8_t)cell_set_list(candidates, example->candidates);
    }
    const Alternatives *others = game->has_alternatives ? &game->alternatives[ply] : &(Alternatives){ 0 };
    for (int i = 0; i <= others->count; i++) {
        example->moves[i] = i == 0 ? game->moves.cells[ply] : others->cells[i - 1];
        if (cell_set_has(&candidates, example->moves[i]))
            example->shares[i] =
                share_of(options, i == 0 ? others->concession : game->scores[ply] - others->scores[i - 1]);
    }
}

/* `board` is empty, before and after. */
static size_t add_game(const SampleBlock *block, size_t index, const FitOptions *options, Board *board,
                       Example *out)
{
    GameRecord game;
    float targets[MAX_PLIES] = { 0 };
    uint32_t cells = sample_block_game(block, index, &game);
    value_targets(options, &game, targets);
    size_t count = 0;
    for (int ply = 0; ply < game.moves.count; board_play(board, game.moves.cells[ply++])) {
        Tactic tactic = tactics_at_once(board);
        if (ply < game.start_count || tactic.plies != 0 || tactic.move != CELL_NONE)
            continue;
        Example *example = &out[count++];
        *example = (Example){ cells, (uint16_t)ply, .value = (uint16_t)(targets[ply] * UINT16_MAX + 0.5F) };
        bool hopeless = game.scores[ply] != SCORE_NONE && score_is_loss(game.scores[ply]);
        if (!hopeless && options->policy_weight > 0)
            teach_moves(options, &game, board, example);
    }
    while (board->moves.count > 0)
        board_undo(board);
    return count;
}

bool examples_of_block(const SampleBlock *block, GameKind game, const FitOptions *options, Examples *examples)
{
    examples->count = 0;
    if (!ARRAY_RESERVE(examples, block->moves + 1))
        return false;
#pragma omp parallel num_threads(fit_threads(options))
    {
        Board *board = g_new(Board, 1);
        Example *found = g_new(Example, (size_t)GAMES_AT_A_TIME * MAX_PLIES);
        board_init(board, game);
#pragma omp for ordered schedule(dynamic)
        for (size_t first = 0; first < block->starts.count; first += GAMES_AT_A_TIME) {
            size_t count = 0;
            for (size_t i = first; i < MIN(first + GAMES_AT_A_TIME, block->starts.count); i++)
                count += add_game(block, i, options, board, found + count);
#pragma omp ordered
            {
                memcpy(examples->items + examples->count, found, count * sizeof *found);
                examples->count += count;
            }
        }
        g_free(found);
        g_free(board);
    }
    return true;
}
