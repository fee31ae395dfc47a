#include "base/maths.h"

#include <math.h>

#include "base/array.h"

/* ln 2 in two parts, the first short enough that its products with exponents are exact. */
static const double LN2_HIGH = 0x1.62e42fp-1, LN2_LOW = 0x1.df473de6af279p-26;
static const double NORMAL_PEAK = 0.3989422804014327; /* 1 / sqrt(2 pi) */

static double polynomial(const double *coefficients, size_t count, double x)
{
    double sum = 0;
    while (count > 0)
        sum = sum * x + coefficients[--count];
    return sum;
}

/* e^x = 2^k e^r, with r small enough for Taylor's series. */
double maths_exp(double x)
{
    static const double INVERSE_FACTORIALS[] = {
        1.0,
        1.0,
        1.0 / 2,
        1.0 / 6,
        1.0 / 24,
        1.0 / 120,
        1.0 / 720,
        1.0 / 5040,
        1.0 / 40320,
        1.0 / 362880,
        1.0 / 3628800,
        1.0 / 39916800,
        1.0 / 479001600,
        1.0 / 6227020800,
    };
    if (isnan(x))
        return x;
    if (fabs(x) > 750)
        return x > 0 ? HUGE_VAL : 0;
    int k = (int)(x * M_LOG2E + (x < 0 ? -0.5 : 0.5));
    double r = (x - k * LN2_HIGH) - k * LN2_LOW;
    return ldexp(polynomial(INVERSE_FACTORIALS, COUNT_OF(INVERSE_FACTORIALS), r), k);
}

/* ln x = k ln 2 + 2 artanh((m - 1) / (m + 1)), where x = 2^k m and m is near 1. */
double maths_log(double x)
{
    static const double INVERSE_ODDS[] = {
        1.0, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21,
    };
    if (!(x > 0))
        return x == 0 ? -HUGE_VAL : (double)NAN;
    if (isinf(x))
        return x;
    int k;
    double m = frexp(x, &k);
    if (m < M_SQRT1_2) {
        m *= 2;
        k--;
    }
    double s = (m - 1) / (m + 1);
    return k * LN2_HIGH + (k * LN2_LOW + 2 * s * polynomial(INVERSE_ODDS, COUNT_OF(INVERSE_ODDS), s * s));
}

double maths_pow(double base, double exponent)
{
    return exponent == 0 ? 1 : maths_exp(exponent * maths_log(base));
}

double maths_sigmoid(double x)
{
    return 1 / (1 + maths_exp(-x));
}

double maths_logit(double probability)
{
    return probability >= 1 ? HUGE_VAL : maths_log(probability / (1 - probability));
}

/* The mass above x, which is not negative: a power series near the middle, a continued fraction beyond. */
static double normal_tail(double x)
{
    enum { SERIES_TERMS = 36, FRACTION_TERMS = 48 };
    double density = NORMAL_PEAK * maths_exp(-x * x / 2);
    if (x < 3) {
        double term = x, sum = x;
        for (int n = 1; n < SERIES_TERMS && term > 1e-17; n++) {
            term *= x * x / (2 * n + 1);
            sum += term;
        }
        return 0.5 - density * sum;
    }
    double fraction = x;
    for (int n = FRACTION_TERMS; n > 0; n--)
        fraction = x + n / fraction;
    return density / fraction;
}

double maths_normal_cdf(double x)
{
    return x < 0 ? normal_tail(-x) : 1 - normal_tail(x);
}
