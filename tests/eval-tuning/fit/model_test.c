#include <math.h>
#include <stdlib.h>

#include "engine/eval/score.h"
#include "engine/search/tactics.h"
#include "eval-tuning/fit/learner.h"
#include "eval-tuning/fit/optimiser.h"
#include "eval-tuning/fit/seed.h"
#include "tests/support/weights.h"

static Board board;

/* Sets the board, and teaches two moves there. */
static Example open_position(Random *random, int plies)
{
    test_crowded_position(random, &board, GAME_RENJU, plies, 9);
    Cell near[CELL_SLOTS];
    cell_set_list(board_near_cells(&board), near);
    return (Example){ .ply = (uint16_t)board.moves.count,
                      .value = 20000,
                      .moves = { near[3], near[9] },
                      .shares = { 200, 50 } };
}

static Model model_of(const Network *network)
{
    Model model = model_create(network->layout.size);
    model_from_network(&model, network);
    return model;
}

/* As a fit would seed them, with some noise everywhere. */
static Weights *lively_weights(NetworkSize size)
{
    Weights *weights = test_random_weights(size, 5, 0);
    Model model = model_of(weights->network);
    Random random = random_seeded(6);
    model_seed(&model, GAME_RENJU, false, 7);
    for (size_t i = 0; i < model.layout.count; i++)
        model.numbers[i] += (float)random_normal(&random) / 100;
    model_to_network(&model, weights->network);
    model_destroy(&model);
    return weights;
}

Test(model, a_widened_network_gives_the_same_opinions)
{
    Weights *medium = lively_weights(NETWORK_MEDIUM);
    Weights *large = lively_weights(NETWORK_LARGE);
    Model model = model_of(large->network);
    model_widen(&model, medium->network);
    model_to_network(&model, large->network);
    Random random = random_seeded(1);
    for (int plies = 1; plies < 30; plies++) {
        open_position(&random, plies);
        Opinion before = test_opinion(medium->network, KERNELS_FASTEST, &board);
        Opinion after = test_opinion(large->network, KERNELS_FASTEST, &board);
        cr_assert_eq(after.score, before.score);
        CELL_SET_FOR_EACH (cell, board_near_cells(&board))
            cr_assert_eq(after.logits[cell], before.logits[cell]);
    }
    model_destroy(&model);
    weights_destroy(medium);
    weights_destroy(large);
}

static void check_predictions(Weights *weights, KernelChoice kernels)
{
    Model model = model_of(weights->network);
    Learner *learner = learner_create(&model, (Objective){ .policy_weight = 1 }, kernels);
    Random random = random_seeded(1);
    for (int plies = 1; plies < 50; plies++) {
        Example example = open_position(&random, plies);
        learner_take(learner, &example, board.moves.cells, false);
        Opinion opinion = test_opinion(weights->network, KERNELS_FASTEST, &board);
        if (abs(opinion.score) < SCORE_ESTIMATE_MAX)
            cr_assert_float_eq(learner->value * SCORE_SCALE, (float)opinion.score, 20);
        for (int i = 0; i < learner->input.candidate_count; i++)
            cr_assert_float_eq(learner->logits[i] * POLICY_BIT,
                               (float)opinion.logits[learner->input.candidates[i]], POLICY_BIT / 4.0F);
    }
    learner_destroy(learner);
    model_destroy(&model);
    weights_destroy(weights);
}

Test(model, it_predicts_what_the_engine_does_within_rounding)
{
    for (KernelChoice kernels = KERNELS_FASTEST; kernels <= KERNELS_PORTABLE; kernels++) {
        check_predictions(test_weights("default", GAME_RENJU), kernels);
        check_predictions(test_weights("tests/fixtures/weights-1.weights", GAME_RENJU), kernels);
        check_predictions(lively_weights(NETWORK_MEDIUM), kernels);
        check_predictions(lively_weights(NETWORK_LARGE), kernels);
    }
}

