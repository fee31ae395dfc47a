#include "base/portable_math.h"

#include <math.h>

/* The logarithm of two in two parts, the first so short that its multiples are exact. */
static const double LN2_HIGH = 0x1.62e42fep-1;
static const double LN2_LOW = 0x1.f473de6af278fp-30;

double portable_exp(double x)
{
    if (isnan(x))
        return x;
    if (fabs(x) > 750)
        return x > 0 ? (double)INFINITY : 0;

    double doublings = floor(x / LN2_HIGH + 0.5);
    double rest = (x - doublings * LN2_HIGH) - doublings * LN2_LOW;
    double series = 1;
    for (int term = 14; term > 0; term--)
        series = 1 + series * rest / term;
    return ldexp(series, (int)doublings);
}

double portable_log(double x)
{
    if (!(x > 0))
        return x == 0 ? -(double)INFINITY : (double)NAN;
    if (isinf(x))
        return x;

    int doublings;
    double rest = frexp(x, &doublings);
    if (rest * rest < 0.5) {
        rest *= 2;
        doublings--;
    }
    /* log(rest) = 2 artanh(z), whose series is short because rest is near one. */
    double z = (rest - 1) / (rest + 1);
    double series = 0;
    for (int power = 23; power > 0; power -= 2)
        series = 1.0 / power + series * z * z;
    return doublings * LN2_HIGH + (doublings * LN2_LOW + 2 * z * series);
}

double portable_pow(double base, double exponent)
{
    return portable_exp(exponent * portable_log(base));
}
