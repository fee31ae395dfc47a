#include <limits.h>
#include <math.h>

#include "base/array.h"
#include "base/format.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/parse.h"
#include "base/random.h"
#include "tests/support/support.h"

static double relative_error(double got, double expected)
{
    return fabs(got - expected) / fabs(expected);
}

Test(maths, agrees_with_the_c_library)
{
    Random random = random_seeded(2);
    double exp_error = 0, log_error = 0, cdf_error = 0;
    for (int i = 0; i < 20000; i++) {
        double x = (2 * random_unit(&random) - 1) * (i % 2 ? 700 : 8);
        exp_error = fmax(exp_error, relative_error(maths_exp(x), exp(x)));
        log_error = fmax(log_error, relative_error(maths_log(exp(x)), log(exp(x))));
        if (fabs(x) < 30)
            cdf_error = fmax(cdf_error, relative_error(maths_normal_cdf(x), erfc(-x / sqrt(2)) / 2));
    }
    cr_assert(exp_error < 1e-15 && log_error < 1e-15 && cdf_error < 1e-11, "%g %g %g", exp_error, log_error,
              cdf_error);
    cr_assert_float_eq(maths_pow(10, 2.5), pow(10, 2.5), 1e-12);
    cr_assert_float_eq(maths_logit(maths_sigmoid(1.25)), 1.25, 1e-14);
}

Test(maths, handles_the_ends)
{
    cr_assert(maths_exp(0) == 1 && maths_exp(-1e300) == 0 && isinf(maths_exp(710)) && isnan(maths_exp(NAN)));
    cr_assert(maths_log(1) == 0 && maths_log(0) == -HUGE_VAL && isnan(maths_log(-1)));
    cr_assert(maths_pow(0, 0) == 1 && maths_pow(0, 2) == 0);
    cr_assert(maths_sigmoid(-HUGE_VAL) == 0 && maths_logit(0) == -HUGE_VAL && maths_logit(1) == HUGE_VAL);
    cr_assert(maths_normal_cdf(0) == 0.5 && maths_normal_cdf(HUGE_VAL) == 1 &&
              maths_normal_cdf(-HUGE_VAL) == 0);
}

/* Saved runs resume only while these bits stay the same, under every compiler. */
Test(maths, keeps_every_bit)
{
    Random random = random_seeded(random_derive(3, 4));
    Buffer bits = { 0 };
    for (int i = 0; i < 1000; i++) {
        double x = 3 * random_normal(&random);
        buffer_append_f64(&bits, maths_exp(x));
        buffer_append_f64(&bits, maths_log(fabs(x)));
        buffer_append_f64(&bits, maths_normal_cdf(x));
    }
    uint64_t hash = hash_bytes(bits.data, bits.size, 0);
    cr_assert_eq(hash, 0xb5224f775299a25bU, "%#llx", (unsigned long long)hash);
    buffer_free(&bits);
}

Test(base_random, is_splitmix64)
{
    Random random = random_seeded(0);
    cr_assert_eq(random_next(&random), 0xe220a8397b1dcdafU);
    cr_assert_eq(random_next(&random), 0x6e789e6aa1b965f4U);
    cr_assert_neq(random_derive(1, 2), random_derive(2, 1));
}

Test(base_random, shuffles_and_deviates_evenly)
{
    enum { TRIALS = 27000 };
    Random random = random_seeded(5);
    int orders[9] = { 0 };
    double squares = 0;
    for (int i = 0; i < TRIALS; i++) {
        int items[3] = { 0, 1, 2 };
        random_shuffle(&random, items, 3, sizeof items[0]);
        orders[3 * items[0] + items[1]]++;
        squares += pow(random_normal(&random), 2);
    }
    for (int order = 0; order < 9; order++)
        cr_assert_leq(abs(orders[order] - (order % 4 == 0 ? 0 : TRIALS / 6)), 250);
    cr_assert_float_eq(squares / TRIALS, 1, 0.04);
}

Test(base_parse, reads_whole_numbers_as_people_write_them)
{
    const char *same[] = { "20000", "+20000", "020000", "20_000", "20k", "20K", "0.02M", "2e4", "2.0E+4" };
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        int value = 0;
        cr_assert(parse_int(same[i], 0, INT_MAX, &value, NULL) && value == 20000, "%s", same[i]);
    }
    const char *wrong[] = { "",   "-",    "k",  "1.5",  "1.000", "1,000", " 1",
                            "1 ", "0x10", "1e", "1e-1", "1kk",   "1_" };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_assert_not(parse_int(wrong[i], INT_MIN, INT_MAX, &(int){ 0 }, NULL), "%s", wrong[i]);
}

Test(base_parse, never_wraps_round)
{
    Error err;
    uint64_t large;
    int64_t small;
    cr_assert(parse_u64("18446744073709551615", 0, UINT64_MAX, &large, &err) && large == UINT64_MAX);
    cr_assert(parse_i64("-9223372036854775808", INT64_MIN, 0, &small, &err) && small == INT64_MIN);
    cr_assert_not(parse_u64("18446744073709551616", 0, UINT64_MAX, &large, &err));
    cr_assert_not(parse_u64("1e99999999999", 0, UINT64_MAX, &large, &err));
    cr_assert_not(parse_i64("9223372036854775808", INT64_MIN, INT64_MAX, &small, &err));
    cr_assert_not(parse_u64("-1", 0, 9, &large, &err));
    cr_assert_str_eq(err.message, "-1 is not from 0 to 9");
}

Test(base_parse, reads_reals_and_durations)
{
    double value;
    cr_assert(parse_real("-2.5e-1", -1, 1, &value, NULL) && value == -0.25);
    const char *not_real[] = { "", "nan", "inf", "1e999", "0x1p0", "0,5", " 1", "2" };
    for (size_t i = 0; i < COUNT_OF(not_real); i++)
        cr_assert_not(parse_real(not_real[i], -1, 1, &value, NULL), "%s", not_real[i]);

    const char *same[] = {
        "5400", "5400s", "90m", "90 min", "1.5H", "1h30m", "1 hour 30 minutes", "5400000ms"
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        cr_assert(parse_duration(same[i], &value, NULL) && value == 5400, "%s", same[i]);
    const char *wrong[] = { "", "s", "-5s", "1h30", "5x", "1:30", "1e3s", "inf", "1..2s", "99999999d" };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_assert_not(parse_duration(wrong[i], &value, NULL), "%s", wrong[i]);
}

Test(base_format, rounds_before_choosing_a_unit)
{
    const char *text =
        test_format("%s %s|%s %s %s %s|%s %s", format_count(999).text, format_count(1234567).text,
                    format_duration(4.24).text, format_duration(9.99).text, format_duration(59.7).text,
                    format_duration(7800).text, format_bytes(1).text, format_bytes(3 << 19).text);
    cr_assert_str_eq(text, "999 1,234,567|4.2s 10s 1m00s 2h10m|1 byte 1.5 MiB");
}
