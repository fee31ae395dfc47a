/* Elementary functions with the same bits on every machine, for whatever decides a plan or enters a
 * file. The maths library's differ between versions and processors; these use only operations that
 * IEEE 754 rounds exactly (as it does sqrt), and need -ffp-contract=off. Good to about 15 digits. */
#ifndef TENGEN_BASE_PORTABLE_MATH_H
#define TENGEN_BASE_PORTABLE_MATH_H

double portable_exp(double x);

/* Minus infinity at zero, and not a number below it. */
double portable_log(double x);

/* `base` is positive. */
double portable_pow(double base, double exponent);

#endif
