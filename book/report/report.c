#include "book/report/report.h"

#include <glib.h>
#include <string.h>

#include "base/asset.h"
#include "base/file.h"
#include "base/gnuplot.h"
#include "base/text.h"
#include "base/version.h"
#include "book/report/chart.h"

ASSET_DECLARE(web_assets_page_html);
ASSET_DECLARE(web_assets_style_css);
ASSET_DECLARE(web_assets_explorer_js);

static const struct {
    const char *slot;
    void (*fill)(Page *page);
    const char *text; /* in place of `fill` */
} SLOTS[] = {
    { "{{style}}", .text = ASSET_TEXT(web_assets_style_css) },
    { "{{script}}", .text = ASSET_TEXT(web_assets_explorer_js) },
    { "{{version}}", .text = TENGEN_VERSION },
    { "{{title}}", .fill = page_title },
    { "{{summary}}", .fill = page_summary },
    { "{{highlights}}", .fill = page_highlights },
    { "{{ranking chart}}", .fill = page_ranking_chart },
    { "{{ranking}}", .fill = page_ranking },
    { "{{proofs}}", .fill = page_proofs },
    { "{{by offers}}", .fill = page_by_offers },
    { "{{by rule}}", .fill = page_by_rule },
    { "{{openings}}", .fill = page_openings },
    { "{{explorer board}}", .fill = page_explorer_board },
    { "{{explorer data}}", .fill = page_explorer_data },
    { "{{endings}}", .fill = page_endings },
    { "{{lengths}}", .fill = page_lengths },
    { "{{convergence}}", .fill = page_convergence },
    { "{{settings}}", .fill = page_settings },
};

static void fill_slot(Page *page, const char *at)
{
    for (size_t i = 0; i < COUNT_OF(SLOTS); i++) {
        if (!text_starts_with(at, SLOTS[i].slot))
            continue;
        if (SLOTS[i].fill)
            SLOTS[i].fill(page);
        else
            buffer_append_text(&page->html, SLOTS[i].text);
    }
}

static void fill_template(Page *page)
{
    const char *rest = ASSET_TEXT(web_assets_page_html);
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        buffer_append(&page->html, rest, (size_t)(slot - rest));
        fill_slot(page, slot);
    }
    buffer_append_text(&page->html, rest);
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

    fill_template(&page);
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
