/* Functions that give the same bits on every machine, because they use only IEEE 754 basic operations. Use
 * them wherever a result decides a plan or enters a file. The C library is as safe for sqrt, fabs, floor,
 * ceil, round, fmin and fmax. */
#ifndef TENGEN_BASE_MATHS_H
#define TENGEN_BASE_MATHS_H

double maths_exp(double x);
double maths_log(double x);
double maths_pow(double base, double exponent); /* `base` is not negative */
double maths_sigmoid(double x);
double maths_logit(double probability); /* infinite at 0 and 1 */
double maths_normal_cdf(double x);

static inline double maths_clamp(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

#endif
