#include "book/model/estimate.h"

#include <math.h>

#include "base/maths.h"

/* Games from one position share the players' misjudgement of it, so beside a search any number of them
 * count as at most this many. Past SHALLOW_NODES that shrinks, since the search sees what the games miss. */
static const double RELATED_GAMES_LIMIT = 3, SHALLOW_NODES = 2500;

/* A move known only from games is valued apart from its siblings with this many games, or with fewer if its
 * results clearly differ from theirs. */
enum { AMPLE_GAMES = 32 };
/* The games left over are drawn towards their siblings' value as if by this many more. */
static const double SIBLING_WEIGHT = 8;

Estimate estimate_search(BookSearch search)
{
    return error_model_estimate(&ERROR_MODEL, error_model_weigh(&ERROR_MODEL, search), search.nodes);
}

/* Results, and the share of them that repeat no other game. */
typedef struct {
    Tally tally;
    double distinct_share;
} Games;

static Estimate estimate_search_and_games(BookSearch search, Games games)
{
    if (!tally_games(games.tally))
        return estimate_search(search);
    double distinct = games.distinct_share * (double)tally_games(games.tally);
    double limit = RELATED_GAMES_LIMIT * SHALLOW_NODES / fmax((double)search.nodes, SHALLOW_NODES);
    double games_weight = distinct / (1 + distinct / limit);
    Evidence evidence = error_model_weigh(&ERROR_MODEL, search);
    evidence.weight += games_weight;
    evidence.value += (tally_score(games.tally) - evidence.value) * games_weight / evidence.weight;
    return error_model_estimate(&ERROR_MODEL, evidence, search.nodes);
}

/* Of one game's result. Two wins and two losses are added, so that a clean sweep is no certainty. */
static double result_variance(Tally tally)
{
    double games = (double)tally_games(tally) + 4;
    double mean = (tally.black_wins + 0.5 * tally.draws + 2) / games;
    return mean * (1 - mean) - 0.25 * tally.draws / games;
}

static Estimate estimate_games(Games games, double prior, double prior_weight)
{
    double count = (double)tally_games(games.tally);
    double sum = games.tally.black_wins + 0.5 * games.tally.draws + prior * prior_weight;
    double value = maths_clamp(sum / (count + prior_weight), UNPROVED_MARGIN, 1 - UNPROVED_MARGIN);
    return (Estimate){ value, sqrt(result_variance(games.tally) / (games.distinct_share * count + 1)), 0 };
}

/* The best of several uncertain values, for the mover. `mean` and `variance` follow the true maximum by
 * Clark's formulas, while `best` is the maximum of the estimates. */
typedef struct {
    Colour mover;
    int count;
    double best, mean, variance;
    uint64_t nodes; /* behind the best */
} Maximum;

static void maximum_add(Maximum *maximum, Estimate estimate)
{
    static const double INVERSE_ROOT_TWO_PI = 0.3989422804014327;
    double value = maximum->mover == BLACK ? estimate.value : 1 - estimate.value;
    double variance = estimate.error * estimate.error;
    double spread = sqrt(maximum->variance + variance);
    double lead = maximum->mean - value;
    if (value > maximum->best || (value == maximum->best && estimate.nodes > maximum->nodes))
        maximum->nodes = estimate.nodes;
    maximum->best = fmax(maximum->best, value);
    if (maximum->count++ == 0 || lead <= -5 * spread) {
        maximum->mean = value;
        maximum->variance = variance;
    } else if (lead < 5 * spread) {
        double z = lead / spread;
        double stays = maths_normal_cdf(z);
        double density = spread * INVERSE_ROOT_TWO_PI * maths_exp(-0.5 * z * z);
        double gain = lead * stays + density;
        double square = (lead * lead + maximum->variance) * stays + variance * (1 - stays) + lead * density;
        maximum->mean = value + gain;
        maximum->variance = fmax(square - gain * gain, 0);
    }
}

