/* SPSA: each pair of games shifts every parameter one step up or down at random for one player, and the
 * opposite way for the other. The values then move a little towards the winner's.
 * The gains depend only on the pairs played so far, so a run can be made longer at any time. */
#ifndef TENGEN_EVAL_TUNING_SPSA_TUNER_H
#define TENGEN_EVAL_TUNING_SPSA_TUNER_H

#include "base/array.h"
#include "base/format.h"
#include "eval-tuning/match/pairs.h"

enum { SPSA_MAX_PARAMS = 64, SPSA_MAX_BATCH = 1024 };

#define SPSA_DEFAULT_RATE "0.02"

typedef struct {
    char name[OUTSIDE_NAME_MAX];
    const ParamSpec
        *spec;  /* NULL for an outside engine's INFO option, or a parameter that the search has lost */
    bool whole; /* takes whole numbers only */
    double start, min, max, step;
} SpsaParam;

typedef struct {
    uint64_t pairs;
    double values[SPSA_MAX_PARAMS];
} SpsaPoint;

/* Set `seed` and `rate`, zero the rest, and call spsa_choose(). */
typedef struct {
    uint64_t seed;
    double rate; /* at first, the steps that a value moves for each game won on balance */

    int count;
    SpsaParam params[SPSA_MAX_PARAMS];
    SpsaPoint now;
    ARRAY(SpsaPoint) path; /* earlier points, evenly spaced, thinned to a few hundred */
    PairTally tally;
} Spsa;

/* `list` is "all", or NAME and NAME=START:MIN:MAX:STEP separated by commas. The names are search
 * parameters, which start as in `player`; or, if that is an outside engine, its INFO options. */
bool spsa_choose(Spsa *spsa, const char *list, const Player *player, Error *err);
void spsa_free(Spsa *spsa);

/* A new object for a campaign's settings. */
json_t *spsa_settings(const Spsa *spsa);

/* Starts again with the parameters that spsa_settings() recorded, perhaps under an earlier engine, and keeps
 * the seed and the rate. Those that the last list had too keep their values if `keep_values`. */
void spsa_start_from(Spsa *spsa, const json_t *settings, bool keep_values);

/* Whether a player would be given the same values at both points. */
bool spsa_same_values(const Spsa *spsa, const SpsaPoint *first, const SpsaPoint *second);

/* Adds pair `number`, counted from 0 over the whole run, between two variations of `player`. */
void spsa_plan_pair(const Spsa *spsa, uint64_t number, const Player *player, const MoveList *opening,
                    Plan *plan);
bool spsa_fold(Spsa *spsa, const JobResult *result, Error *err);

/* Gives a player the values reached so far. */
void spsa_apply(const Spsa *spsa, Player *player);

/* A value as a player would be given it. */
ShortText spsa_value_text(const SpsaParam *param, double value);

#endif
