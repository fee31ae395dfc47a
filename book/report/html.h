/* Pieces that several parts of the report share. */
#ifndef TENGEN_BOOK_REPORT_HTML_H
#define TENGEN_BOOK_REPORT_HTML_H

#include "base/format.h"
#include "base/json.h"
#include "book/report/page.h"
#include "engine/notation/moves.h"

ShortText html_percent(double value); /* "61.5%" */
int html_whole_percent(double value); /* 0 and 100 only when it is exactly that */

void html_element(Buffer *html, const char *tag, const char *text); /* escapes the text */
void html_notice(Buffer *html, const char *text);

/* The start tag of a link that shows a line on the clickable board. */
void html_open_line_link(Buffer *html, const Cell *cells, int count);

/* "D4 Kagetsu", or the end of a line that has no name. */
ShortText html_opening_label(const OpeningRow *row);

/* What names the opening in an address: "D4", or the moves. */
MovesText html_opening_id(const OpeningRow *row);

/* The code and every name, as a link to the opening's own part of the report. */
void html_opening_names(Page *page, int rank);

/* Three cells: the value, its interval and its effort. */
void html_value_cells(Buffer *html, ReportedValue value, Outcome proved);

/* Who is proved to win the row's opening under the page's rule, or OUTCOME_UNFINISHED. */
Outcome page_row_proof(const Page *page, const OpeningRow *row);

/* Two cells: the raw score and the number of games. */
void html_games_cells(Buffer *html, GameCounts games);

/* For a page's list of openings: each has `name` and `moves`. */
json_t *html_openings_json(void);

#endif
