/* The openings against the number of fifth moves, and against the rules. */
#include <stdio.h>

#include "base/escape.h"
#include "base/maths.h"
#include "book/report/chart.h"
#include "book/report/html.h"

enum {
    MAX_COLUMNS = (int)TABLE_OFFER_COLUMNS > (int)TABLE_MAX_RULES ? TABLE_OFFER_COLUMNS : TABLE_MAX_RULES
};

typedef struct {
    Chart chart;
    int column_count;
    ShortText headings[MAX_COLUMNS];
    const ReportedValue *(*values)(const OpeningRow *row);
} HeatMap;

static bool swaps(const HeatMap *map, const OpeningRow *row, int column)
{
    return map->chart == CHART_BY_RULE && row->swaps_by_rule[column];
}

/* A cell is coloured by the end of its interval that is nearest to even. */
static int sure_percent(ReportedValue value)
{
    return html_whole_percent(maths_clamp(0.5, value.low, value.high));
}

static bool draw(Page *page, const HeatMap *map)
{
    Buffer data = { 0 };
    chart_label_openings(page, &data, page->featured_count);
    buffer_printf(&data, "columns = %d\nslanted = %d\nset x2tics (", map->column_count,
                  map->headings[0].text[1] != '\0');
    for (int column = 0; column < map->column_count; column++) {
        escape_gnuplot(&data, map->headings[column].text);
        buffer_printf(&data, " %d%s", column, column + 1 < map->column_count ? ", " : "");
    }
    buffer_append_text(&data, ")\n$cells << END\n");
    for (int rank = 0; rank < page->featured_count; rank++) {
        const ReportedValue *values = map->values(page->ranked[rank]);
        for (int column = 0; column < map->column_count; column++)
            buffer_printf(&data, "%d %d %d %d %d\n", column, rank,
                          values[column].known ? html_whole_percent(values[column].value) : -1,
                          sure_percent(values[column]), swaps(map, page->ranked[rank], column));
    }
    buffer_append_text(&data, "END\n");
    return chart_draw(page, map->chart, &data);
}

static void append_cell(Buffer *html, ReportedValue value, bool swap)
{
    if (value.known)
        buffer_printf(html, "<td>%d%s<small>%d–%d</small>", html_whole_percent(value.value),
                      swap ? " swap" : "", html_whole_percent(value.low), html_whole_percent(value.high));
    else
        buffer_append_text(html, "<td>–");
}

static void append_heat_map(Page *page, const HeatMap *map)
{
    Buffer *html = &page->html;
    if (page->featured_count == 0 || map->column_count == 0) {
        html_notice(html, "There is nothing to compare.");
        return;
    }
    chart_open_table(page, draw(page, map));
    buffer_append_text(html, "<tr><th>Opening");
    for (int column = 0; column < map->column_count; column++)
        html_element(html, "th", map->headings[column].text);
    for (int rank = 0; rank < page->featured_count; rank++) {
        buffer_append_text(html, "\n<tr>");
        html_element(html, "th", html_opening_label(page->ranked[rank]).text);
        for (int column = 0; column < map->column_count; column++)
            append_cell(html, map->values(page->ranked[rank])[column],
                        swaps(map, page->ranked[rank], column));
    }
    chart_close_table(page);
}

static const ReportedValue *values_by_offers(const OpeningRow *row)
{
    return row->by_offers;
}

void page_by_offers(Page *page)
{
    HeatMap map = { .chart = CHART_BY_OFFERS,
                    .column_count = TABLE_OFFER_COLUMNS,
                    .values = values_by_offers };
    for (int column = 0; column < map.column_count; column++)
        map.headings[column] = format_count((uint64_t)column + 1);
    append_heat_map(page, &map);
}

static const ReportedValue *values_by_rule(const OpeningRow *row)
{
    return row->by_rule;
}

void page_by_rule(Page *page)
{
    HeatMap map = { .chart = CHART_BY_RULE,
                    .column_count = page->tables->rule_count,
                    .values = values_by_rule };
    for (int column = 0; column < map.column_count; column++)
        snprintf(map.headings[column].text, sizeof(ShortText), "%s", page->tables->rules[column].name);
    append_heat_map(page, &map);
}
