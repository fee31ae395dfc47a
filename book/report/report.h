/* The report: one HTML file that needs nothing beside it. The same book and tables give the same bytes. */
#ifndef TENGEN_BOOK_REPORT_REPORT_H
#define TENGEN_BOOK_REPORT_REPORT_H

#include "base/progress.h"
#include "book/graph/book.h"
#include "book/study/tables.h"

/* Also leaves its charts as files, in plots/ beside `path`. If gnuplot is missing or fails, the report has
 * tables in place of charts, and a note says why. */
bool report_write(const StudyTables *tables, const Book *book, const char *path, const Progress *progress,
                  Error *err);

#endif
