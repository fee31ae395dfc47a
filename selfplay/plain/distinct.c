#include "selfplay/plain/distinct.h"

#include "base/random.h"
#include "engine/rules/symmetry.h"

uint64_t distinct_game_key(const MoveList *moves, int plies)
{
    SymmetricKey position = { 0 };
    uint64_t key = 0;
    for (int ply = 0; ply < moves->count && ply < plies; ply++) {
        symmetric_key_toggle(&position, (Colour)(ply & 1), moves->cells[ply]);
        key = random_derive(key, symmetric_key_canonical(&position, NULL));
    }
    return key;
}

static bool is_sampled(const DistinctCounter *counter, uint64_t key)
{
    return random_derive(key, 0) % (UINT64_C(1) << counter->halvings) == 0;
}

static void halve(DistinctCounter *counter)
{
    size_t count = counter->sample.count;
    g_autofree uint64_t *keys = key_set_sorted(&counter->sample);
    key_set_free(&counter->sample);
    counter->halvings++;
    for (size_t i = 0; i < count; i++)
        if (is_sampled(counter, keys[i]))
            key_set_add(&counter->sample, keys[i]);
}

uint64_t distinct_counter_add(DistinctCounter *counter, uint64_t key)
{
    if (counter->sample.count >= counter->capacity)
        halve(counter);
    return (uint64_t)(is_sampled(counter, key) && key_set_add(&counter->sample, key)) << counter->halvings;
}

void distinct_counter_free(DistinctCounter *counter)
{
    key_set_free(&counter->sample);
}
