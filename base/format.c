#include "base/format.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/maths.h"

ShortText format_count(uint64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    ShortText result = { 0 };
    char *at = result.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *at++ = ',';
        *at++ = digits[i];
    }
    return result;
}

ShortText format_effort(uint64_t nodes)
{
    static const char *const UNITS[] = { "", "k", "M", "G", "T", "P", "E" };
    ShortText result = { "-" };
    const char *const *unit = UNITS;
    double amount = (double)nodes;
    for (; amount >= 999.5; unit++)
        amount /= 1000;
    if (nodes)
        snprintf(result.text, sizeof result.text, "%.*g%s", amount < 99.5 ? 2 : 3, amount, *unit);
    return result;
}

ShortText format_duration(double seconds)
{
    ShortText result;
    seconds = seconds > 0 ? maths_clamp(seconds, 0, 2e9) : 0;
    unsigned whole = (unsigned)(seconds + 0.5);
    if (seconds < 9.95)
        snprintf(result.text, sizeof result.text, "%.1fs", seconds);
    else if (whole < 60)
        snprintf(result.text, sizeof result.text, "%us", whole);
    else if (whole < 3600)
        snprintf(result.text, sizeof result.text, "%um%02us", whole / 60, whole % 60);
    else
        snprintf(result.text, sizeof result.text, "%uh%02um", whole / 3600, whole / 60 % 60);
    return result;
}

ShortText format_bytes(uint64_t bytes)
{
    ShortText result;
    if (bytes < 1024) {
        snprintf(result.text, sizeof result.text, "%" PRIu64 " byte%s", bytes, bytes == 1 ? "" : "s");
        return result;
    }
    const char *prefix = "KMGTPE";
    double amount = (double)bytes / 1024;
    for (; amount >= 1024; prefix++)
        amount /= 1024;
    snprintf(result.text, sizeof result.text, "%.1f %ciB", amount, *prefix);
    return result;
}
