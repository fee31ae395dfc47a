#include "eval-tuning/match/pentanomial.h"

#include <math.h>

#include "base/maths.h"

static const double ELO_PER_LOG_ODDS = 173.71779276130073; /* 400 / ln 10 */

/* Half of the 95% point of chi-squared with one degree of freedom. */
static const double INTERVAL_LOG_LIKELIHOOD = 1.920729410347062;

enum { BISECTIONS = 36 };

double elo_to_score(double elo)
{
    return maths_sigmoid(elo / ELO_PER_LOG_ODDS);
}

double elo_from_score(double score)
{
    return ELO_PER_LOG_ODDS * maths_logit(score);
}

uint64_t pentanomial_pairs(const Pentanomial *results)
{
    uint64_t pairs = 0;
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++)
        pairs += results->counts[outcome];
    return pairs;
}

static double outcome_score(int outcome)
{
    return outcome / (PAIR_OUTCOMES - 1.0);
}

static double tilt_slope(const Pentanomial *results, double mean, double tilt)
{
    double slope = 0;
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++) {
        double distance = outcome_score(outcome) - mean;
        slope += (double)results->counts[outcome] * distance / (1 + tilt * distance);
    }
    return slope;
}

/* How much log-likelihood is lost by insisting on `mean`, which lies strictly between 0 and 1.
 * The best distribution divides each observed frequency by 1 + tilt * (score - mean). The loss is
 * concave in the tilt, and at either end of its range the rest goes to an outcome not yet seen. */
static double likelihood_lost(const Pentanomial *results, double mean)
{
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    for (int step = 0; step < BISECTIONS; step++) {
        double tilt = (low + high) / 2;
        if (tilt_slope(results, mean, tilt) > 0)
            low = tilt;
        else
            high = tilt;
    }
    double tilt = (low + high) / 2;
    double lost = 0;
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++)
        lost += (double)results->counts[outcome] * maths_log(1 + tilt * (outcome_score(outcome) - mean));
    return lost;
}

/* Where the interval around `inside` ends on the way to `outside`. */
static double interval_end(const Pentanomial *results, double inside, double outside)
{
    if (inside == outside)
        return outside;
    for (int step = 0; step < BISECTIONS; step++) {
        double middle = (inside + outside) / 2;
        if (likelihood_lost(results, middle) < INTERVAL_LOG_LIKELIHOOD)
            inside = middle;
        else
            outside = middle;
    }
    return outside;
}

EloEstimate pentanomial_elo(const Pentanomial *results)
{
    uint64_t pairs = pentanomial_pairs(results);
    double points = 0;
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++)
        points += (double)results->counts[outcome] * outcome_score(outcome);
    double score = pairs ? points / (double)pairs : 0.5;
    return (EloEstimate){
        .score = score,
        .elo = elo_from_score(score),
        .low = elo_from_score(interval_end(results, score, 0)),
        .high = elo_from_score(interval_end(results, score, 1)),
    };
}

SprtState pentanomial_sprt(const Pentanomial *results, const Sprt *test)
{
    SprtState state = {
        .llr = likelihood_lost(results, elo_to_score(test->elo0)) -
               likelihood_lost(results, elo_to_score(test->elo1)),
        .lower = maths_log(test->beta / (1 - test->alpha)),
        .upper = maths_log((1 - test->beta) / test->alpha),
    };
    if (state.llr >= state.upper)
        state.verdict = SPRT_ACCEPT_H1;
    else if (state.llr <= state.lower)
        state.verdict = SPRT_ACCEPT_H0;
    return state;
}

const char *sprt_verdict_name(SprtVerdict verdict)
{
    static const char *const names[] = { "undecided", "H0", "H1" };
    return names[verdict];
}
