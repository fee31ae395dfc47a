/* How far a search's score lies from the truth. docs/internals/statistics.md has the formulas. */
#ifndef TENGEN_BOOK_MODEL_ERROR_MODEL_H
#define TENGEN_BOOK_MODEL_ERROR_MODEL_H

#include "book/model/position.h"

/* Only a proof is certain. */
#define UNPROVED_MARGIN 0.001
/* A position is decided when its value lies this near to 0 or 1. */
#define DECIDED_MARGIN 0.1
/* No search tells a value this near to 0 or 1 from a forced win. */
#define WON_MARGIN 0.01

typedef struct {
    double stretch_power;        /* of the nodes that a search lacks */
    double weight, weight_power; /* in games, at 10,000 nodes; and how it grows with them */
    double lead_power;           /* how fast the error shrinks towards 0 and 1 */

    /* The true value's log-odds: */
    double spread, spread_growth; /* their scale, from the error; and how it grows with them */
    double drift, skew;           /* their median lies beyond the value, and their outer tail is the longer */
} ErrorModel;

/* Fitted by scripts/bench/calibration.sh. A change is a new ESTIMATE_REVISION. */
extern const ErrorModel ERROR_MODEL;

typedef struct {
    double low, high;
} ValueRange;

/* A value, and the games that it counts as. */
typedef struct {
    double value, weight;
} Evidence;

Evidence error_model_weigh(const ErrorModel *model, BookSearch search);
Estimate error_model_estimate(const ErrorModel *model, Evidence evidence, uint64_t nodes);

/* These three need an error above 0. */
double error_model_chance_below(const ErrorModel *model, Estimate estimate, double value);
double error_model_chance_decided(const ErrorModel *model, Estimate estimate);
ValueRange error_model_range(const ErrorModel *model, Estimate estimate); /* holds 95% */

#endif
