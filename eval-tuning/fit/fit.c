/* Epochs, validation and early stopping. The model is rounded to the engine's integers before every batch,
 * so the loss is that of the weights as they will play. */
#include "eval-tuning/fit/fit.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/machine.h"
#include "base/random.h"
#include "eval-tuning/fit/batch.h"
#include "eval-tuning/fit/resume.h"
#include "eval-tuning/fit/seed.h"

#define GAMES_AT_FULL_DECAY 20000
#define WARM_UP_STEPS 150
#define WARM_UP_STEPS_MIN 4 /* Adam's first step moves every weight by the whole rate */
#define WARM_UP_SHARE_MAX 0.3
#define DIVERGED_FACTOR 3.0 /* times the starting loss, plus DIVERGED_MARGIN */
#define DIVERGED_MARGIN 0.1
#define SECONDS_BETWEEN_SAVES 60

/* Examples are shuffled in runs of neighbours, which are quick to learn together. */
enum { RUNS_IN_A_BATCH = 128, RUN_MAX = 16 };

/* The examples of one block of games. They are kept until another is wanted. */
typedef struct {
    SampleBlock scratch;
    const SampleBlock *block;
    size_t index;
    Examples examples;
    int shuffles;
} OpenBlock;

typedef struct {
    const Samples *samples;
    const FitOptions *options;
    const Weights *start;
    Weights *best;
    Model model, gradient;
    Optimiser *optimiser;
    Batcher *batcher;
    OpenBlock open[2]; /* by SampleUse */
    FitPosition at;
    double save_due;
} Fit;

bool fit_has_enough(const Samples *samples)
{
    return samples_game_count(samples, SAMPLES_TRAINING) > 0 &&
           samples_game_count(samples, SAMPLES_VALIDATION) > 0;
}

static FitLoss mean_loss(LossSums sums, double policy_weight)
{
    double positions = sums.positions ? (double)sums.positions : 1;
    double moves = sums.moves ? (double)sums.moves : 1;
    return (FitLoss){ sums.value / positions + policy_weight * sums.policy / moves, sums.value / positions,
                      sums.policy / moves, (double)sums.moves_guessed / moves };
}

static OpenBlock *open_block(Fit *fit, SampleUse use, size_t index, Error *err)
{
    OpenBlock *open = &fit->open[use];
    if (open->block && open->index == index)
        return open;
    open->index = index;
    open->shuffles = 0;
    open->block = samples_block(fit->samples, use, index, &open->scratch, err);
    bool ok =
        open->block && (examples_of_block(open->block, fit->start->game, fit->options, &open->examples) ||
                        error_out_of_memory(err));
    return ok ? open : NULL;
}

static bool validate(Fit *fit, FitLoss *loss, Error *err)
{
    LossSums sums = { 0 };
    for (size_t i = 0; i < samples_block_count(fit->samples, SAMPLES_VALIDATION); i++) {
        const OpenBlock *open = open_block(fit, SAMPLES_VALIDATION, i, err);
        if (!open)
            return false;
        loss_sums_add(
            &sums, batcher_run(fit->batcher, open->block, open->examples.items, open->examples.count, NULL));
    }
    *loss = mean_loss(sums, fit->options->policy_weight);
    return true;
}

/* More games need less of it. */
static float weight_decay(const Fit *fit)
{
    double games = (double)samples_game_count(fit->samples, SAMPLES_TRAINING);
    return (float)(fit->options->decay * fmin(1, GAMES_AT_FULL_DECAY / games));
}

