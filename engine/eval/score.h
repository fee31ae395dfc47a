/* Scores are integers for the side to move: SCORE_SCALE times the log-odds of its expected result. */
#ifndef TENGEN_ENGINE_EVAL_SCORE_H
#define TENGEN_ENGINE_EVAL_SCORE_H

#include <stdbool.h>

enum {
    SCORE_SCALE = 256,
    SCORE_ESTIMATE_MAX = 3000, /* evaluations lie within plus and minus this */
    SCORE_WIN = 30000,         /* less the plies to the five */
    SCORE_WIN_MIN = 29000,
    SCORE_INFINITE = 31000,
    SCORE_NONE = -32768, /* no search gave one: an opening move, a forced move, an imported game */
};

/* Keeps a guess clear of the scores of wins and losses. */
static inline int score_as_estimate(int score)
{
    return score > SCORE_ESTIMATE_MAX    ? SCORE_ESTIMATE_MAX
           : score < -SCORE_ESTIMATE_MAX ? -SCORE_ESTIMATE_MAX
                                         : score;
}

/* The search is selective, so a win that it reports is a strong estimate and not a proof. */
static inline bool score_is_win(int score)
{
    return score >= SCORE_WIN_MIN;
}

static inline bool score_is_loss(int score)
{
    return score <= -SCORE_WIN_MIN;
}

static inline bool score_is_decisive(int score)
{
    return score_is_win(score) || score_is_loss(score);
}

/* The expected result of the side to move, 0 to 1, with the same bits on every machine. */
double score_expectation(int score);

#endif
