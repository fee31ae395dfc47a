#include "base/portable_math.h"

#include <criterion/criterion.h>
#include <math.h>

Test(portable_math, agrees_with_the_maths_library)
{
    for (int step = -7000; step <= 7000; step++) {
        double x = step / 10.01;
        cr_assert_float_eq(portable_exp(x) / exp(x), 1, 1e-15, "exp(%g)", x);
        cr_assert_float_eq(portable_log(exp(x)), log(exp(x)), 1e-15 * (1 + fabs(x)), "log(exp(%g))", x);
    }
    cr_assert_float_eq(portable_pow(1000, 0.602), pow(1000, 0.602), 1e-12);
}

Test(portable_math, handles_the_ends_of_the_range)
{
    cr_assert_eq(portable_exp(0), 1);
    cr_assert_eq(portable_log(1), 0);
    cr_assert_eq(portable_exp(-1e9), 0);
    cr_assert_eq(portable_exp(1e9), INFINITY);
    cr_assert_eq(portable_log(0), -INFINITY);
    cr_assert(isnan(portable_log(-1)));
}
