/* Fills a round that is wider than the work in sight. Each piece of that work is taken to end as the policy
 * expects, and the positions that it would then lead to are searched at once. For the planner. */
#ifndef TENGEN_BOOK_STUDY_WIDEN_H
#define TENGEN_BOOK_STUDY_WIDEN_H

#include "book/study/survey.h"

/* Adds searches of about `nodes` in all to `chosen`, the likeliest to matter first. They lie just below the
 * searches of `in_sight`, and none is at a position that is chosen or pending. */
void widen_round(const Frontier *frontier, const WorkArray *in_sight, uint64_t nodes, WorkArray *chosen);

#endif
