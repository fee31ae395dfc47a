#include "base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { MAX_NAME = 63, MIN_ABBREVIATION = 3 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[MAX_NAME + 1][MAX_NAME + 1] = { 0 };
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *name)
{
    const char *typed = suggestion->typed + strspn(suggestion->typed, "-");
    const char *bare = name + strspn(name, "-");
    size_t typed_length = strlen(typed), length = strlen(bare);
    if (typed_length == 0 || typed_length > MAX_NAME || length > MAX_NAME)
        return;

    size_t allowed = (typed_length + 2) / 3;
    size_t distance = edit_distance(typed, typed_length, bare, length);
    if (typed_length >= MIN_ABBREVIATION && strncasecmp(typed, bare, typed_length) == 0)
        distance = smaller(distance, 1);
    if (distance <= allowed && distance < length && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
