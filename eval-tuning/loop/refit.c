/* A generation's candidate. */
#include "eval-tuning/loop/loop.h"

#include <inttypes.h>
#include <string.h>

#include "base/random.h"

static uint64_t games_in(const Samples *samples)
{
    return samples_game_count(samples, SAMPLES_TRAINING) + samples_game_count(samples, SAMPLES_VALIDATION);
}

static bool add_result(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    (void)run;
    return result->kind != JOB_GAME || samples_add_game(context, &result->game, err);
}

static bool add_sources(const LoopSettings *settings, Samples *samples, Error *err)
{
    const SourceOptions options = { .game = settings->start->game, .strict = true };
    for (size_t i = 0; i < settings->source_count; i++)
        if (!samples_add_source(samples, settings->sources[i], &options, err))
            return false;
    return true;
}

bool loop_check_sources(const LoopSettings *settings, Error *err)
{
    if (settings->source_count == 0)
        return true;
    Samples *samples = samples_create(settings->start->game, 0, err);
    bool ok = samples && add_sources(settings, samples, err);
    if (ok && games_in(samples) == 0)
        ok = error_set(err, "%s: no finished games to learn from", settings->sources[0]);
    samples_destroy(samples);
    return ok;
}

static bool add_window(const Loop *loop, uint64_t end_job, Samples *samples, Error *err)
{
    const LoopSettings *settings = &loop->settings;
    size_t count = loop->finished.count;
    size_t oldest = count + 1 > settings->window ? count + 1 - settings->window : 0;
    uint64_t first_job = oldest < count ? loop->finished.items[oldest].first_job : loop->current.first_job;
    const ResultVisitor visitor = { .context = samples, .result = add_result };
    return results_read_range(settings->folder, first_job, end_job, &visitor, err);
}

static bool keep_losses(Generation *generation, const FitReport *report, Error *err)
{
    generation->positions = report->positions;
    for (int epoch = 1; epoch <= report->epoch_count; epoch++) {
        const FitEpoch *loss = &report->epochs[epoch];
        LossPoint point = { .value = { loss->training.value, loss->validation.value },
                            .policy = { loss->training.policy, loss->validation.policy } };
        if (!ARRAY_PUSH(&generation->losses, point))
            return error_out_of_memory(err);
    }
    return true;
}

/* One line stands for the whole run, where each fit would add its own. */
static void describe_origin(const Loop *loop, const Samples *samples, Weights *weights)
{
    const LoopSettings *settings = &loop->settings;
    memcpy(weights->origin, settings->start->origin, sizeof weights->origin);
    weights_add_origin(
        weights,
        "tune loop: generation %zu at %" PRIu64 " nodes, seed %" PRIu64 ", fitted to %" PRIu64 " games%s%s",
        loop->finished.count + 1, settings->nodes, settings->seed, games_in(samples),
        settings->source_count ? ", some from other sources" : "", settings->spsa_pairs ? ", with SPSA" : "");
}

static bool fit_samples(Loop *loop, const Samples *samples, Error *err)
{
    FitOptions options = loop->settings.fit;
    options.seed = random_derive(loop->maker.seed, loop->finished.count);
    Path state;
    if (!path_join(&state, loop->settings.folder, "fit.state", err))
        return false;
    options.state = state.text;
    FitReport report = { 0 };
    loop->candidate = fit_has_enough(samples) ? fit_weights(samples, loop->best, &options, &report, err)
                                              : weights_copy(loop->best, err);
    /* The same folder would refuse the other learning rate that a diverging fit asks for. */
    if (!loop->candidate)
        return error_set(err, "%s; other settings need a new folder, which can take %s as a SOURCE",
                         err ? err->message : "", loop->settings.folder);
    describe_origin(loop, samples, loop->candidate);
    return keep_losses(&loop->current, &report, err);
}

static bool fit_candidate(Loop *loop, uint64_t end_job, Error *err)
{
    Samples *samples = samples_create(loop->best->game, 0, err);
    bool ok = samples && add_sources(&loop->settings, samples, err) &&
              add_window(loop, end_job, samples, err) && fit_samples(loop, samples, err);
    samples_destroy(samples);
    loop->has_fitted = true;
    return ok;
}

static const char GENERATIONS[] = "generations";

static bool candidate_path(const Loop *loop, const char *suffix, Path *path, Error *err)
{
    return path_join(path, loop->settings.folder, GENERATIONS, err) &&
           path_format(path, err, "%s/%04zu.%s", path->text, loop->finished.count + 1, suffix);
}

bool loop_was_fitted(const Loop *loop)
{
    Path record;
    return candidate_path(loop, "fit", &record, NULL) && path_exists(record.text);
}

bool loop_make_candidate(Loop *loop, uint64_t end_job, Error *err)
{
    Path folder;
    Path weights;
    Path record;
    if (!path_join(&folder, loop->settings.folder, GENERATIONS, err) ||
        !candidate_path(loop, "weights", &weights, err) || !candidate_path(loop, "fit", &record, err))
        return false;

    /* A fit is repeatable, so one that is missing or damaged is simply made again. */
    if (generation_load_fit(&loop->current, record.text, NULL))
        loop->candidate = weights_open(weights.text, loop->best->game, NULL);
    if (loop->candidate)
        return true;
    loop->current.losses.count = 0;
    return fit_candidate(loop, end_job, err) && folder_create(folder.text, err) &&
           weights_save(loop->candidate, weights.text, err) &&
           generation_save_fit(&loop->current, record.text, err);
}
