/* The jobs of a round that is still being played, as the planner of the next must know them. */
#ifndef TENGEN_BOOK_STUDY_PENDING_H
#define TENGEN_BOOK_STUDY_PENDING_H

#include "base/key_set.h"
#include "selfplay/jobs/job.h"

/* Start from all zeros. Positions go by their canonical keys. */
typedef struct {
    uint64_t games, nodes; /* in all; the nodes are those of searches and proofs */
    KeySet worked_on;      /* by a search or a proof */
    GHashTable *games_through;
} Pending;

void pending_add(Pending *pending, const Job *job);
void pending_free(Pending *pending);

/* The games that start at the position or pass through it before their start. */
uint64_t pending_games(const Pending *pending, uint64_t key);

#endif