static double loss_at(Learner *learner, const Example *example, float *number, float change)
{
    float kept = *number;
    *number += change;
    learner->loss = (LossSums){ 0 };
    learner_take(learner, example, board.moves.cells, false);
    learner_finish(learner);
    *number = kept;
    return learner->loss.value + learner->objective.policy_weight * learner->loss.policy;
}

/* Compares the section's steepest slope, and a sample of the others, with finite differences. A step may
 * cross a clamp's corner, so a slope must lie between the differences to either side. Returns the number
 * wrong. */
static int check_section(Learner *learner, const Example *example, Model *model, const Model *gradient,
                         int section, int *steep)
{
    const float step = 1.0F / 1024;
    const float *slopes = gradient->sections[section];
    int count = section_size(&model->layout.sections[section]);
    int first = section == SECTION_PATTERNS ? model_lanes(model) : 0; /* the bare row is never changed */
    int used = 0;
    for (int i = first; i < count; i++)
        used += slopes[i] != 0;
    int wrong = 0;
    for (int i = first, seen = 0; i < count; i++) {
        if (slopes[i] != 0 ? seen++ % (1 + used / 40) != 0 : i % (1 + count / 10) != 0)
            continue;
        float *number = &model->sections[section][i];
        double loss = loss_at(learner, example, number, 0);
        double above = (loss_at(learner, example, number, step) - loss) / step;
        double below = (loss - loss_at(learner, example, number, -step)) / step;
        double slack = 0.001 + 0.02 * fabsf(slopes[i]);
        *steep += fabsf(slopes[i]) > 0.004;
        wrong += slopes[i] < fmin(above, below) - slack || slopes[i] > fmax(above, below) + slack;
    }
    return wrong;
}

static void check_gradient(NetworkSize size, Objective objective)
{
    Weights *weights = lively_weights(size);
    Model model = model_of(weights->network);
    Random random = random_seeded(2);
    for (size_t i = 0; i < model.layout.sections[SECTION_HEADS].offset;
         i++) /* whole numbers sit on the corners */
        model.numbers[i] += (float)(random_unit(&random) - 0.5) / 128;
    for (KernelChoice kernels = KERNELS_FASTEST; kernels <= KERNELS_PORTABLE; kernels++) {
        Learner *learner = learner_create(&model, objective, kernels);
        Model gradient = model_create(size);
        Example example = open_position(&random, 12 + (int)kernels);
        learner_take(learner, &example, board.moves.cells, true);
        learner_finish(learner);
        learner_hand_in(learner, &gradient);
        int steep = 0;
        for (int section = 0; section < SECTION_COUNT; section++) {
            int wrong = check_section(learner, &example, &model, &gradient, section, &steep);
            cr_assert_leq(wrong, section < SECTION_HEADS ? 1 : 0, "%d slopes of section %d are wrong", wrong,
                          section);
        }
        cr_assert_gt(steep, 20, "only %d slopes were steep enough to tell", steep);
        model_destroy(&gradient);
        learner_destroy(learner);
    }
    model_destroy(&model);
    weights_destroy(weights);
}

Test(model, each_sizes_gradient_matches_finite_differences)
{
    for (NetworkSize size = NETWORK_SMALL; size < NETWORK_SIZES; size++)
        check_gradient(size, (Objective){ .policy_weight = 0.5F });
}

Test(model, the_linear_gradient_matches_finite_differences)
{
    check_gradient(NETWORK_SMALL, (Objective){ .linear = true, .policy_weight = 0.5F });
}

