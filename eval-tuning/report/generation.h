/* One turn of the loop: its games, its fit and the test of its candidate. */
#ifndef TENGEN_EVAL_TUNING_REPORT_GENERATION_H
#define TENGEN_EVAL_TUNING_REPORT_GENERATION_H

#include "base/array.h"
#include "base/error.h"
#include "eval-tuning/match/pentanomial.h"

typedef struct {
    double training, validation;
} LossPair;

typedef struct {
    LossPair value, policy;
} LossPoint;

typedef struct {
    uint64_t first_job;
    uint64_t games;
    uint64_t positions;      /* that the fit saw */
    ARRAY(LossPoint) losses; /* by epoch */
    uint64_t weights_id;     /* the candidate's */
    Pentanomial gate;        /* the candidate against the best before it */
    SprtVerdict verdict;
    double elo_before; /* of that best over the starting weights: the sum of the earlier gains */
} Generation;

typedef ARRAY(Generation) Generations;

static inline bool generation_promoted(const Generation *generation)
{
    return generation->verdict == SPRT_ACCEPT_H1;
}

/* "promoted", "rejected" or "undecided"; or "unchanged" if the fit gave nothing to test. */
const char *generation_verdict_name(const Generation *generation);

double generation_elo_after(const Generation *generation);

/* The positions and the losses, which are kept so that resuming need not fit again. */
bool generation_save_fit(const Generation *generation, const char *path, Error *err);
bool generation_load_fit(Generation *generation, const char *path, Error *err);

#endif
