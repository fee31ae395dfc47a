/* Fills a round that is wider than the work in sight, with the work that the planner would come to if the
 * deciding lines turned out otherwise. */
#ifndef TENGEN_BOOK_STUDY_WIDEN_H
#define TENGEN_BOOK_STUDY_WIDEN_H

#include "book/study/survey.h"

/* Adds work of about `nodes` in all to `chosen`, the likeliest to matter first. It branches off the lines of
 * `in_sight`. None costs over `longest`, or is at a position that is chosen or pending. */
void widen_round(const Frontier *frontier, const WorkArray *in_sight, uint64_t nodes, uint64_t longest,
                 WorkArray *chosen);

#endif
