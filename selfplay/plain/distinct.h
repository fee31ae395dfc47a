/* Counts the games that differ under symmetry, in bounded memory. */
#ifndef TENGEN_SELFPLAY_PLAIN_DISTINCT_H
#define TENGEN_SELFPLAY_PLAIN_DISTINCT_H

#include "base/key_set.h"
#include "engine/rules/cell.h"

/* Equal for games whose first `plies` moves, or all if they have fewer, are the same under symmetry. */
uint64_t distinct_game_key(const MoveList *moves, int plies);

/* Exact until it holds `capacity` keys. From then on it keeps a sample of them, which it halves as often
 * as it must. Start from `DistinctCounter counter = { .capacity = N };`. */
typedef struct {
    size_t capacity;
    int halvings;
    KeySet sample;
} DistinctCounter;

/* How many new keys this one stands for: 1 or 0 while the counter is exact. */
uint64_t distinct_counter_add(DistinctCounter *counter, uint64_t key);
void distinct_counter_free(DistinctCounter *counter);

#endif
