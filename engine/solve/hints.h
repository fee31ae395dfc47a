/* The attack that last won after the same earlier attacks, whatever the defences were. Most defences of a
 * lost position change nothing, and with this they are refuted without a new search. */
#ifndef TENGEN_ENGINE_SOLVE_HINTS_H
#define TENGEN_ENGINE_SOLVE_HINTS_H

#include "base/random.h"
#include "engine/solve/threat_graph.h"

enum { HINT_SLOTS = 2048, HINT_MOVE_BITS = 8, COST_BESIDE_HINT = 32 };

typedef struct {
    uint64_t slots[HINT_SLOTS]; /* a salted key, above the move */
    uint64_t key;               /* of the attacks since the root */
    uint64_t salt;              /* a new one forgets every hint */
} Hints;

/* Notes an attack, or takes it back. */
static inline void hints_toggle_attack(Hints *hints, Cell attack)
{
    hints->key ^= random_mix(attack + 1U);
}

static inline void hints_store(Hints *hints, Cell attack)
{
    hints->slots[hints->key % HINT_SLOTS] = (hints->key ^ hints->salt) << HINT_MOVE_BITS | attack;
}

static inline void hints_adjust_costs(const Hints *hints, GraphEdge *attacks, int count)
{
    uint64_t hint = hints->slots[hints->key % HINT_SLOTS] ^ (hints->key ^ hints->salt) << HINT_MOVE_BITS;
    for (int i = 0; i < count && hint < CELL_SLOTS; i++)
        attacks[i].cost = (uint16_t)(attacks[i].move == hint ? 0 : attacks[i].cost + COST_BESIDE_HINT);
}

#endif