static void take_step(Fit *fit, const OpenBlock *open)
{
    const FitOptions *options = fit->options;
    FitPosition *at = &fit->at;
    size_t count = MIN(open->examples.count - at->next_example, (size_t)options->batch);
    loss_sums_add(&at->loss, batcher_run(fit->batcher, open->block, open->examples.items + at->next_example,
                                         count, &fit->gradient));
    at->next_example += count;
    at->steps++;

    uint64_t planned = samples_game_count(fit->samples, SAMPLES_TRAINING) * (uint64_t)options->epochs;
    uint64_t games = at->games_done + open->block->starts.count * at->next_example / open->examples.count;
    double done = (double)games / (double)(planned + 1);
    double steps = (double)at->steps;
    double warmth = fmin(fmax(done / WARM_UP_SHARE_MAX, steps / WARM_UP_STEPS), steps / WARM_UP_STEPS_MIN);
    double rate = options->learning_rate * fmin(warmth, 1 - done);
    optimiser_step(fit->optimiser, &fit->gradient,
                   (OptimiserStep){ at->steps, count, (float)rate, weight_decay(fit) });
    progress_update(options->progress,
                    (ProgressUpdate){ .task = "fitting", .unit = "games", .done = games, .total = planned });
}

/* Fails once the fit is to stop. */
static bool save_if_due(Fit *fit, Error *err)
{
    const FitOptions *options = fit->options;
    bool stopping = options->stop && atomic_load(options->stop);
    if (options->state && (stopping || clock_wall() >= fit->save_due)) {
        if (!fit_state_save(options->state, &fit->at, fit->optimiser, fit->best->network, err))
            return false;
        fit->save_due = clock_wall() + SECONDS_BETWEEN_SAVES;
    }
    return !stopping ||
           error_set(err, "the fit was stopped%s", options->state ? "; the same command resumes it" : "");
}

/* A lone block stays open, so each epoch shuffles what the last one left, and a resumed fit repeats them all.
 */
static void shuffle_block(const Fit *fit, OpenBlock *open)
{
    int epoch = fit->at.report.epoch_count;
    size_t run = (size_t)CLAMP(fit->options->batch / RUNS_IN_A_BATCH, 1, RUN_MAX);
    if (samples_block_count(fit->samples, SAMPLES_TRAINING) > 1)
        open->shuffles = epoch;
    for (; open->shuffles <= epoch; open->shuffles++) {
        Random random = random_seeded(
            random_derive(random_derive(fit->options->seed, open->index), (uint64_t)open->shuffles));
        random_shuffle(&random, open->examples.items, open->examples.count / run, run * sizeof(Example));
    }
}

static bool train_on_block(Fit *fit, Error *err)
{
    FitPosition *at = &fit->at;
    OpenBlock *open = open_block(fit, SAMPLES_TRAINING, at->block, err);
    if (!open)
        return false;
    shuffle_block(fit, open);
    while (at->next_example < open->examples.count) {
        take_step(fit, open);
        if (!save_if_due(fit, err))
            return false;
    }
    at->games_done += open->block->starts.count;
    at->next_example = 0;
    return true;
}

