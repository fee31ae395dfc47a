#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "engine/eval/flat.h"
#include "engine/eval/score.h"
#include "eval-tuning/fit/fit.h"
#include "tests/support/weights.h"

static Board board;
static FitReport report;

/* What a stone on an empty point would make is worth this to the side to move, in 1024ths of log-odds. */
static int planted_weight(Pattern pattern, Colour mover)
{
    static const int OWN[SHAPES] = {
        [SHAPE_OPEN_TWO] = 4, [SHAPE_OPEN_THREE] = 120, [SHAPE_CLOSED_FOUR] = 200
    };
    static const int OTHER[SHAPES] = {
        [SHAPE_OPEN_TWO] = -4, [SHAPE_OPEN_THREE] = -60, [SHAPE_CLOSED_FOUR] = -100
    };
    return OWN[pattern_shape(pattern, GAME_RENJU, mover)] +
           OTHER[pattern_shape(pattern, GAME_RENJU, colour_other(mover))];
}

static int score_by(const Weights *weights)
{
    return test_opinion(weights->network, KERNELS_FASTEST, &board).score;
}

static Weights *planted_weights(void)
{
    Weights *weights = test_weights("zero", GAME_RENJU);
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        for (Colour mover = BLACK; mover <= WHITE; mover++)
            weights->network->numbers[pattern * LANES + LANE_VALUE + (int)mover] =
                (int16_t)planted_weight((Pattern)pattern, mover);
    return weights;
}

/* Random moves, each with the planted weights' score. */
static Samples *planted_games(int count, size_t memory)
{
    Error err;
    Weights *planted = planted_weights();
    Samples *samples = samples_create(GAME_RENJU, memory, &err);
    Random random = random_seeded(1);
    for (int i = 0; i < count; i++) {
        test_crowded_position(&random, &board, GAME_RENJU, 20, 8);
        GameRecord game = { .moves = board.moves, .outcome = OUTCOME_DRAW };
        while (board.moves.count > 0) {
            board_undo(&board);
            game.scores[board.moves.count] = (int16_t)score_by(planted);
        }
        assert_ok(samples_add_game(samples, &game, &err), err);
    }
    weights_destroy(planted);
    return samples;
}

static FitOptions on_scores_alone(int epochs)
{
    FitOptions options = fit_options_default();
    options.epochs = epochs;
    options.result_share = options.lookahead = options.policy_weight = 0;
    options.threads = 1;
    options.batch = 256;
    return options;
}

/* From zero weights. */
static Weights *fitted(const Samples *samples, FitOptions options, Error *err)
{
    Weights *zero = test_weights("zero", GAME_RENJU);
    Weights *weights = fit_weights(samples, zero, &options, &report, err);
    weights_destroy(zero);
    return weights;
}

static uint64_t fitted_id(const Samples *samples, FitOptions options)
{
    Error err;
    Weights *weights = fitted(samples, options, &err);
    assert_ok(weights, err);
    uint64_t id = weights_id(weights);
    weights_destroy(weights);
    return id;
}

/* The patterns along a line come and go together, so only their sums can be recovered, and are compared. */
Test(fit, it_recovers_planted_weights)
{
    test_skip_if_sanitized();
    Error err;
    Samples *samples = planted_games(1000, 0);
    FitOptions options = on_scores_alone(10);
    options.linear = true;
    options.learning_rate = 0.06;
    options.patience = 0;
    options.decay = 0.1;
    Weights *found = fitted(samples, options, &err);
    assert_ok(found, err);

    Weights *planted = planted_weights();
    Random random = random_seeded(99);
    double error = 0;
    double signal = 0;
    for (int i = 0; i < 200; i++) {
        test_crowded_position(&random, &board, GAME_RENJU, 4 + i % 12, 8);
        error += pow(score_by(found) - score_by(planted), 2);
        signal += pow(score_by(planted), 2);
    }
    cr_assert_lt(error, signal / 20, "%g of the variance is left", error / signal);
    weights_destroy(planted);
    weights_destroy(found);
    samples_destroy(samples);
}

