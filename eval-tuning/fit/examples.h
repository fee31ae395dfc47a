/* The positions that a block of games teaches, each with its targets. */
#ifndef TENGEN_EVAL_TUNING_FIT_EXAMPLES_H
#define TENGEN_EVAL_TUNING_FIT_EXAMPLES_H

#include "eval-tuning/fit/fit.h"

enum { TAUGHT_MOVES = 1 + ALTERNATIVES_MAX, LISTED_CANDIDATES_MAX = 13 };

/* 32 bytes, so that tens of millions can be shuffled in memory. */
typedef struct {
    uint32_t cells; /* where its game's moves are, in the block's bytes */
    uint16_t ply;
    uint16_t value; /* the expected result of the side to move, of UINT16_MAX */
    Cell moves[TAUGHT_MOVES];
    uint8_t shares[TAUGHT_MOVES]; /* in proportion to the policy's target; all 0 if there is none */
    uint8_t candidate_count;      /* 0: the empty points near a stone */
    Cell candidates[LISTED_CANDIDATES_MAX];
} Example;

typedef ARRAY(Example) Examples;

/* Replaces `examples` with the block's, in the order of its games. False when out of memory. */
bool examples_of_block(const SampleBlock *block, GameKind game, const FitOptions *options,
                       Examples *examples);

#endif
