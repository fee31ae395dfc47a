/* One opening's row of the tables. */
#ifndef TENGEN_BOOK_STUDY_ROW_H
#define TENGEN_BOOK_STUDY_ROW_H

#include "book/study/planner.h"
#include "book/study/tables.h"

/* Takes the rules from `tables`. */
void opening_row_build(OpeningRow *row, const StudyTables *tables, const Book *book, const MoveList *moves);
void opening_row_free(OpeningRow *row);

/* The value with its 95% interval. */
ReportedValue reported_estimate(Estimate estimate);
ReportedValue reported_answer(const Question *question);

/* `shares` is as for world_answer_roughly(). */
ReportedValue subject_value(const Book *book, const OpeningRule *rule, const Subject *subject, int shares);

#endif
