#include <math.h>
#include <stdlib.h>

#include "engine/eval/score.h"
#include "engine/search/tactics.h"
#include "eval-tuning/fit/convert.h"
#include "eval-tuning/fit/optimiser.h"
#include "tests/support/weights.h"

static Model model, gradient;
static Network network;
static Board board;

static void open_position(Random *random, int plies)
{
    do
        test_crowded_position(random, &board, GAME_RENJU, plies, 9);
    while (tactics_at_once(&board).plies != 0 || !cell_set_any(tactics_candidates(&board)));
}

static void load_model(const char *name)
{
    Weights *weights = test_weights(name, GAME_RENJU);
    network = *weights->network;
    model_from_network(&model, &network);
    weights_destroy(weights);
}

Test(model, it_predicts_what_the_engine_does_within_rounding)
{
    load_model("default");
    Random random = random_seeded(1);
    for (int round = 0; round < 200; round++) {
        open_position(&random, 1 + round % 40);
        Cell cells[CELL_SLOTS];
        int count = cell_set_list(tactics_candidates(&board), cells);
        Prediction real;
        model_learn(&model, (Objective){ .policy_weight = 1 }, (Example){ &board, 0.5F, cells[0] },
                    &(LossSums){ 0 }, NULL, &real);

        Opinion opinion = test_opinion(&network, KERNELS_FASTEST, &board);
        int score = opinion.score;
        if (abs(score) < SCORE_ESTIMATE_MAX)
            cr_assert_float_eq(real.value * SCORE_SCALE, (float)score, 8);
        for (int i = 0; i < count; i++)
            cr_assert_float_eq(real.logits[cells[i]] * POLICY_BIT, (float)opinion.logits[cells[i]],
                               POLICY_BIT / 4.0F);
    }
}

static double loss_at(Objective objective, Example example)
{
    LossSums loss = { 0 };
    model_learn(&model, objective, example, &loss, NULL, NULL);
    return loss.value + objective.policy_weight * loss.policy;
}

/* A step may cross a clamp's corner, so a slope must lie between the differences to either side. */
static void check_gradient(Objective objective)
{
    enum { NUMBERS = sizeof(Model) / sizeof(float) };
    const float step = 1.0F / 1024;
    load_model("tests/fixtures/weights-1.weights");
    Random random = random_seeded(2);
    float *numbers = (float *)&model;
    for (int i = 0; i < NUMBERS; i++) /* whole-number weights sit exactly on the corners */
        numbers[i] += (float)(random_unit(&random) - 0.5) / 128;

    int checked = 0;
    int wrong = 0;
    for (int plies = 8; plies < 10; plies++) {
        open_position(&random, plies);
        Example example = { &board, 0.3F, cell_set_first(tactics_candidates(&board)) };
        memset(&gradient, 0, sizeof gradient);
        model_learn(&model, objective, example, &(LossSums){ 0 }, &gradient, NULL);
        double loss = loss_at(objective, example);
        for (int i = LANES; i < NUMBERS; i++) {
            double slope = ((float *)&gradient)[i];
            if (slope == 0 && i % 37 != 0)
                continue;
            float kept = numbers[i];
            numbers[i] = kept + step;
            double above = (loss_at(objective, example) - loss) / step;
            numbers[i] = kept - step;
            double below = (loss - loss_at(objective, example)) / step;
            numbers[i] = kept;
            checked += fabs(slope) > 0.02;
            double slack = 0.005 + 0.03 * fabs(slope);
            wrong += slope < fmin(above, below) - slack || slope > fmax(above, below) + slack;
        }
    }
    cr_assert(checked > 100 && wrong <= checked / 200, "%d of %d slopes are wrong", wrong, checked);
}

Test(model, the_networks_gradient_matches_finite_differences)
{
    check_gradient((Objective){ .policy_weight = 0.5F });
}

Test(model, the_linear_gradient_matches_finite_differences)
{
    check_gradient((Objective){ .linear = true, .policy_weight = 0.5F });
}

Test(model, splitting_weights_into_shared_parts_loses_nothing)
{
    Weights *weights = test_random_weights(3, 0.2);
    Optimiser *optimiser = optimiser_create(weights->network, GAME_RENJU, false, 1);
    optimiser_model(optimiser, &model);
    uint64_t id = weights_id(weights);
    memset(weights->network, 0, sizeof *weights->network);
    model_to_network(&model, weights->network);
    cr_assert_eq(weights_id(weights), id);
    optimiser_destroy(optimiser);
    weights_destroy(weights);
}
