/* A chart is variables and data, then one of scripts/gnuplot/report_*.gp, which says what it expects. */
#ifndef TENGEN_BOOK_REPORT_CHART_H
#define TENGEN_BOOK_REPORT_CHART_H

#include "book/report/page.h"

/* Draws `data` into the page, and frees it. Returns false if there is no chart. */
bool chart_draw(Page *page, Chart chart, Buffer *data);

/* Writes each chart that was drawn into `folder`, and removes an older file of each that was not. */
bool charts_write(const Page *page, const char *folder, Error *err);

/* Sets `rows` and labels rows 0 and on with the ranked openings. */
void chart_label_openings(const Page *page, Buffer *data, int count);

/* Begins the numbers behind a chart, which are folded away if it was drawn. */
void chart_open_table(Page *page, bool drawn);
void chart_close_table(Page *page);

#endif
