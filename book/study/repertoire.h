/* Makes the book ready for play. The study's doubts lead along best play by both sides, but an opponent
 * seldom keeps to that. So this follows the book's moves for one side and the moves of self-play games for
 * the other, and wants a deep search wherever such a game often goes. For the planner. */
#ifndef TENGEN_BOOK_STUDY_REPERTOIRE_H
#define TENGEN_BOOK_STUDY_REPERTOIRE_H

#include "book/study/survey.h"

/* Adds the searches and games that are lacking on lines met once in `goals->repertoire` games from `start`,
 * for each colour. */
void repertoire_survey(Survey *survey, const Frontier *frontier, const StudyGoals *goals,
                       const MoveList *start);

#endif
