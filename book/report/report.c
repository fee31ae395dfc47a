#include "book/report/report.h"

#include <glib.h>
#include <string.h>

#include "base/asset.h"
#include "base/file.h"
#include "base/gnuplot.h"
#include "base/template.h"
#include "book/report/board_assets.h"
#include "book/report/chart.h"

ASSET_DECLARE(web_assets_report_html);
ASSET_DECLARE(web_assets_report_css);
ASSET_DECLARE(web_assets_report_book_js);
ASSET_DECLARE(web_assets_report_js);

static void page_style(Page *page)
{
    buffer_append_text(&page->html, ASSET_TEXT(web_assets_report_css));
}

static void page_script(Page *page)
{
    template_join_modules(&page->html, (const char *const[]){ ASSET_TEXT(web_assets_report_book_js),
                                                              ASSET_TEXT(web_assets_report_js), NULL });
}

static const struct {
    const char *name;
    void (*fill)(Page *page);
} SLOTS[] = {
    { "style", page_style },
    { "script", page_script },
    { "title", page_title },
    { "summary", page_summary },
    { "highlights", page_highlights },
    { "ranking chart", page_ranking_chart },
    { "ranking", page_ranking },
    { "proofs", page_proofs },
    { "by offers", page_by_offers },
    { "by rule", page_by_rule },
    { "openings", page_openings },
    { "choices", page_choices },
    { "explorer data", page_explorer_data },
    { "endings", page_endings },
    { "lengths", page_lengths },
    { "convergence", page_convergence },
    { "settings", page_settings },
};

static void fill_slot(void *context, const char *slot)
{
    Page *page = context;
    board_assets_fill(&page->html, slot);
    for (size_t i = 0; i < COUNT_OF(SLOTS); i++)
        if (strcmp(slot, SLOTS[i].name) == 0)
            SLOTS[i].fill(page);
}

bool report_write(const StudyTables *tables, const Book *book, const char *path, const Progress *progress,
                  Error *err)
{
    Page page = { .tables = tables,
                  .book = book,
                  .ranked = tables->ranked,
                  .featured_count = MIN(tables->opening_count, PAGE_MAX_FEATURED),
                  .charts_failed = !gnuplot_is_installed() };
    if (page.charts_failed)
        error_write(&page.chart_error, "gnuplot is not installed");
    for (int i = 0; i < tables->opening_count; i++)
        page.known_count += tables->openings[i].value.known;

    template_fill(&page.html, ASSET_TEXT(web_assets_report_html), fill_slot, &page);
    Path plots;
    bool ok = file_write_buffer(path, &page.html, err) &&
              path_format(&plots, err, "%.*splots", (int)(path_name(path) - path), path) &&
              charts_write(&page, plots.text, err);
    if (ok && page.charts_failed)
        progress_note(progress, "The report has tables in place of charts: %s", page.chart_error.message);
    buffer_free(&page.html);
    for (Chart chart = 0; chart < CHARTS; chart++)
        buffer_free(&page.charts[chart]);
    return ok;
}
