#include "book/report/chart.h"

#include <string.h>

#include "base/asset.h"
#include "base/escape.h"
#include "base/file.h"
#include "base/gnuplot.h"
#include "book/report/html.h"

ASSET_DECLARE(scripts_gnuplot_report_style_gp);
ASSET_DECLARE(scripts_gnuplot_report_ranking_gp);
ASSET_DECLARE(scripts_gnuplot_report_heat_map_gp);
ASSET_DECLARE(scripts_gnuplot_report_lengths_gp);
ASSET_DECLARE(scripts_gnuplot_report_convergence_gp);

static const struct {
    const char *file, *script, *description;
} SPECS[CHARTS] = {
    [CHART_OPENINGS] = { "openings.svg", ASSET_TEXT(scripts_gnuplot_report_ranking_gp),
                         "Each opening's value with its 95% interval, and its raw score. The table below has "
                         "the numbers." },
    [CHART_BY_OFFERS] = { "by-offers.svg", ASSET_TEXT(scripts_gnuplot_report_heat_map_gp),
                          "Heat map of each opening's value by the number of fifth moves offered." },
    [CHART_BY_RULE] = { "by-rule.svg", ASSET_TEXT(scripts_gnuplot_report_heat_map_gp),
                        "Heat map of each opening's value under each opening rule." },
    [CHART_LENGTHS] = { "lengths.svg", ASSET_TEXT(scripts_gnuplot_report_lengths_gp),
                        "Histogram of the lengths of the games." },
    [CHART_CONVERGENCE] = { "convergence.svg", ASSET_TEXT(scripts_gnuplot_report_convergence_gp),
                            "The mean width of the intervals and the mean change of the values, by round." },
};

/* As an image, a chart's ids and styles cannot clash with the page's. */
static void append_image(Buffer *html, const Buffer *svg, const char *description)
{
    buffer_append_text(html, "<img class=chart alt=\"");
    escape_html(html, description);
    buffer_append_text(html, "\" src=\"data:image/svg+xml,");
    for (const char *at = buffer_text(svg); *at; at++) {
        if ((unsigned char)*at < ' ')
            buffer_append_char(html, ' ');
        else if ((unsigned char)*at > '~' || strchr("\"#%&<>", *at))
            buffer_printf(html, "%%%02X", (unsigned char)*at);
        else
            buffer_append_char(html, *at);
    }
    buffer_append_text(html, "\">\n");
}

bool chart_draw(Page *page, Chart chart, Buffer *data)
{
    buffer_append_text(data, ASSET_TEXT(scripts_gnuplot_report_style_gp));
    buffer_append_text(data, SPECS[chart].script);
    Buffer *svg = &page->charts[chart];
    page->charts_failed = page->charts_failed || !gnuplot_run(data, svg, &page->chart_error);
    if (page->charts_failed) {
        buffer_append_text(&page->html, "<p class=notice>No chart: ");
        escape_html(&page->html, page->chart_error.message);
        buffer_append_text(&page->html, ".</p>\n");
    } else {
        append_image(&page->html, svg, SPECS[chart].description);
    }
    buffer_free(data);
    return !page->charts_failed;
}

bool charts_write(const Page *page, const char *folder, Error *err)
{
    for (Chart chart = 0; chart < CHARTS; chart++) {
        const Buffer *svg = &page->charts[chart];
        Path path;
        if (!path_join(&path, folder, SPECS[chart].file, err))
            return false;
        if (svg->size > 0 && !(folder_create(folder, err) && file_write_buffer(path.text, svg, err)))
            return false;
        if (svg->size == 0 && path_exists(path.text) && remove(path.text) != 0)
            return error_errno(err, "cannot remove %s", path.text);
    }
    return true;
}

void chart_label_openings(const Page *page, Buffer *data, int count)
{
    buffer_printf(data, "set encoding utf8\nrows = %d\nset ytics (", count);
    for (int rank = 0; rank < count; rank++) {
        escape_gnuplot(data, html_opening_label(page->ranked[rank]).text);
        buffer_printf(data, " %d%s", rank, rank + 1 < count ? ", " : "");
    }
    buffer_append_text(data, ")\n");
}

void chart_open_table(Page *page, bool drawn)
{
    buffer_printf(&page->html,
                  "<details class=numbers%s><summary>As a table</summary><div class=scroll><table>\n",
                  drawn ? "" : " open");
}

void chart_close_table(Page *page)
{
    buffer_append_text(&page->html, "</table></div></details>\n");
}
