#include "eval-tuning/fit/batch.h"

#include <string.h>

#include "base/machine.h"
#include "engine/search/tactics.h"

enum { SLICES = 8, MODEL_NUMBERS = sizeof(Model) / sizeof(float) };

typedef union {
    Model model;
    float numbers[MODEL_NUMBERS];
} Gradient;

typedef struct {
    Gradient gradient;
    LossSums loss;
    Board board; /* empty between visits */
} Slice;

struct Batcher {
    Slice slices[SLICES];
    const FitOptions *options;
    int threads;
    float expectations[SCORE_ESTIMATE_MAX + 1]; /* by score */
};

Batcher *batcher_create(GameKind game, const FitOptions *options)
{
    Batcher *batcher = aligned_alloc(_Alignof(Batcher), sizeof *batcher);
    if (!batcher)
        return NULL;
    int threads = options->threads > 0 ? options->threads : machine_cpu_count();
    batcher->options = options;
    batcher->threads = threads < SLICES ? threads : SLICES;
    for (int i = 0; i < SLICES; i++) {
        memset(&batcher->slices[i].gradient, 0, sizeof(Gradient));
        board_init(&batcher->slices[i].board, game);
    }
    for (int score = 0; score <= SCORE_ESTIMATE_MAX; score++)
        batcher->expectations[score] = (float)score_expectation(score);
    return batcher;
}

void batcher_destroy(Batcher *batcher)
{
    free(batcher);
}

void loss_sums_add(LossSums *sums, LossSums more)
{
    sums->value += more.value;
    sums->policy += more.policy;
    sums->positions += more.positions;
    sums->moves += more.moves;
    sums->moves_guessed += more.moves_guessed;
}

static float expectation(const Batcher *batcher, int score)
{
    float leader = batcher->expectations[abs(score) < SCORE_ESTIMATE_MAX ? abs(score) : SCORE_ESTIMATE_MAX];
    return score >= 0 ? leader : 1 - leader;
}

/* For the player of each move. Later scores know more than this one and are less noisy than the result. */
static void value_targets(const Batcher *batcher, const GameRecord *game, float *targets)
{
    float lookahead = (float)batcher->options->lookahead;
    float result_share = (float)batcher->options->result_share;
    float result = game->outcome == OUTCOME_DRAW ? 0.5F : (float)(game->outcome == OUTCOME_BLACK_WINS);
    float outlook = result;
    for (int ply = game->moves.count - 1; ply >= game->start_count; ply--) {
        int score = game->scores[ply];
        if (score != SCORE_NONE) {
            float carried = score_is_decisive(score) ? 0 : lookahead;
            outlook = carried * outlook + (1 - carried) * expectation(batcher, ply & 1 ? -score : score);
        }
        float for_black = result_share * result + (1 - result_share) * outlook;
        targets[ply] = ply & 1 ? 1 - for_black : for_black;
    }
}

static void visit_game(const Batcher *batcher, Slice *slice, const Model *model, const GameRecord *game,
                       int phase, bool learning)
{
    Objective objective = { batcher->options->linear, (float)batcher->options->policy_weight, true };
    float targets[MAX_PLIES] = { 0 };
    value_targets(batcher, game, targets);
    int phases = (int)visit_phases(batcher->options);
    Board *board = &slice->board;
    for (int ply = 0; ply < game->moves.count; ply++) {
        Cell move = game->moves.cells[ply];
        /* The phase slips by one each time round, so that each visit sees both colours. */
        if (ply >= game->start_count && (ply + ply / phases) % phases == phase) {
            Tactic tactic = tactics_at_once(board);
            bool hopeless = game->scores[ply] != SCORE_NONE && score_is_loss(game->scores[ply]);
            Example example = { board, targets[ply], hopeless ? (Cell)CELL_NONE : move };
            if (tactic.plies == 0 && tactic.move == CELL_NONE)
                model_learn(model, objective, example, &slice->loss, learning ? &slice->gradient.model : NULL,
                            NULL);
        }
        board_play(board, move);
    }
    while (board->moves.count > 0)
        board_undo(board);
}

static void gather_gradient(Batcher *batcher, Gradient *total)
{
#pragma omp for simd schedule(static)
    for (int i = 0; i < MODEL_NUMBERS; i++) {
        float sum = 0;
#pragma GCC unroll 8
        for (int slice = 0; slice < SLICES; slice++) {
            sum += batcher->slices[slice].gradient.numbers[i];
            batcher->slices[slice].gradient.numbers[i] = 0;
        }
        total->numbers[i] = sum;
    }
}

LossSums batcher_run(Batcher *batcher, const Model *model, const SampleBlock *block, const Visit *visits,
                     size_t count, Model *gradient)
{
    uint32_t phases = visit_phases(batcher->options);
#pragma omp parallel num_threads(batcher->threads)
    {
#pragma omp for schedule(dynamic)
        for (size_t index = 0; index < SLICES; index++) {
            Slice *slice = &batcher->slices[index];
            slice->loss = (LossSums){ 0 };
            for (size_t i = index; i < count; i += SLICES) {
                GameRecord game;
                sample_block_game(block, visits[i] / phases, &game);
                visit_game(batcher, slice, model, &game, (int)(visits[i] % phases), gradient != NULL);
            }
        }
        if (gradient)
            gather_gradient(batcher, (Gradient *)gradient);
    }
    LossSums loss = { 0 };
    for (int i = 0; i < SLICES; i++)
        loss_sums_add(&loss, batcher->slices[i].loss);
    return loss;
}
