#include "book/report/html.h"

#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "base/maths.h"

enum { LABEL_LENGTH = 13 };

ShortText html_percent(double value)
{
    ShortText result;
    snprintf(result.text, sizeof result.text, "%.1f%%", 100 * maths_clamp(value, 0, 1));
    return result;
}

int html_whole_percent(double value)
{
    return value <= 0 ? 0 : value >= 1 ? 100 : (int)maths_clamp(100 * value + 0.5, 1, 99);
}

void html_element(Buffer *html, const char *tag, const char *text)
{
    buffer_printf(html, "<%s>", tag);
    escape_html(html, text);
    buffer_printf(html, "</%s>", tag);
}

void html_notice(Buffer *html, const char *text)
{
    buffer_append_text(html, "<p class=notice>");
    escape_html(html, text);
    buffer_append_text(html, "</p>\n");
}

void html_open_line_link(Buffer *html, const Cell *cells, int count)
{
    buffer_printf(html, "<a href=\"#moves=%s\">", moves_text(cells, count).text);
}

ShortText html_opening_label(const OpeningRow *row)
{
    ShortText label;
    size_t length = strlen(row->code);
    if (row->opening)
        snprintf(label.text, sizeof label.text, "%s %s", row->opening->code, row->opening->romaji);
    else if (length > LABEL_LENGTH)
        snprintf(label.text, sizeof label.text, "…%s", row->code + length - LABEL_LENGTH);
    else
        snprintf(label.text, sizeof label.text, "%s", length > 0 ? row->code : "empty board");
    return label;
}

MovesText html_opening_id(const OpeningRow *row)
{
    MovesText id = moves_text(row->moves.cells, row->moves.count);
    if (row->opening && row->moves.count == OPENING_PLIES)
        snprintf(id.text, sizeof id.text, "%s", row->opening->code);
    return id;
}

void html_opening_names(Page *page, int rank)
{
    Buffer *html = &page->html;
    const OpeningRow *row = page->ranked[rank];
    if (rank < page->featured_count)
        buffer_printf(html, "<a href=\"#opening-%s\">", html_opening_id(row).text);
    else
        html_open_line_link(html, row->moves.cells, row->moves.count);
    html_element(html, "b", *row->code ? row->code : "empty board");
    const Opening *opening = row->opening;
    if (!opening) {
        buffer_append_text(html, "</a>");
        return;
    }
    buffer_printf(html, " %s</a> <small><span lang=ja>%s</span>", opening->romaji, opening->kanji);
    if (strcmp(opening->kanji, opening->chinese) != 0)
        buffer_printf(html, " <span lang=zh-Hans>%s</span>", opening->chinese);
    buffer_printf(html, " %s</small>", opening->pinyin);
}

void html_value_cells(Buffer *html, ReportedValue value, Outcome proved)
{
    if (proved == OUTCOME_BLACK_WINS || proved == OUTCOME_WHITE_WINS)
        buffer_printf(html, "<td class=value>%s<td class=proved>proved",
                      html_percent(proved == OUTCOME_BLACK_WINS).text);
    else if (value.known)
        buffer_printf(html, "<td class=value>%s<td>%d–%d", html_percent(value.value).text,
                      html_whole_percent(value.low), html_whole_percent(value.high));
    else
        buffer_append_text(html, "<td>–<td>–");
    bool searched = value.known && value.estimate.nodes > 0 && proved == OUTCOME_UNFINISHED;
    buffer_printf(html, "<td>%s", searched ? format_effort(value.estimate.nodes).text : "–");
}

void html_games_cells(Buffer *html, GameCounts games)
{
    buffer_printf(html, "<td>%s<td>%s", games.games ? html_percent(games.black_score).text : "–",
                  format_count(games.games).text);
}

json_t *html_openings_json(void)
{
    json_t *openings = json_array();
    for (const Opening *opening = OPENINGS; opening < OPENINGS + OPENING_COUNT; opening++)
        openings = json_array_with(openings, json_pack("{s:s++++, s:s}", "name", opening->code, " ",
                                                       opening->romaji, " ", opening->kanji, "moves",
                                                       moves_text(opening->cells, OPENING_PLIES).text));
    return openings;
}
