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

static bool halve(DistinctCounter *counter, Error *err)
{
    KeySet old = counter->sample;
    counter->sample = (KeySet){ 0 };
    counter->halvings++;
    bool ok = !old.has_zero || !is_sampled(counter, 0) || key_set_add(&counter->sample, 0, NULL, err);
    for (size_t i = 0; ok && i < old.capacity; i++)
        if (old.slots[i] != 0 && is_sampled(counter, old.slots[i]))
            ok = key_set_add(&counter->sample, old.slots[i], NULL, err);
    key_set_free(&old);
    return ok;
}

bool distinct_counter_add(DistinctCounter *counter, uint64_t key, uint64_t *count, Error *err)
{
    if (counter->sample.count >= counter->capacity && !halve(counter, err))
        return false;
    bool is_new = false;
    if (is_sampled(counter, key) && !key_set_add(&counter->sample, key, &is_new, err))
        return false;
    *count += (uint64_t)is_new << counter->halvings;
    return true;
}

void distinct_counter_free(DistinctCounter *counter)
{
    key_set_free(&counter->sample);
}
