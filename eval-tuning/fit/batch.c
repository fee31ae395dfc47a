#include "eval-tuning/fit/batch.h"

#include <glib.h>
#include <omp.h>

/* Handing in a slice costs about as much as ten examples. */
enum { SLICE_MIN = 32, SLICES_WANTED = 8 };

struct Batcher {
    const Model *model;
    Objective objective;
    size_t slice;
    int threads;
    Learner **learners; /* each made by its own thread, so that its memory is local */
};

Batcher *batcher_create(const Model *model, const FitOptions *options)
{
    int slice = CLAMP(options->batch / SLICES_WANTED, SLICE_MIN, LEARNER_EXAMPLES_MAX);
    int threads = MIN(fit_threads(options), (options->batch + slice - 1) / slice);
    Batcher batcher = { model,
                        { options->linear, (float)options->policy_weight, true },
                        (size_t)slice,
                        threads,
                        g_new0(Learner *, (size_t)threads) };
    return g_memdup2(&batcher, sizeof batcher);
}

void batcher_destroy(Batcher *batcher)
{
    if (!batcher)
        return;
    for (int i = 0; i < batcher->threads; i++)
        learner_destroy(batcher->learners[i]);
    g_free((void *)batcher->learners);
    g_free(batcher);
}

static void take_slice(Learner *learner, const SampleBlock *block, const Example *examples, size_t count,
                       bool learning)
{
    learner->loss = (LossSums){ 0 };
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(block->bytes.data + examples[MIN(i + 1, count - 1)].cells);
        learner_take(learner, &examples[i], block->bytes.data + examples[i].cells, learning);
    }
    learner_finish(learner);
}

LossSums batcher_run(Batcher *batcher, const SampleBlock *block, const Example *examples, size_t count,
                     Model *gradient)
{
    LossSums loss = { 0 };
#pragma omp parallel num_threads(batcher->threads)
    {
        Learner **learner = &batcher->learners[omp_get_thread_num()];
        if (!*learner)
            *learner = learner_create(batcher->model, batcher->objective, KERNELS_FASTEST);
#pragma omp for ordered schedule(dynamic)
        for (size_t first = 0; first < count; first += batcher->slice) {
            take_slice(*learner, block, examples + first, MIN(batcher->slice, count - first),
                       gradient != NULL);
#pragma omp ordered
            {
                loss_sums_add(&loss, (*learner)->loss);
                if (gradient)
                    learner_hand_in(*learner, gradient);
            }
        }
    }
    return loss;
}