static bool run_epoch(Fit *fit, Error *err)
{
    FitPosition *at = &fit->at;
    FitReport *report = &at->report;
    for (; at->block < samples_block_count(fit->samples, SAMPLES_TRAINING); at->block++)
        if (!train_on_block(fit, err))
            return false;
    FitEpoch *epoch = &report->epochs[++report->epoch_count];
    epoch->training = mean_loss(at->loss, fit->options->policy_weight);
    report->positions = at->loss.positions;
    at->block = 0;
    at->loss = (LossSums){ 0 };
    if (!validate(fit, &epoch->validation, err))
        return false;

    double start_loss = report->epochs[0].validation.total;
    double loss = fmax(epoch->validation.total, epoch->training.total);
    return loss < DIVERGED_FACTOR * start_loss + DIVERGED_MARGIN ||
           error_set(err,
                     "the fit diverged in epoch %d: its loss went from %.4f to %.4f; lower the learning rate "
                     "(now %g)",
                     report->epoch_count, start_loss, loss, fit->options->learning_rate);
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

static void describe_best(const Fit *fit)
{
    const FitOptions *options = fit->options;
    const FitReport *report = &fit->at.report;
    memcpy(fit->best->origin, fit->start->origin, sizeof fit->best->origin);
    if (report->best_epoch > 0)
        weights_add_origin(
            fit->best,
            "fit%s: %" PRIu64 " games, epoch %d of %d, rate %g, seed %" PRIu64 ", validation loss %.4f",
            options->linear ? " (linear)" : "", samples_game_count(fit->samples, SAMPLES_TRAINING),
            report->best_epoch, options->epochs, options->learning_rate, options->seed,
            validation_loss(report, report->best_epoch));
}

static bool run_epochs(Fit *fit, Error *err)
{
    const FitOptions *options = fit->options;
    FitReport *report = &fit->at.report;
    if (options->state && fit_state_load(options->state, &fit->at, fit->optimiser, fit->best->network))
        progress_note(options->progress, "resuming the fit in epoch %d", report->epoch_count + 1);
    else if (!validate(fit, &report->epochs[0].validation, err))
        return false;
    describe_best(fit);
    while (report->epoch_count < options->epochs && !has_stalled(report, options->patience)) {
        if (!run_epoch(fit, err))
            return false;
        if (validation_loss(report, report->epoch_count) >= validation_loss(report, report->best_epoch))
            continue;
        report->best_epoch = report->epoch_count;
        model_to_network(&fit->model, fit->best->network);
        describe_best(fit);
        if (options->checkpoint && !weights_save(fit->best, options->checkpoint, err))
            return false;
    }
    if (options->state)
        (void)remove(options->state);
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

static bool is_blank(const Network *network)
{
    for (size_t i = 0; i < network->layout.count; i++)
        if (network->numbers[i] != 0)
            return false;
    return true;
}

static NetworkSize size_to_fit(const Network *start, const FitOptions *options)
{
    if (options->linear)
        return NETWORK_SMALL;
    if (options->size != FIT_SIZE_OF_START)
        return (NetworkSize)options->size;
    return is_blank(start) ? FIT_DEFAULT_SIZE : start->layout.size;
}

static uint64_t fit_identity(const Fit *fit)
{
    json_t *settings = fit_settings(fit->options);
    char *text = json_dumps(settings, JSON_SORT_KEYS);
    uint64_t identity =
        random_derive(samples_digest(fit->samples) ^ weights_id(fit->start), fit->options->seed);
    identity = hash_text(text ? text : "", identity);
    free(text);
    json_decref(settings);
    return identity;
}

static bool run_fit(Fit *fit, Error *err)
{
    const FitOptions *options = fit->options;
    const Network *start = fit->start->network;
    NetworkSize size = size_to_fit(start, options);
    if (size != start->layout.size && !weights_resize(fit->best, size, err))
        return false;
    fit->at.identity = fit_identity(fit);
    fit->save_due = clock_wall() + SECONDS_BETWEEN_SAVES;
    fit->model = model_create(size);
    fit->gradient = model_create(size);
    model_from_network(&fit->model, fit->best->network);
    model_seed(&fit->model, fit->start->game, options->linear, options->seed);
    if (size == NETWORK_LARGE && start->layout.size == NETWORK_MEDIUM && !is_blank(start))
        model_widen(&fit->model, start);
    fit->optimiser = optimiser_create(&fit->model, fit->start->game, fit_threads(options));
    fit->batcher = batcher_create(&fit->model, options);
    return run_epochs(fit, err);
}

static void fit_destroy(Fit *fit)
{
    optimiser_destroy(fit->optimiser);
    batcher_destroy(fit->batcher);
    model_destroy(&fit->model);
    model_destroy(&fit->gradient);
    for (size_t use = 0; use < COUNT_OF(fit->open); use++) {
        sample_block_free(&fit->open[use].scratch);
        ARRAY_FREE(&fit->open[use].examples);
    }
    weights_destroy(fit->best);
    g_free(fit);
}

Weights *fit_weights(const Samples *samples, const Weights *start, const FitOptions *options,
                     FitReport *report, Error *err)
{
    if (!check_inputs(samples, start, options, err))
        return NULL;
    Fit *fit = g_new0(Fit, 1);
    fit->samples = samples;
    fit->options = options;
    fit->start = start;
    fit->best = weights_copy(start, err);
    bool fitted = fit->best && run_fit(fit, err);
    *report = fit->at.report;
    Weights *best = fitted ? weights_copy(report->best_epoch > 0 ? fit->best : start, err) : NULL;
    fit_destroy(fit);
    return best;
}
