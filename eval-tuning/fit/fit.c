/* Epochs, validation and early stopping. The model is rounded to the engine's integers before every batch,
 * so the loss is that of the weights as they will play. */
#include "eval-tuning/fit/fit.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "eval-tuning/fit/batch.h"
#include "eval-tuning/fit/convert.h"
#include "eval-tuning/fit/optimiser.h"
#include "eval-tuning/fit/revive.h"

#define GAMES_AT_FULL_DECAY 20000
#define WARM_UP_STEPS 150
#define WARM_UP_SHARE_MAX 0.3
#define DIVERGED_FACTOR 3.0 /* times the starting loss, plus DIVERGED_MARGIN */
#define DIVERGED_MARGIN 0.1

typedef struct {
    Model model, gradient;
    Network network; /* the model, as integers */
    const Samples *samples;
    const FitOptions *options;
    Optimiser *optimiser;
    Batcher *batcher;
    Random random;
    SampleBlock scratch;
    ARRAY(Visit) visits;
    uint64_t visits_done, visits_planned;
} Fit;

FitOptions fit_options_default(void)
{
    return (FitOptions){ .epochs = FIT_DEFAULT_EPOCHS,
                         .patience = FIT_DEFAULT_PATIENCE,
                         .learning_rate = FIT_DEFAULT_LEARNING_RATE,
                         .decay = FIT_DEFAULT_DECAY,
                         .result_share = FIT_DEFAULT_RESULT_SHARE,
                         .lookahead = FIT_DEFAULT_LOOKAHEAD,
                         .policy_weight = FIT_DEFAULT_POLICY_WEIGHT,
                         .seed = 1 };
}

bool fit_has_enough(const Samples *samples)
{
    return samples_game_count(samples, SAMPLES_TRAINING) > 0 &&
           samples_game_count(samples, SAMPLES_VALIDATION) > 0;
}

static void round_model(Fit *fit)
{
    optimiser_model(fit->optimiser, &fit->model);
    model_to_network(&fit->model, &fit->network);
    model_from_network(&fit->model, &fit->network);
}

static FitLoss mean_loss(LossSums sums, double policy_weight)
{
    double positions = sums.positions ? (double)sums.positions : 1;
    double moves = sums.moves ? (double)sums.moves : 1;
    return (FitLoss){ sums.value / positions + policy_weight * sums.policy / moves, sums.value / positions,
                      sums.policy / moves, (double)sums.moves_guessed / moves };
}

static bool list_visits(Fit *fit, const SampleBlock *block, Error *err)
{
    size_t count = block->starts.count * visit_phases(fit->options);
    if (!ARRAY_RESERVE(&fit->visits, count))
        return error_out_of_memory(err);
    for (fit->visits.count = 0; fit->visits.count < count; fit->visits.count++)
        fit->visits.items[fit->visits.count] = (Visit)fit->visits.count;
    return true;
}

static bool validate(Fit *fit, FitLoss *loss, Error *err)
{
    LossSums sums = { 0 };
    for (size_t i = 0; i < samples_block_count(fit->samples, SAMPLES_VALIDATION); i++) {
        const SampleBlock *block = samples_block(fit->samples, SAMPLES_VALIDATION, i, &fit->scratch, err);
        if (!block || !list_visits(fit, block, err))
            return false;
        loss_sums_add(
            &sums, batcher_run(fit->batcher, &fit->model, block, fit->visits.items, fit->visits.count, NULL));
    }
    *loss = mean_loss(sums, fit->options->policy_weight);
    return true;
}

static float learning_rate(const Fit *fit)
{
    double steps = (double)fit->visits_done / BATCH_VISITS;
    double done = (double)fit->visits_done / (double)(fit->visits_planned + 1);
    return (float)(fit->options->learning_rate *
                   fmin(fmax(done / WARM_UP_SHARE_MAX, steps / WARM_UP_STEPS), 1 - done));
}

/* More games need less of it. */
static float weight_decay(const Fit *fit)
{
    double games = (double)samples_game_count(fit->samples, SAMPLES_TRAINING);
    return (float)(fit->options->decay * fmin(1, GAMES_AT_FULL_DECAY / games));
}

static bool train_on_block(Fit *fit, const SampleBlock *block, LossSums *sums, Error *err)
{
    const FitOptions *options = fit->options;
    if (!list_visits(fit, block, err))
        return false;
    random_shuffle(&fit->random, fit->visits.items, fit->visits.count, sizeof(Visit));
    for (size_t first = 0; first < fit->visits.count; first += BATCH_VISITS) {
        if (options->stop && atomic_load(options->stop))
            return error_set(err, "the fit was stopped");
        size_t count = fit->visits.count - first < BATCH_VISITS ? fit->visits.count - first : BATCH_VISITS;
        LossSums loss =
            batcher_run(fit->batcher, &fit->model, block, fit->visits.items + first, count, &fit->gradient);
        loss_sums_add(sums, loss);
        fit->visits_done += count;
        if (loss.positions > 0)
            optimiser_step(fit->optimiser, &fit->gradient, loss.positions, learning_rate(fit),
                           weight_decay(fit));
        round_model(fit);
        progress_update(options->progress,
                        (ProgressUpdate){ .task = "fitting",
                                          .unit = "games",
                                          .done = fit->visits_done / visit_phases(options),
                                          .total = fit->visits_planned / visit_phases(options) });
    }
    return true;
}

