/* A match between two players, as a campaign. */
#ifndef TENGEN_EVAL_TUNING_MATCH_MATCH_H
#define TENGEN_EVAL_TUNING_MATCH_MATCH_H

#include "eval-tuning/match/pairs.h"
#include "eval-tuning/openings/supply.h"
#include "selfplay/campaign/campaign.h"

enum { MATCH_MAX_PAIRS = 10000000, MATCH_MAX_BATCH = 20000 };

/* Fill the first group of fields, and zero the rest. */
typedef struct {
    GameKind game;
    Player players[2];
    OpeningSupply openings;
    uint64_t pairs; /* at most */
    uint64_t seed;
    int jitter;      /* GameStyle.node_jitter */
    bool sequential; /* stop at the verdict of `test` */
    Sprt test;
    uint64_t batch; /* the fewest pairs in a round of a sequential match */

    PairTally tally;
    SprtState sprt;
} Match;

/* The caller adds finish(), and releases the settings. */
Campaign match_campaign(Match *match);

/* `pairs`, or fewer if playing more could only repeat games. */
uint64_t match_pair_limit(const Match *match);

/* Reads "ELO0,ELO1". */
bool sprt_parse_bounds(const char *text, Sprt *test, Error *err);

#endif
