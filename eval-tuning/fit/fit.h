/* Fits the evaluation to games. The result depends on the games, their order, the starting weights and
 * the options, but not on the threads. Its last bits may depend on the processor. */
#ifndef TENGEN_EVAL_TUNING_FIT_FIT_H
#define TENGEN_EVAL_TUNING_FIT_FIT_H

#include <jansson.h>
#include <stdatomic.h>

#include "base/progress.h"
#include "eval-tuning/fit/samples.h"

enum { FIT_EPOCHS_MAX = 1000, FIT_BATCH_MAX = 1 << 20, FIT_SIZE_OF_START = -1 };

typedef struct {
    /* A NetworkSize, or FIT_SIZE_OF_START, which for zero weights is FIT_DEFAULT_SIZE. A linear fit is small.
     * With another size than the start's, the fit begins from nothing and keeps only the search parameters.
     */
    int size;
    int batch;    /* positions a step */
    int epochs;   /* the learning rate falls to zero over so many */
    int patience; /* stop after so many epochs without a better validation loss; 0 never does */
    double learning_rate;
    double decay;              /* pulls rare patterns towards similar ones */
    double result_share;       /* of the value's target; the rest is the search score... */
    double lookahead;          /* ...of which this share is the next move's, and so on to the result */
    double policy_weight;      /* of the policy's loss, where the value's is 1 */
    double policy_temperature; /* a move this far below the best score gets 1/e of its share */
    bool linear;               /* plain pattern weights only, without the network */
    uint64_t seed;
    int threads;             /* 0: all */
    const char *checkpoint;  /* a file for the best weights after each epoch, or NULL */
    const char *state;       /* a file from which the same fit resumes, removed at the end; or NULL */
    const atomic_bool *stop; /* makes the fit fail soon; may be NULL */
    const Progress *progress;
} FitOptions;

#define FIT_DEFAULT_SIZE NETWORK_MEDIUM
#define FIT_DEFAULT_BATCH 1024
#define FIT_DEFAULT_POLICY_TEMPERATURE 40
#define FIT_DEFAULT_EPOCHS 6
#define FIT_DEFAULT_PATIENCE 4
#define FIT_DEFAULT_LEARNING_RATE 0.015
#define FIT_DEFAULT_DECAY 0.6
#define FIT_DEFAULT_RESULT_SHARE 0.05
#define FIT_DEFAULT_LOOKAHEAD 0.7
#define FIT_DEFAULT_POLICY_WEIGHT 0.04

/* A default as text, for an option's preset: FIT_PRESET(EPOCHS). */
#define FIT_PRESET(name) FIT_EXPANDED(FIT_DEFAULT_##name)
#define FIT_EXPANDED(number) FIT_QUOTED(number)
#define FIT_QUOTED(number) #number

FitOptions fit_options_default(void);
int fit_threads(const FitOptions *options);

/* A new object with the options that decide the result, but for the seed. */
json_t *fit_settings(const FitOptions *options);

/* Mean cross-entropies in nats, the value's less its target's own entropy; `total` weighs the two as the fit
 * does. */
typedef struct {
    double total, value, policy;
    double moves_guessed; /* the share of moves that the policy put first */
} FitLoss;

typedef struct {
    FitLoss training, validation;
} FitEpoch;

typedef struct {
    int epoch_count;
    int best_epoch;                      /* 0 if none beat the starting weights, which are then returned */
    FitEpoch epochs[FIT_EPOCHS_MAX + 1]; /* from 1; [0] has the starting weights' validation loss */
    uint64_t positions;                  /* trained on in one epoch */
} FitReport;

/* Whether there are games both to train and to validate on. About 1 in 25 is held out. */
bool fit_has_enough(const Samples *samples);

/* Returns the weights with the least validation loss, with the parameters of `start` and a line added to
 * its origin. NULL on failure: too few games, a fit that diverges, or the stop flag. */
Weights *fit_weights(const Samples *samples, const Weights *start, const FitOptions *options,
                     FitReport *report, Error *err);

#endif