Test(fit, every_size_learns_and_threads_change_no_bit)
{
    test_skip_if_sanitized();
    Samples *samples = planted_games(200, 0);
    for (int size = 0; size < NETWORK_SIZES; size++) {
        FitOptions options = on_scores_alone(2);
        options.size = size;
        uint64_t id = fitted_id(samples, options);
        double left = report.epochs[report.best_epoch].validation.value / report.epochs[0].validation.value;
        cr_assert_lt(left, 0.7, "size %d: %g of the loss is left", size, left);
        if (size == NETWORK_LARGE)
            break;
        options.threads = 3;
        cr_assert_eq(fitted_id(samples, options), id);
        options.seed++;
        cr_assert_neq(fitted_id(samples, options), id);
    }
    samples_destroy(samples);
}

/* Two equal slices end together, so the threads reach OpenBLAS at the same moment, hundreds of times. */
Test(fit, threads_that_finish_together_keep_their_own_gradients)
{
    test_skip_if_sanitized();
    Samples *samples = planted_games(400, 0);
    FitOptions options = on_scores_alone(4);
    options.size = NETWORK_SMALL;
    options.batch = 64;
    options.patience = 0;
    uint64_t id = fitted_id(samples, options);
    options.threads = 2;
    cr_assert_eq(fitted_id(samples, options), id);
    samples_destroy(samples);
}

static void stop_now_and_then(void *context, const ProgressUpdate *update)
{
    static int steps;
    (void)update;
    atomic_store((atomic_bool *)context, ++steps % 7 == 0);
}

Test(fit, a_fit_that_is_stopped_resumes_to_the_same_weights)
{
    for (size_t memory = 0; memory <= 60000; memory += 60000) {
        Error err;
        Samples *samples = planted_games(150, memory);
        FitOptions options = on_scores_alone(3);
        options.size = NETWORK_SMALL;
        uint64_t id = fitted_id(samples, options);
        atomic_bool stop = false;
        options.stop = &stop;
        options.state = test_write("state", "of another fit");
        options.progress = &(Progress){ .update = stop_now_and_then, .context = &stop };
        int stops = 0;
        Weights *weights = NULL;
        for (; stops < 20 && !(weights = fitted(samples, options, &err)); stops++)
            assert_contains(err.message, "the same command resumes");
        cr_assert(weights && stops >= 3 && weights_id(weights) == id && !path_exists(options.state));
        weights_destroy(weights);
        samples_destroy(samples);
    }
}

Test(fit, games_beyond_the_memory_limit_are_all_used)
{
    Samples *held = planted_games(200, 0);
    Samples *streamed = planted_games(200, 20000);
    cr_assert(samples_block_count(held, SAMPLES_TRAINING) == 1 &&
              samples_block_count(streamed, SAMPLES_TRAINING) > 5);
    FitOptions options = on_scores_alone(1);
    options.linear = true;
    fitted_id(held, options);
    FitReport whole = report;
    fitted_id(streamed, options);
    cr_assert_eq(report.positions, whole.positions);
    cr_assert_float_eq(report.epochs[0].validation.total, whole.epochs[0].validation.total, 1e-6);
    samples_destroy(held);
    samples_destroy(streamed);
}

Test(fit, it_stops_early_when_nothing_improves_and_keeps_the_start)
{
    Error err;
    Samples *samples = planted_games(100, 0);
    Weights *planted = planted_weights();
    FitOptions options = on_scores_alone(50);
    options.linear = true;
    options.patience = 2;
    options.checkpoint = test_write("checkpoint", "untouched");
    Weights *result = fit_weights(samples, planted, &options, &report, &err);
    assert_ok(result, err);
    cr_assert(report.epoch_count < 20 && report.best_epoch == 0 && weights_id(result) == weights_id(planted));
    cr_assert_str_eq(test_read(options.checkpoint), "untouched");
    weights_destroy(result);
    weights_destroy(planted);
    samples_destroy(samples);
}

Test(fit, it_fails_on_divergence_and_on_too_few_games)
{
    Error err;
    Samples *samples = planted_games(200, 0);
    FitOptions options = on_scores_alone(2);
    options.learning_rate = 50;
    cr_assert_null(fitted(samples, options, &err));
    assert_contains(err.message, "diverged");
    samples_destroy(samples);

    for (int games = 0; games < 2; games++) {
        samples = planted_games(games, 0);
        cr_assert_null(fitted(samples, on_scores_alone(1), &err));
        assert_contains(err.message, games ? "too few" : "no finished games");
        samples_destroy(samples);
    }
}
