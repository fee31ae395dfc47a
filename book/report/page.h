/* The report while it is written. web/assets/report.html has the layout and the fixed prose; each {{slot}} in
 * it is filled by one of the functions below, which append HTML. */
#ifndef TENGEN_BOOK_REPORT_PAGE_H
#define TENGEN_BOOK_REPORT_PAGE_H

#include "base/buffer.h"
#include "book/graph/book.h"
#include "book/study/tables.h"

enum {
    PAGE_MAX_FEATURED = 2 * RULE_MAX_OPENINGS, /* lines with charts and a page; the ranking has them all */
};

typedef enum {
    CHART_OPENINGS,
    CHART_BY_OFFERS,
    CHART_BY_RULE,
    CHART_LENGTHS,
    CHART_CONVERGENCE,
    CHARTS
} Chart;

typedef struct {
    Buffer html;
    const StudyTables *tables;
    const Book *book;
    const OpeningRow **ranked; /* best for Black first, unknown values last */
    int known_count, featured_count;
    Buffer charts[CHARTS]; /* SVG; empty if not drawn */
    bool charts_failed;
    Error chart_error;
} Page;

/* summary.c */
void page_title(Page *page);
void page_summary(Page *page);
void page_highlights(Page *page);
void page_ranking_chart(Page *page);
void page_ranking(Page *page);

/* choices.c */
void page_choices(Page *page);

/* proofs.c */
void page_proofs(Page *page);

/* heat_maps.c */
void page_by_offers(Page *page);
void page_by_rule(Page *page);

/* opening_pages.c */
void page_openings(Page *page);

/* explorer.c */
void page_explorer_data(Page *page);

/* method.c */
void page_endings(Page *page);
void page_lengths(Page *page);
void page_convergence(Page *page);
void page_settings(Page *page);

#endif
