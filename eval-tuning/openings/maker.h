/* Makes distinct balanced openings, as a part of any campaign: it plans search jobs and folds them.
 *
 * Random candidates get a short search, the screen; those that look level get a full one in the next
 * round, and may then be confirmed. Openings come out in the order of their candidates, so the list for a
 * larger count begins with the list for a smaller one. */
#ifndef TENGEN_EVAL_TUNING_OPENINGS_MAKER_H
#define TENGEN_EVAL_TUNING_OPENINGS_MAKER_H

#include "base/array.h"
#include "base/key_set.h"
#include "eval-tuning/openings/candidate.h"
#include "selfplay/jobs/plan.h"
#include "selfplay/jobs/result.h"

typedef struct {
    int min_stones, max_stones;
    uint64_t screen_nodes;
    uint64_t nodes;         /* of the full search; 0 to judge by the screen alone */
    uint64_t confirm_nodes; /* of a deeper search after that, and of the solver; 0 for neither */
    int margin;             /* the largest score, either way, that counts as level */
    int uneven_percent;     /* the share of the other undecided positions that is kept all the same */
} OpeningRecipe;

/* Level openings for matches, judged at `nodes`. */
OpeningRecipe opening_recipe_balanced(uint64_t nodes);

/* Starts for training games of `nodes` a move: a wide range of scores, for one short search each. */
OpeningRecipe opening_recipe_training(uint64_t nodes);

typedef ARRAY(Candidate) Candidates;

typedef struct {
    uint64_t tried, passed;
} StageYield;

/* Set `seed` and `recipe`, and zero the rest. */
typedef struct {
    uint64_t seed;
    OpeningRecipe recipe;
    Candidates ready; /* the result */

    Candidates screened; /* waiting for the full search, from `searches.tried` on */
    Candidates level;    /* waiting to be confirmed, from `confirmations.tried` on */
    bool is_solved;      /* the one being confirmed */
    StageYield screens, searches, confirmations;
    uint64_t next_candidate;
    uint64_t last_success; /* the value of `next_candidate` when an opening was last made */
    KeySet seen;
    uint64_t excluded_hash; /* for a campaign's settings */
} OpeningMaker;

void opening_maker_free(OpeningMaker *maker);

/* Begins a new list, which will share no position with the earlier ones. */
void opening_maker_restart(OpeningMaker *maker, OpeningRecipe recipe);

/* Rules out the positions that starts_load() gives for `openings`, unless that is NULL. */
bool opening_maker_exclude(OpeningMaker *maker, const char *openings, GameKind game, Error *err);

/* Adds a round of jobs for `judge` towards `wanted` openings, more than are ready.
 * Fails if the recipe has stopped yielding any. */
bool opening_maker_plan(const OpeningMaker *maker, uint64_t wanted, const Player *judge, Plan *plan,
                        Error *err);
bool opening_maker_fold(OpeningMaker *maker, const JobResult *result, Error *err);

#endif
