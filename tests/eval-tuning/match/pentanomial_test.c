#include "eval-tuning/match/pentanomial.h"

#include <criterion/criterion.h>
#include <math.h>

#include "base/random.h"

typedef struct {
    double chances[PAIR_OUTCOMES];
} PairOdds;

/* Shapes of a level match: Renju's, where colour often decides both games; and one with many draws. */
static const PairOdds LEVEL[] = { { { 0.18, 0.03, 0.58, 0.03, 0.18 } }, { { 0.03, 0.22, 0.5, 0.22, 0.03 } } };

/* Turns a share of all pairs into double wins, so that the mean is exactly the Elo's, which is 0 or more. */
static PairOdds odds_for(PairOdds odds, double elo)
{
    double share = 2 * elo_to_score(elo) - 1;
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++)
        odds.chances[outcome] *= 1 - share;
    odds.chances[PAIR_OUTCOMES - 1] += share;
    return odds;
}

static void play_pair(Pentanomial *results, const PairOdds *odds, Random *random)
{
    double draw = random_unit(random);
    int outcome = 0;
    while (outcome < PAIR_OUTCOMES - 1 && draw >= odds->chances[outcome])
        draw -= odds->chances[outcome++];
    results->counts[outcome]++;
}

static double share_ending_in(SprtVerdict verdict, const Sprt *test, PairOdds odds, int runs)
{
    Random random = random_seeded(7);
    int count = 0;
    for (int run = 0; run < runs; run++) {
        Pentanomial results = { 0 };
        SprtVerdict reached = SPRT_UNDECIDED;
        while (reached == SPRT_UNDECIDED) {
            play_pair(&results, &odds, &random);
            reached = pentanomial_sprt(&results, test).verdict;
        }
        count += reached == verdict;
    }
    return (double)count / runs;
}

/* Wald's bounds err on the safe side, by the last pair's overshoot. */
static void check_rate(const char *name, double measured, double stated, int runs)
{
    cr_log_info("%s: %.2f%% for a stated %.0f%%", name, 100 * measured, 100 * stated);
    double noise = 2.5 * sqrt(stated * (1 - stated) / runs);
    cr_assert_leq(measured, stated + noise, "%s is %g", name, measured);
    cr_assert_geq(measured, 0.75 * stated - noise, "%s is %g", name, measured);
}

Test(pentanomial, sprt_errs_as_often_as_stated)
{
    enum { RUNS = 2000 };
    const Sprt tests[] = { { 0, 70, 0.05, 0.05 }, { 0, 50, 0.02, 0.15 } };
    for (int i = 0; i < 2; i++) {
        const Sprt *test = &tests[i];
        check_rate("alpha", share_ending_in(SPRT_ACCEPT_H1, test, odds_for(LEVEL[i], test->elo0), RUNS),
                   test->alpha, RUNS);
        check_rate("beta", share_ending_in(SPRT_ACCEPT_H0, test, odds_for(LEVEL[i], test->elo1), RUNS),
                   test->beta, RUNS);
    }
}

static double coverage(PairOdds level, double elo, int pairs)
{
    enum { RUNS = 1500 };
    Random random = random_seeded(11);
    PairOdds odds = odds_for(level, elo);
    int covered = 0;
    for (int run = 0; run < RUNS; run++) {
        Pentanomial results = { 0 };
        for (int pair = 0; pair < pairs; pair++)
            play_pair(&results, &odds, &random);
        EloEstimate estimate = pentanomial_elo(&results);
        covered += estimate.low <= elo && elo <= estimate.high;
    }
    cr_log_info("%d pairs at %+g Elo: %.1f%% covered", pairs, elo, 100.0 * covered / RUNS);
    return (double)covered / RUNS;
}

Test(pentanomial, interval_holds_the_true_elo_95_times_in_100)
{
    cr_assert_float_eq(coverage(LEVEL[0], 0, 500), 0.95, 0.018);
    cr_assert_float_eq(coverage(LEVEL[1], 30, 100), 0.95, 0.018);
    cr_assert_float_eq(coverage(LEVEL[0], 300, 100), 0.95, 0.018);
    cr_assert_float_eq(coverage(LEVEL[0], 50, 20), 0.95, 0.025);
}

Test(pentanomial, long_matches_agree_with_the_normal_approximation)
{
    const Pentanomial results = { { 1700, 300, 5800, 300, 1900 } };
    const double pairs = 10000;
    const double mean = 0.51;
    const double variance = (3600 * 0.25 + 600 * 0.0625) / pairs - 0.01 * 0.01;
    EloEstimate estimate = pentanomial_elo(&results);
    cr_assert_float_eq(estimate.score, mean, 1e-12);
    cr_assert_float_eq(estimate.elo, 400 * log10(0.51 / 0.49), 1e-9);
    cr_assert_float_eq(elo_to_score(estimate.high), mean + 1.96 * sqrt(variance / pairs), 2e-5);
    cr_assert_float_eq(elo_to_score(estimate.low), mean - 1.96 * sqrt(variance / pairs), 2e-5);

    double s1 = elo_to_score(5);
    SprtState state = pentanomial_sprt(&results, &(Sprt){ 0, 5, 0.05, 0.05 });
    cr_assert_float_eq(state.llr, pairs * (s1 - 0.5) * (2 * mean - 0.5 - s1) / (2 * variance), 0.01);
    cr_assert_float_eq(state.upper, log(19), 1e-12);
    cr_assert_eq(state.verdict, SPRT_ACCEPT_H1);
}

Test(pentanomial, pairs_that_all_end_alike_leave_doubt)
{
    EloEstimate none = pentanomial_elo(&(Pentanomial){ 0 });
    cr_assert(none.low == -INFINITY && none.high == INFINITY);

    EloEstimate sweep = pentanomial_elo(&(Pentanomial){ { 0, 0, 0, 0, 10 } });
    cr_assert(sweep.elo == INFINITY && sweep.high == INFINITY);
    cr_assert_float_eq(elo_to_score(sweep.low), exp(-3.8415 / 2 / 10), 1e-4);

    const Pentanomial level = { { 0, 0, 3, 0, 0 } };
    cr_assert_eq(pentanomial_elo(&level).elo, 0);
    cr_assert_gt(pentanomial_elo(&level).high, 100);
    cr_assert_eq(pentanomial_sprt(&level, &(Sprt){ 0, 10, 0.05, 0.05 }).verdict, SPRT_UNDECIDED);
}
