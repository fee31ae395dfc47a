/* The tuning loop, as a campaign. Each generation:
 *
 *     games by the best weights -> fit -> SPSA, if asked for -> the gate, a sequential test against the best
 *
 * Every stage plays from openings that the run has never used, so the gate is a fair test, and afterwards
 * its games are as good for training as any. The folder keeps each fit in generations/, which lets a resume
 * fold the run again without fitting; and the best weights in best.weights. */
#ifndef TENGEN_EVAL_TUNING_LOOP_LOOP_H
#define TENGEN_EVAL_TUNING_LOOP_LOOP_H

#include "base/file.h"
#include "base/progress.h"
#include "eval-tuning/fit/fit.h"
#include "eval-tuning/openings/maker.h"
#include "eval-tuning/report/generation.h"
#include "eval-tuning/spsa/tuner.h"
#include "selfplay/campaign/campaign.h"
#include "selfplay/store/upgrade.h"

/* All but the first three decide the results. */
typedef struct {
    const char *folder;
    const Progress *progress;
    uint64_t generations; /* 0 for no limit */

    const Weights *start;
    uint64_t seed, nodes;
    uint64_t first_games, games; /* a generation grows from the one to the other */
    int variety, variety_plies;  /* of self-play, as in GameStyle */
    int alternatives;
    uint64_t window;            /* generations whose games a fit sees */
    const char *const *sources; /* more games, for every fit */
    size_t source_count;
    const char *exclude; /* openings never to start from, or NULL */
    FitOptions fit;
    Sprt gate;
    uint64_t gate_pairs; /* a candidate still undecided after these is not promoted */
    uint64_t spsa_pairs; /* in each generation */
    const char *spsa_params;
    double spsa_rate;
    uint64_t batch; /* pairs in a round of SPSA, and the fewest in a round of the gate */
} LoopSettings;

typedef enum { STAGE_GAMES, STAGE_SPSA, STAGE_GATE } LoopStage;

typedef struct {
    LoopSettings settings;
    Weights *best;
    size_t best_generation; /* from 1; 0 for the starting weights */
    Generations finished;
    Spsa spsa;

    Generation current;
    LoopStage stage;
    uint64_t stage_done; /* games or pairs */
    OpeningMaker maker;
    Weights *candidate; /* NULL until the fit */
    PairTally gate;
    SpsaPoint best_values; /* SPSA's, when the best weights were promoted */

    const RunInfo *run;
    RunEra era;         /* of the latest round */
    uint64_t tested_id; /* the candidate's, as the results of its gate have it */
    Weights *own_start; /* the folder's copy of the starting weights, after an upgrade */

    /* Not part of the campaign's state. */
    bool has_fitted;  /* in this process: older generations were announced by an earlier one */
    size_t published; /* one more than the generations that best.weights and the report cover */
} Loop;

/* Close the loop after a failure too. */
bool loop_open(Loop *loop, const LoopSettings *settings, Error *err);
void loop_close(Loop *loop);

/* The caller adds a finish() that calls loop_publish(), and releases the settings. */
Campaign loop_campaign(Loop *loop);

/* After an upgrade. The run keeps its starting weights and its seed, and each round is folded by the settings
 * of the engine that planned it. loop_identify_candidate() fails unless the gate's player `id` is the
 * candidate. */
bool loop_open_run(void *loop, const RunInfo *run, Error *err);
void loop_enter_round(Loop *loop, uint32_t round);
bool loop_identify_candidate(Loop *loop, uint64_t id, Error *err);
void loop_set_seed(Loop *loop, uint64_t start_id);

/* Brings best.weights and the report up to date. Replaces only weights that this run has beaten. */
bool loop_publish(Loop *loop, Error *err);
bool loop_best_path(const Loop *loop, Path *path, Error *err);

/* Reads the sources once, so that a bad one is refused before a folder records it. */
bool loop_check_sources(const LoopSettings *settings, Error *err);

/* Whether the folder already has the current generation's fit. */
bool loop_was_fitted(const Loop *loop);

/* Sets `candidate` and the fit's part of `current`: from the folder if it has them, and otherwise by
 * fitting to the games before `end_job`. */
bool loop_make_candidate(Loop *loop, uint64_t end_job, Error *err);

#endif
