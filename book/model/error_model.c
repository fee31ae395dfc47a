#include "book/model/error_model.h"

#include <math.h>

#include "base/maths.h"

const ErrorModel ERROR_MODEL = { .stretch_power = 0.046,
                                 .weight = 6.39,
                                 .weight_power = 0.16,
                                 .lead_power = 0.64,
                                 .spread = 2,
                                 .spread_growth = 1.14,
                                 .drift = 0.56,
                                 .skew = 0.86 };

/* A shallow search understates whichever side is ahead. Its log-odds are stretched to what a search of
 * STRETCH_NODES tends to find, or minimax would always send the weaker side down the least searched line. */
static const double STRETCH_NODES = 30000000, MOST_STRETCH = 2;
static const double WEIGHT_NODES = 10000;
/* A search that has found a forced win is seldom wrong, and weak games should not talk it down. */
static const double DECISIVE_WEIGHT_FACTOR = 10;
/* Student's t with two degrees of freedom passes these with a chance of 5%. */
static const double T2_BOTH_SIDES = 4.302653, T2_ONE_SIDE = 2.919986;

Evidence error_model_weigh(const ErrorModel *model, BookSearch search)
{
    double nodes = fmax((double)search.nodes, 1);
    double weight = model->weight * maths_pow(nodes / WEIGHT_NODES, model->weight_power);
    if (score_is_decisive(search.score))
        return (Evidence){ book_search_value(search), DECISIVE_WEIGHT_FACTOR * weight };
    double stretch = maths_clamp(maths_pow(STRETCH_NODES / nodes, model->stretch_power), 1, MOST_STRETCH);
    return (Evidence){ maths_sigmoid(stretch * search.score / SCORE_SCALE), weight };
}

static double unproved(double value)
{
    return maths_clamp(value, UNPROVED_MARGIN, 1 - UNPROVED_MARGIN);
}

/* 1 for an even position, and near 0 for a decided one. */
static double openness(double value)
{
    return 4 * value * (1 - value);
}

Estimate error_model_estimate(const ErrorModel *model, Evidence evidence, uint64_t nodes)
{
    double value = unproved(evidence.value);
    double variance = maths_pow(openness(value), model->lead_power) / 4;
    return (Estimate){ value, sqrt(variance / (evidence.weight + 1)), nodes };
}

/* Of the true value's log-odds: two halves of Student's t, with a scale each. */
typedef struct {
    double median, scale_below, scale_above;
} Outlook;

static Outlook outlook_of(const ErrorModel *model, Estimate estimate)
{
    double value = unproved(estimate.value);
    double lean = 2 * value - 1;
    double log_odds = maths_logit(value);
    double error_if_even = estimate.error / maths_pow(openness(value), model->lead_power / 2);
    double scale = model->spread * error_if_even * (1 + model->spread_growth * fabs(log_odds));
    double skew = maths_exp(model->skew * lean);
    return (Outlook){ log_odds + model->drift * lean * scale, scale / skew, scale * skew };
}

static double t2_cdf(double t)
{
    return 0.5 + t / (2 * sqrt(2 + t * t));
}

double error_model_chance_below(const ErrorModel *model, Estimate estimate, double value)
{
    if (value <= 0 || value >= 1)
        return value > 0;
    Outlook outlook = outlook_of(model, estimate);
    double distance = maths_logit(value) - outlook.median;
    return t2_cdf(distance / (distance < 0 ? outlook.scale_below : outlook.scale_above));
}

double error_model_chance_decided(const ErrorModel *model, Estimate estimate)
{
    return 1 - error_model_chance_below(model, estimate, 1 - DECIDED_MARGIN) +
           error_model_chance_below(model, estimate, DECIDED_MARGIN);
}

static ValueRange range_within(Outlook outlook, double reach)
{
    return (ValueRange){ maths_sigmoid(outlook.median - reach * outlook.scale_below),
                         maths_sigmoid(outlook.median + reach * outlook.scale_above) };
}

/* A range that goes all the way to a win can miss only on its other side. */
ValueRange error_model_range(const ErrorModel *model, Estimate estimate)
{
    Outlook outlook = outlook_of(model, estimate);
    ValueRange both = range_within(outlook, T2_BOTH_SIDES);
    ValueRange one = range_within(outlook, T2_ONE_SIDE);
    if (both.high > 1 - WON_MARGIN && estimate.value > 0.5)
        return (ValueRange){ fmin(one.low, 1 - WON_MARGIN), 1 };
    if (both.low < WON_MARGIN && estimate.value < 0.5)
        return (ValueRange){ 0, fmax(one.high, WON_MARGIN) };
    return both;
}
