/* The top of the report: the answer in a sentence, in a chart and in a table. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "book/report/chart.h"
#include "book/report/diagram.h"
#include "book/report/html.h"

enum { THUMBNAIL_RADIUS = 2 };

/* Only an interval that leaves out one half favours a side. */
typedef enum { FAVOURS_BLACK, FAVOURS_WHITE, FAVOURS_NEITHER, FAVOURS } Favour;

static Favour favour_of(ReportedValue value)
{
    return value.low > 0.5 ? FAVOURS_BLACK : value.high < 0.5 ? FAVOURS_WHITE : FAVOURS_NEITHER;
}

/* "RIF", "Yamaguchi". */
static ShortText rule_title(const OpeningRule *rule)
{
    ShortText title;
    (void)snprintf(title.text, sizeof title.text, "%s", strcmp(rule->name, "rif") == 0 ? "RIF" : rule->name);
    title.text[0] = (char)toupper((unsigned char)title.text[0]);
    return title;
}

void page_title(Page *page)
{
    buffer_printf(&page->html, "%s openings under the ",
                  page->tables->game == GAME_RENJU ? "Renju" : "Freestyle");
    escape_html(&page->html, rule_title(&page->tables->rule).text);
    buffer_append_text(&page->html, " rule");
}

static void append_verdict(Page *page)
{
    int counts[FAVOURS] = { 0 }, total = page->tables->opening_count, unknown = total - page->known_count;
    for (int rank = 0; rank < page->known_count; rank++)
        counts[favour_of(page->ranked[rank]->value)]++;

    Buffer *html = &page->html;
    if (page->known_count == 0) {
        buffer_append_text(
            html, "<p class=verdict>This book is too thin to value any opening under this rule.</p>");
        return;
    }
    int black = counts[FAVOURS_BLACK], white = counts[FAVOURS_WHITE], neither = counts[FAVOURS_NEITHER];
    buffer_printf(html,
                  "<p class=verdict>Of %d opening%s, <b class=for-black>%d clearly favour%s Black</b>, "
                  "<b class=for-white>%d White</b>, and %d cannot yet be told from even.",
                  total, total == 1 ? "" : "s", black, black == 1 ? "s" : "", white, neither);
    if (unknown > 0)
        buffer_printf(html, " The book is too thin to value the other %d.", unknown);
    buffer_append_text(html, "</p>\n");
}

static void append_total(Buffer *html, uint64_t count, const char *name)
{
    if (count > 0)
        buffer_printf(html, "<div><dt>%s<dd>%s</div>", name, format_count(count).text);
}

static void append_totals(Page *page)
{
    const BookManifest *manifest = book_manifest(page->book);
    uint64_t played = 0, imported = 0, searches = 0, proofs = 0;
    for (size_t i = 0; i < manifest->source_count; i++) {
        const BookSource *source = &manifest->sources[i];
        *(source->imported ? &imported : &played) += source->games;
        searches += source->searches;
        proofs += source->proofs;
    }
    buffer_append_text(&page->html, "<dl class=totals>");
    append_total(&page->html, played, "self-play games");
    append_total(&page->html, imported, "imported games");
    append_total(&page->html, searches, "deep searches");
    append_total(&page->html, proofs, "proof attempts");
    append_total(&page->html, book_size(page->book), "positions");
    buffer_append_text(&page->html, "</dl>\n");
}

void page_summary(Page *page)
{
    buffer_append_text(&page->html, "<p class=rule>The rule: ");
    escape_html(&page->html, page->tables->rule.summary);
    buffer_append_text(&page->html, "</p>\n");
    append_verdict(page);
    append_totals(page);
}

static void append_thumbnail(Buffer *html, const OpeningRow *row)
{
    html_open_line_link(html, row->moves.cells, row->moves.count);
    diagram_svg(html, (Diagram){ row->moves.cells, row->moves.count, .min_radius = THUMBNAIL_RADIUS });
    buffer_append_text(html, "</a>");
}

static void append_highlight(Page *page, const char *heading, int rank)
{
    Buffer *html = &page->html;
    const OpeningRow *row = page->ranked[rank];
    buffer_printf(html, "<div class=highlight><h3>%s</h3>", heading);
    append_thumbnail(html, row);
    buffer_append_text(html, "<p class=names>");
    html_opening_names(page, rank);
    buffer_printf(html, "<p><strong>%s</strong> <small>%d–%d</small></div>\n",
                  html_percent(row->value.value).text, html_whole_percent(row->value.low),
                  html_whole_percent(row->value.high));
}

void page_highlights(Page *page)
{
    if (page->known_count < 3)
        return;
    int even = 0;
    for (int rank = 1; rank < page->known_count; rank++)
        if (fabs(page->ranked[rank]->value.value - 0.5) < fabs(page->ranked[even]->value.value - 0.5))
            even = rank;
    append_highlight(page, "Best for Black", 0);
    append_highlight(page, "Most even", even);
    append_highlight(page, "Best for White", page->known_count - 1);
}

void page_ranking_chart(Page *page)
{
    if (page->featured_count == 0)
        return;
    Buffer data = { 0 };
    chart_label_openings(page, &data, page->featured_count);
    buffer_append_text(&data, "rule_name = ");
    escape_gnuplot(&data, rule_title(&page->tables->rule).text);
    buffer_append_text(&data, "\n$openings << END\n");
    for (int rank = 0; rank < page->featured_count; rank++) {
        const OpeningRow *row = page->ranked[rank];
        buffer_printf(&data, "%d %d %.4f %.4f %.4f %d %d %.4f\n", rank, row->value.known, row->value.value,
                      row->value.low, row->value.high, (int)favour_of(row->value), row->games.games > 0,
                      row->games.black_score);
    }
    buffer_append_text(&data, "END\n");
    chart_draw(page, CHART_OPENINGS, &data);
    if (page->featured_count < page->tables->opening_count)
        buffer_printf(&page->html, "<p class=notice>Charts show the first %d lines.</p>",
                      page->featured_count);
}

static void append_gauge(Buffer *html, ReportedValue value)
{
    static const char *const CLASSES[FAVOURS] = { "for-black", "for-white", "for-neither" };
    buffer_append_text(html, "<td class=wide>");
    if (value.known)
        buffer_printf(html,
                      "<div class=\"gauge %s\" style=\"--low:%.1f%%;--value:%.1f%%;--high:%.1f%%\"></div>",
                      CLASSES[favour_of(value)], 100 * value.low, 100 * value.value, 100 * value.high);
}

static void append_ranking_row(Page *page, int rank)
{
    Buffer *html = &page->html;
    const OpeningRow *row = page->ranked[rank];
    buffer_append_text(html, "<tr><td class=wide>");
    if (row->value.known)
        buffer_printf(html, "%d", rank + 1);
    buffer_append_text(html, "<td class=thumbnail>");
    append_thumbnail(html, row);
    buffer_append_text(html, "<th class=names>");
    html_opening_names(page, rank);
    if (row->note && *row->note)
        html_element(html, "em", row->note);
    append_gauge(html, row->value);
    html_value_cells(html, row->value, page_row_proof(page, row));
    html_games_cells(html, row->games);
    if (row->value.known)
        buffer_printf(html, "<td>%s<td>%d\n", html_percent(row->opener_value).text, row->n);
    else
        buffer_append_text(html, "<td>–<td>–\n");
}

void page_ranking(Page *page)
{
    for (int rank = 0; rank < page->tables->opening_count; rank++)
        append_ranking_row(page, rank);
}
