/* The work that StudyGoals.thorough asks for after one fourth move. For the planner.
 *
 * Every fifth move in the 9x9 gets a search. One that is open, between 0.1 and 0.9, is searched on up to
 * `nodes` and gets a proof attempt; one just outside that range gets a part of them, since it may yet come
 * back. One that is even gets its best replies up to move 8. */
#ifndef TENGEN_BOOK_STUDY_THOROUGH_H
#define TENGEN_BOOK_STUDY_THOROUGH_H

#include "book/study/frontier.h"

void thorough_survey(const Frontier *frontier, const MoveList *fourth, uint64_t nodes, WorkArray *work);

#endif