static bool run_epoch(Fit *fit, FitReport *report, Error *err)
{
    LossSums sums = { 0 };
    for (size_t i = 0; i < samples_block_count(fit->samples, SAMPLES_TRAINING); i++) {
        const SampleBlock *block = samples_block(fit->samples, SAMPLES_TRAINING, i, &fit->scratch, err);
        if (!block || !train_on_block(fit, block, &sums, err))
            return false;
    }
    FitEpoch *epoch = &report->epochs[++report->epoch_count];
    epoch->training = mean_loss(sums, fit->options->policy_weight);
    report->positions = sums.positions;
    if (!validate(fit, &epoch->validation, err))
        return false;

    double start_loss = report->epochs[0].validation.total;
    if (!(fmax(epoch->validation.total, epoch->training.total) <
          DIVERGED_FACTOR * start_loss + DIVERGED_MARGIN))
        return error_set(
            err,
            "the fit diverged in epoch %d: its loss went from %.4f to %.4f; lower the learning rate (now %g)",
            report->epoch_count, start_loss, fmax(epoch->validation.total, epoch->training.total),
            fit->options->learning_rate);
    return true;
}

static void adopt(const Fit *fit, const Weights *start, const FitReport *report, Weights *best)
{
    const FitOptions *options = fit->options;
    *best->network = fit->network;
    memcpy(best->origin, start->origin, sizeof best->origin);
    weights_add_origin(
        best, "fit%s: %" PRIu64 " games, epoch %d of %d, rate %g, seed %" PRIu64 ", validation loss %.4f",
        options->linear ? " (linear)" : "", samples_game_count(fit->samples, SAMPLES_TRAINING),
        report->best_epoch, options->epochs, options->learning_rate, options->seed,
        report->epochs[report->best_epoch].validation.total);
}

static double validation_loss(const FitReport *report, int epoch)
{
    return report->epochs[epoch].validation.total;
}

/* Judged without the starting weights: good ones are beaten only once the learning rate has fallen. */
static bool has_stalled(const FitReport *report, int patience)
{
    int best = 1;
    for (int epoch = 2; epoch <= report->epoch_count; epoch++)
        best = validation_loss(report, epoch) < validation_loss(report, best) ? epoch : best;
    return patience > 0 && report->epoch_count - best >= patience;
}

static bool run_epochs(Fit *fit, const Weights *start, FitReport *report, Weights *best, Error *err)
{
    const FitOptions *options = fit->options;
    round_model(fit);
    if (!validate(fit, &report->epochs[0].validation, err))
        return false;
    while (report->epoch_count < options->epochs && !has_stalled(report, options->patience)) {
        if (!run_epoch(fit, report, err))
            return false;
        if (validation_loss(report, report->epoch_count) >= validation_loss(report, report->best_epoch))
            continue;
        report->best_epoch = report->epoch_count;
        adopt(fit, start, report, best);
        if (options->checkpoint && !weights_save(best, options->checkpoint, err))
            return false;
    }
    return true;
}

static bool check_inputs(const Samples *samples, const Weights *start, const FitOptions *options, Error *err)
{
    uint64_t games =
        samples_game_count(samples, SAMPLES_TRAINING) + samples_game_count(samples, SAMPLES_VALIDATION);
    if (games == 0)
        return error_set(err, "there are no finished games to fit to");
    if (!fit_has_enough(samples))
        return error_set(
            err, "%" PRIu64 " games are too few to hold some out for validation; give a few hundred at least",
            games);
    if (start->game != samples_game_kind(samples))
        return error_set(err, "the games are %s, and the starting weights are for %s",
                         game_kind_name(samples_game_kind(samples)), game_kind_name(start->game));
    if (options->epochs < 1 || options->epochs > FIT_EPOCHS_MAX)
        return error_set(err, "a fit takes 1 to %d epochs, not %d", FIT_EPOCHS_MAX, options->epochs);
    return true;
}

static void fit_destroy(Fit *fit)
{
    if (!fit)
        return;
    optimiser_destroy(fit->optimiser);
    batcher_destroy(fit->batcher);
    sample_block_free(&fit->scratch);
    ARRAY_FREE(&fit->visits);
    free(fit);
}

static Fit *fit_create(const Samples *samples, const Weights *start, const FitOptions *options)
{
    Fit *fit = aligned_alloc(_Alignof(Fit), sizeof *fit);
    if (!fit)
        return NULL;
    memset(fit, 0, sizeof *fit);
    fit->samples = samples;
    fit->options = options;
    fit->random = random_seeded(random_derive(options->seed, 0));
    fit->visits_planned =
        samples_game_count(samples, SAMPLES_TRAINING) * visit_phases(options) * (uint64_t)options->epochs;
    fit->network = *start->network;
    const SampleBlock *block = samples_block(samples, SAMPLES_TRAINING, 0, &fit->scratch, NULL);
    if (block && network_revive_lanes(&fit->network, start->game, block, random_derive(options->seed, 2)))
        fit->optimiser =
            optimiser_create(&fit->network, start->game, options->linear, random_derive(options->seed, 1));
    fit->batcher = batcher_create(start->game, options);
    if (fit->optimiser && fit->batcher)
        return fit;
    fit_destroy(fit);
    return NULL;
}

Weights *fit_weights(const Samples *samples, const Weights *start, const FitOptions *options,
                     FitReport *report, Error *err)
{
    if (!check_inputs(samples, start, options, err))
        return NULL;
    memset(report, 0, sizeof *report);
    Fit *fit = fit_create(samples, start, options);
    Weights *best = weights_copy(start, err);
    bool fitted = fit && best ? run_epochs(fit, start, report, best, err) : error_out_of_memory(err);
    fit_destroy(fit);
    if (fitted)
        return best;
    weights_destroy(best);
    return NULL;
}
