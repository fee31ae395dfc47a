/* One opening's row of the tables. */
#ifndef TENGEN_BOOK_STUDY_ROW_H
#define TENGEN_BOOK_STUDY_ROW_H

#include "book/study/planner.h"
#include "book/study/tables.h"

/* Takes the rules from `tables`. `row` starts as zero; free it whatever the result. */
bool opening_row_build(OpeningRow *row, const StudyTables *tables, const Book *book, const MoveList *moves,
                       Error *err);
void opening_row_free(OpeningRow *row);

/* The value with its 95% interval. */
TableValue table_value_of(Estimate estimate);
TableValue table_value_of_answer(const Question *question);

bool subject_value(const Book *book, const OpeningRule *rule, const Subject *subject, TableValue *value,
                   Error *err);

#endif