/* Two games, each with a leap, and then an earlier position of the second. */
static Model gradient_of_games(const Model *model, Objective objective, KernelChoice kernels, bool one_by_one)
{
    Learner *learner = learner_create(model, objective, kernels);
    Model gradient = model_create(model->layout.size);
    Random random = random_seeded(3);
    static const uint16_t PLIES[] = { 5, 6, 7, 10, 11, 11, 12, 8 };
    for (int game = 0; game < 2; game++) {
        Example example = open_position(&random, 14);
        for (size_t i = 0; i < COUNT_OF(PLIES); i++) {
            example.ply = PLIES[i];
            example.moves[0] = example.moves[1] = board.moves.cells[example.ply];
            learner_take(learner, &example, board.moves.cells, true);
            if (one_by_one)
                learner_finish(learner);
        }
    }
    learner_finish(learner);
    learner_hand_in(learner, &gradient);
    learner_destroy(learner);
    return gradient;
}

Test(model, examples_taken_in_a_row_give_the_sum_of_their_gradients)
{
    for (int variant = 0; variant < 2 * (NETWORK_SIZES + 1); variant++) {
        Objective objective = { .linear = variant / 2 == NETWORK_SIZES, .policy_weight = 0.5F };
        KernelChoice kernels = variant % 2 ? KERNELS_PORTABLE : KERNELS_FASTEST;
        Weights *weights = lively_weights((NetworkSize)(variant / 2 % NETWORK_SIZES));
        Model model = model_of(weights->network);
        Model apart = gradient_of_games(&model, objective, kernels, true);
        Model together = gradient_of_games(&model, objective, kernels, false);
        double error = 0;
        double size = 0;
        for (size_t i = (size_t)model_lanes(&model); i < model.layout.sections[SECTION_HEADS].offset; i++) {
            error += fabsf(apart.numbers[i] - together.numbers[i]);
            size += fabsf(apart.numbers[i]);
        }
        cr_assert_lt(error, size / 1000, "variant %d: off by %g of %g", variant, error, size);
        model_destroy(&apart);
        model_destroy(&together);
        model_destroy(&model);
        weights_destroy(weights);
    }
}

Test(model, splitting_weights_into_shared_parts_loses_nothing)
{
    for (NetworkSize size = NETWORK_SMALL; size <= NETWORK_MEDIUM; size++) {
        Weights *weights = test_random_weights(size, 3, 0.2);
        uint64_t id = weights_id(weights);
        Model model = model_of(weights->network);
        optimiser_destroy(optimiser_create(&model, GAME_RENJU, 2));
        cr_assert(weights_resize(weights, size, NULL));
        model_to_network(&model, weights->network);
        cr_assert_eq(weights_id(weights), id);
        model_destroy(&model);
        weights_destroy(weights);
    }
}

static Examples examples_of(const GameRecord *game, FitOptions options)
{
    Samples *samples = samples_create(GAME_RENJU, 0, NULL);
    cr_assert(samples_add_game(samples, game, NULL));
    SampleUse use = samples_game_count(samples, SAMPLES_TRAINING) ? SAMPLES_TRAINING : SAMPLES_VALIDATION;
    Examples examples = { 0 };
    cr_assert(examples_of_block(samples_block(samples, use, 0, NULL, NULL), GAME_RENJU, &options, &examples));
    samples_destroy(samples);
    return examples;
}

Test(model, the_policy_is_taught_each_move_by_its_score)
{
    GameRecord game = { .moves = test_moves("h8 i9 j10 i8"),
                        .start_count = 3,
                        .outcome = OUTCOME_DRAW,
                        .has_alternatives = true };
    game.scores[3] = 100;
    game.alternatives[3] = (Alternatives){
        3, { cell_at(6, 8), cell_at(7, 8), cell_at(0, 0) }, { 100, 20, 100 }, .concession = 40
    };
    Examples examples = examples_of(&game, fit_options_default());
    cr_assert_eq(examples.count, 1);
    /* 255 times e^-1, e^0 and e^-2; the search never tries a1. */
    cr_assert_arr_eq(examples.items[0].shares, ((uint8_t[]){ 94, 255, 35, 0, 0 }), TAUGHT_MOVES);
    ARRAY_FREE(&examples);
}
