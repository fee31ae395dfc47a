#include "base/parse.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"

enum { MAX_EXPONENT = 99 };
static const double MAX_SECONDS = 1e9;

typedef struct {
    uint64_t magnitude;
    bool negative, overflowed;
} Whole;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static void push_digit(Whole *whole, int digit)
{
    whole->overflowed |= __builtin_mul_overflow(whole->magnitude, 10U, &whole->magnitude);
    whole->overflowed |= __builtin_add_overflow(whole->magnitude, (unsigned)digit, &whole->magnitude);
}

/* Returns how many digits there were. */
static int read_digits(const char **at, Whole *whole)
{
    int count = 0;
    for (; is_digit(**at); count++) {
        push_digit(whole, *(*at)++ - '0');
        if (**at == '_' && is_digit((*at)[1]))
            ++*at;
    }
    return count;
}

/* The power of ten that a suffix stands for, or -1. */
static int suffix_exponent(const char *suffix)
{
    static const char *const MULTIPLES[] = { "", "k", "m", "g" };
    for (int i = 0; i < (int)COUNT_OF(MULTIPLES); i++)
        if (strcasecmp(suffix, MULTIPLES[i]) == 0)
            return 3 * i;
    if (*suffix != 'e' && *suffix != 'E')
        return -1;
    suffix += suffix[1] == '+' ? 2 : 1;
    Whole exponent = { 0 };
    if (read_digits(&suffix, &exponent) == 0 || *suffix != '\0')
        return -1;
    return exponent.overflowed || exponent.magnitude > MAX_EXPONENT ? MAX_EXPONENT : (int)exponent.magnitude;
}

static bool parse_whole(const char *text, Whole *whole, Error *err)
{
    const char *at = text + (*text == '-' || *text == '+');
    *whole = (Whole){ .negative = *text == '-' };
    int digits = read_digits(&at, whole), decimals = 0;
    if (*at == '.' && is_digit(at[1])) {
        at++;
        decimals = read_digits(&at, whole);
    }
    /* "1.000" is refused with the fractions: to many it means a thousand. */
    int exponent = suffix_exponent(at) - decimals;
    if (digits == 0 || exponent < 0)
        return error_set(err, "'%.100s' is not a whole number", text);
    while (exponent-- > 0)
        push_digit(whole, 0);
    return true;
}

bool parse_u64(const char *text, uint64_t min, uint64_t max, uint64_t *value, Error *err)
{
    Whole whole;
    if (!parse_whole(text, &whole, err))
        return false;
    if (whole.overflowed || (whole.negative && whole.magnitude > 0) || whole.magnitude < min ||
        whole.magnitude > max)
        return error_set(err, "%.100s is not from %" PRIu64 " to %" PRIu64, text, min, max);
    *value = whole.magnitude;
    return true;
}

bool parse_i64(const char *text, int64_t min, int64_t max, int64_t *value, Error *err)
{
    Whole whole;
    if (!parse_whole(text, &whole, err))
        return false;
    int64_t number;
    whole.overflowed |= whole.negative ? __builtin_sub_overflow(0, whole.magnitude, &number)
                                       : __builtin_add_overflow(0, whole.magnitude, &number);
    if (whole.overflowed || number < min || number > max)
        return error_set(err, "%.100s is not from %" PRId64 " to %" PRId64, text, min, max);
    *value = number;
    return true;
}

bool parse_int(const char *text, int min, int max, int *value, Error *err)
{
    int64_t number;
    if (!parse_i64(text, min, max, &number, err))
        return false;
    *value = (int)number;
    return true;
}

bool parse_real(const char *text, double min, double max, double *value, Error *err)
{
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end != '\0' || text[strspn(text, "0123456789+-.eE")] != '\0' || !isfinite(number))
        return error_set(err, "'%.100s' is not a number", text);
    if (number < min || number > max)
        return error_set(err, "%.100s is not from %g to %g", text, min, max);
    *value = number;
    return true;
}

/* The unit at `*at` in seconds, or 0. */
static double read_time_unit(const char **at)
{
    static const struct {
        const char *name;
        double seconds;
    } UNITS[] = {
        { "ms", 0.001 },  { "s", 1 },    { "sec", 1 },     { "second", 1 }, { "m", 60 },      { "min", 60 },
        { "minute", 60 }, { "h", 3600 }, { "hour", 3600 }, { "d", 86400 },  { "day", 86400 },
    };
    const char *word = *at;
    while (isalpha((unsigned char)**at))
        ++*at;
    size_t length = (size_t)(*at - word);
    if (length > 3 && tolower((unsigned char)word[length - 1]) == 's')
        length--;
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (strlen(UNITS[i].name) == length && strncasecmp(word, UNITS[i].name, length) == 0)
            return UNITS[i].seconds;
    return 0;
}

bool parse_duration(const char *text, double *seconds, Error *err)
{
    double total = 0;
    const char *at = text;
    do {
        bool first = at == text;
        char *end;
        double amount = strtod(at, &end);
        bool plain = end > at && end == at + strspn(at, "0123456789.");
        at = end + strspn(end, " ");
        double unit = first && *at == '\0' ? 1 : read_time_unit(&at);
        if (!plain || unit == 0)
            return error_set(err, "'%.100s' is not a length of time such as 90s, 10m or 2h", text);
        total += amount * unit;
        at += strspn(at, " ");
    } while (*at != '\0');
    if (total > MAX_SECONDS)
        return error_set(err, "%.100s is longer than the limit of %.0f days", text,
                         floor(MAX_SECONDS / 86400));
    *seconds = total;
    return true;
}
