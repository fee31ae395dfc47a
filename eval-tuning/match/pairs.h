/* Pairs of games from one opening with the colours swapped: planning them, and counting their results. */
#ifndef TENGEN_EVAL_TUNING_MATCH_PAIRS_H
#define TENGEN_EVAL_TUNING_MATCH_PAIRS_H

#include "base/key_set.h"
#include "eval-tuning/match/pentanomial.h"
#include "selfplay/jobs/plan.h"
#include "selfplay/jobs/result.h"

enum { FIRST_PLAYER, SECOND_PLAYER, PAIR_VOID = -1 };

/* Adds the two games. `players` are indices in the plan. `jitter` is GameStyle.node_jitter. */
void pair_plan(Plan *plan, const MoveList *opening, const int players[2], uint64_t seed, int jitter);

typedef struct {
    uint64_t wins;
    uint64_t faults; /* games that its engine could not finish */
    uint64_t moves;  /* in all games, counted or not; forced moves too */
    uint64_t cpu_microseconds;
} PlayerTotals;

/* Start from zero. A pair is left out if it repeats an earlier one, or if an outside engine failed in it. */
typedef struct {
    Pentanomial results;
    uint64_t played; /* pairs, counted or not */
    uint64_t repeats;
    PlayerTotals players[2];
    int last_half_points; /* the first player's in the latest pair, or PAIR_VOID if it was left out */

    Outcome open_outcome; /* of the game that waits for its partner */
    uint64_t open_identity;
    KeySet seen;
} PairTally;

void pair_tally_free(PairTally *tally); /* leaves it at zero */

/* Takes the games of pair_plan() in order. */
void pair_tally_add(PairTally *tally, const JobResult *result);

/* Whether this game is the second of its pair. */
bool pair_ends_with(const JobResult *result);

/* Fails, saying why, if no pair counts. */
bool pair_tally_check(const PairTally *tally, Error *err);

/* The same once there has been time for some to count, so that a broken engine ends a run without limit. */
bool pair_tally_worth_going_on(const PairTally *tally, Error *err);

uint64_t pair_tally_draws(const PairTally *tally);

/* How many pairs to play next in a sequential test: few enough that little is wasted after its verdict. */
uint64_t pair_tally_next_batch(const PairTally *tally, uint64_t least, uint64_t limit);

#endif
