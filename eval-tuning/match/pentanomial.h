/* The statistics of a match. Each opening is played with both colours, and the pair is the sample:
 * it gives the first player 0 to 4 half-points.
 *
 * The interval and the sequential test rest on one quantity, the likelihood of the likeliest
 * five-outcome distribution that has a given mean. Unlike the normal approximation it needs no special
 * case for few pairs or for pairs that all ended alike. Results have the same bits on every machine. */
#ifndef TENGEN_EVAL_TUNING_MATCH_PENTANOMIAL_H
#define TENGEN_EVAL_TUNING_MATCH_PENTANOMIAL_H

#include <stdint.h>

enum { PAIR_OUTCOMES = 5 };

typedef struct {
    uint64_t counts[PAIR_OUTCOMES]; /* pairs, by the first player's half-points */
} Pentanomial;

/* Logistic Elo of the first player. A value that the pairs do not bound is infinite. */
typedef struct {
    double score; /* 0 to 1 */
    double elo;
    double low, high; /* the 95% interval of `elo` */
} EloEstimate;

typedef struct {
    double elo0, elo1; /* the hypotheses H0 and H1; elo0 < elo1 */
    double alpha;      /* the chance of accepting H1 when H0 holds */
    double beta;       /* the chance of accepting H0 when H1 holds */
} Sprt;

typedef enum { SPRT_UNDECIDED, SPRT_ACCEPT_H0, SPRT_ACCEPT_H1 } SprtVerdict;

typedef struct {
    double llr, lower, upper; /* the log-likelihood ratio and the bounds at which it decides */
    SprtVerdict verdict;
} SprtState;

double elo_to_score(double elo);
double elo_from_score(double score);

uint64_t pentanomial_pairs(const Pentanomial *results);
EloEstimate pentanomial_elo(const Pentanomial *results);
SprtState pentanomial_sprt(const Pentanomial *results, const Sprt *test);

/* "H0", "H1" or "undecided". */
const char *sprt_verdict_name(SprtVerdict verdict);

#endif