/* The error is taken about the value reported, so it includes what picking among noisy values may shift. */
static Estimate maximum_estimate(const Maximum *maximum)
{
    double shift = fmin(maximum->mean, 1) - maximum->best;
    double best = maths_clamp(maximum->best, UNPROVED_MARGIN, 1 - UNPROVED_MARGIN);
    return (Estimate){ maximum->mover == BLACK ? best : 1 - best,
                       fmax(sqrt(maximum->variance + shift * shift), UNPROVED_MARGIN), maximum->nodes };
}

static uint32_t count_less(uint32_t count, uint32_t less)
{
    return count > less ? count - less : 0;
}

/* A child may have more games than its parent, by transposition. */
static Tally tally_less(Tally tally, Tally less)
{
    return (Tally){ count_less(tally.black_wins, less.black_wins), count_less(tally.draws, less.draws),
                    count_less(tally.white_wins, less.white_wins) };
}

static bool is_laid_down(const BookPosition *position)
{
    return tally_games(position->started) || tally_games(position->selfplay) > tally_games(position->played);
}

static bool games_set_apart(const BookPosition *position, const BookPosition *child, int child_count)
{
    uint64_t games = tally_games(child->played);
    if (games >= AMPLE_GAMES || games >= tally_games(position->played))
        return true;
    if (games < FEWEST_GAMES)
        return false;
    double z = 1.25 + 0.5 * maths_log(child_count); /* more siblings, more chances of a fluke */
    double difference = child->estimate.value - tally_score(position->played);
    return difference * difference * (double)games > z * z * result_variance(position->played);
}

static bool stands_alone(const BookPosition *position, const BookPosition *child, int child_count)
{
    if (position_is_examined(child))
        return true;
    if (position_is_searched(position))
        return false;
    return is_laid_down(child) || games_set_apart(position, child, child_count);
}

static double distinct_share(const BookPosition *position)
{
    uint64_t games = tally_games(position->selfplay);
    return games ? (double)position_distinct_games(position) / (double)games : 1;
}

Estimate estimate_position(const BookPosition *position, const BookPosition *children, int child_count)
{
    Maximum maximum = { .mover = book_position_turn(position) };
    Games left = { position->played, distinct_share(position) };
    double sibling_sum = 0.5;
    double sibling_games = 1;
    for (const BookPosition *child = children; child < children + child_count; child++) {
        if (!stands_alone(position, child, child_count))
            continue;
        maximum_add(&maximum, child->estimate);
        left.tally = tally_less(left.tally, child->played);
        sibling_sum += child->estimate.value * (double)tally_games(child->played);
        sibling_games += (double)tally_games(child->played);
    }

    /* All other moves together are one more candidate. */
    if (position_has_outside(position))
        maximum_add(&maximum, estimate_search(position->outside));
    else if (position->search.score != SCORE_NONE && !(position->expanded && maximum.count))
        maximum_add(&maximum, estimate_search_and_games(position->search, left));
    else if (!maximum.count)
        return estimate_games(left, 0.5, 1);
    else if (tally_games(left.tally) && !position->expanded) {
        double games = (double)tally_games(left.tally);
        double pooled = (sibling_sum + games * tally_score(left.tally)) / (sibling_games + games);
        maximum_add(&maximum, estimate_games(left, pooled, SIBLING_WEIGHT));
    }
    return maximum_estimate(&maximum);
}

ValueRange estimate_range(Estimate estimate)
{
    if (estimate_is_of_search(estimate))
        return error_model_range(&ERROR_MODEL, estimate);
    double reach = ESTIMATE_Z95 * estimate.error;
    return (ValueRange){ fmax(estimate.value - reach, 0), fmin(estimate.value + reach, 1) };
}

double estimate_reach(Estimate estimate)
{
    ValueRange range = estimate_range(estimate);
    return fmax(range.high - estimate.value, estimate.value - range.low);
}

double estimate_decided(Estimate estimate)
{
    if (estimate_is_of_search(estimate))
        return error_model_chance_decided(&ERROR_MODEL, estimate);
    return estimate.error > 0 ? (double)NAN : estimate.value == 0 || estimate.value == 1;
}
