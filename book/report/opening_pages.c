/* For each opening: its main line, White's fourth moves, and Black's fifth moves after the best of them. */
#include <glib.h>

#include "base/escape.h"
#include "book/report/diagram.h"
#include "book/report/html.h"
#include "book/study/view.h"
#include "engine/notation/moves.h"

enum { MAX_FOURTHS = 12, USUAL_FIFTHS = 12, BOARD_RADIUS = 4 };

static const char VALUE_HEADINGS[] = "<th>Value<th>95%<th>Nodes<th>Raw<th>Games";

static int at_most(int count, int limit)
{
    return count < limit ? count : limit;
}

static void append_candidate_board(Buffer *html, const MoveList *line, const DiagramMark *marks, int count)
{
    diagram_svg(html, (Diagram){ line->cells, line->count, marks, count, BOARD_RADIUS, .coordinates = true });
}

static void open_candidate_row(Buffer *html, const MoveList *line, DiagramMark mark)
{
    buffer_append_text(html, "\n<tr><td>");
    diagram_badge(html, mark);
    buffer_printf(html, "<th><a href=\"#moves=%s%s\">%s</a>", moves_text(line->cells, line->count).text,
                  cell_text(mark.cell).text, cell_text(mark.cell).text);
}

static void close_candidates(Buffer *html, int left_out)
{
    buffer_append_text(html, "</table></div>");
    if (left_out > 0)
        buffer_printf(html, "<p class=aside>And %d more, on the clickable board.</p>", left_out);
}

/* The first `count` stones of the opening's main line or, for a longer line, of the line itself. */
static MoveList first_moves(const OpeningRow *row, int count)
{
    MoveList line = row->moves.count >= count ? row->moves : row->main_line;
    line.count = at_most(line.count, count);
    return line;
}

static void append_fifths(Buffer *html, const MoveList *line, const FourthRow *fourth)
{
    DiagramMark marks[BOARD_POINTS];
    int count = at_most(fourth->fifth_count, fourth->n < USUAL_FIFTHS ? USUAL_FIFTHS : fourth->n + 1);
    count = at_most(count, BOARD_POINTS);
    for (int i = 0; i < count; i++) {
        const FifthRow *fifth = &fourth->fifths[i];
        const char *style = fifth->offered ? "offered" : "other";
        marks[i] =
            (DiagramMark){ fifth->move, fifth->rank, fifth->kept ? "chosen" : style, fifth->value.known };
    }
    append_candidate_board(html, line, marks, count);
    buffer_printf(html, "<div class=scroll><table><tr><td><th>Fifth%s", VALUE_HEADINGS);
    for (int i = 0; i < count; i++) {
        open_candidate_row(html, line, marks[i]);
        html_value_cells(html, fourth->fifths[i].value, fourth->fifths[i].proved);
        html_games_cells(html, fourth->fifths[i].games);
    }
    close_candidates(html, fourth->fifth_count - count);
}

static void append_fifths_by_fourth(Buffer *html, const OpeningRow *row, int rank)
{
    MoveList line = first_moves(row, OPENING_PLIES);
    line.count++;
    const char *open = " open";
    for (int i = 0; i < at_most(row->fourth_count, MAX_FOURTHS); i++) {
        const FourthRow *fourth = &row->fourths[i];
        if (fourth->fifth_count == 0)
            continue;
        line.cells[line.count - 1] = fourth->move;
        buffer_printf(html, "\n<details name=fifths-%d%s><summary>After 4. <b>%s</b>", rank + 1, open,
                      cell_text(fourth->move).text);
        if (fourth->n > 1)
            buffer_printf(html, " <small>%d offered</small>", fourth->n);
        buffer_append_text(html, "</summary>");
        append_fifths(html, &line, fourth);
        buffer_append_text(html, "</details>");
        open = "";
    }
    if (*open)
        html_notice(html, "The book has no fifth moves here.");
}

static void append_fourths(Buffer *html, const OpeningRow *row)
{
    MoveList line = first_moves(row, OPENING_PLIES);
    DiagramMark marks[MAX_FOURTHS];
    int count = at_most(row->fourth_count, MAX_FOURTHS);
    for (int i = 0; i < count; i++)
        marks[i] = (DiagramMark){ row->fourths[i].move, i + 1, i == 0 ? "chosen" : "other",
                                  row->fourths[i].value.known };

    buffer_append_text(html, "<p class=caption>Best under the rule first</p>");
    append_candidate_board(html, &line, marks, count);
    buffer_printf(html, "<div class=scroll><table><tr><td><th>Fourth%s", VALUE_HEADINGS);
    for (int i = 0; i < count; i++) {
        open_candidate_row(html, &line, marks[i]);
        /* Its proof holds for a free fifth move, which the rule may not allow. */
        html_value_cells(html, row->fourths[i].value, OUTCOME_UNFINISHED);
        html_games_cells(html, row->fourths[i].games);
    }
    close_candidates(html, row->fourth_count - count);
}

static void append_main_line(Buffer *html, const OpeningRow *row)
{
    const MoveList *line = row->main_line.count > row->moves.count ? &row->main_line : &row->moves;
    buffer_append_text(html, "<p class=caption>Best play, as far as the book goes</p>");
    html_open_line_link(html, line->cells, line->count);
    diagram_svg(html, (Diagram){ line->cells, line->count, .min_radius = BOARD_RADIUS, .coordinates = true });
    buffer_append_text(html, "</a><p class=line>");
    for (int i = 0; i < line->count; i++) {
        html_open_line_link(html, line->cells, i + 1);
        buffer_printf(html, "<small>%d</small>%s</a> ", i + 1, cell_text(line->cells[i]).text);
    }
    buffer_append_text(html, "</p>");
}

static void append_standing(Buffer *html, const OpeningRow *row)
{
    buffer_append_text(html, "<p>");
    if (row->value.known)
        buffer_printf(html, "Worth <b>%s</b> to Black (%d–%d), and %s to the player who began. ",
                      html_percent(row->value.value).text, html_whole_percent(row->value.low),
                      html_whole_percent(row->value.high), html_percent(row->opener_value).text);
    if (row->games.games > 0)
        buffer_printf(html, "Black scored %s in %s game%s, %s distinct.",
                      html_percent(row->games.black_score).text, format_count(row->games.games).text,
                      row->games.games == 1 ? "" : "s", format_count(row->games.distinct).text);
    buffer_append_text(html, "</p>");
    if (row->note && *row->note)
        html_notice(html, row->note);
}

static void append_decisions(Page *page, const OpeningRow *row)
{
    OpeningSequence sequence = rule_view_follow(page->book, &page->tables->rule, &row->moves);
    g_autofree RuleView *view = rule_view_create(page->book, &sequence);
    if (!view || !*view->decisions)
        return;
    buffer_append_text(&page->html, "<p class=decisions>");
    escape_html(&page->html, view->decisions);
    buffer_append_text(&page->html, "</p>");
}

static void append_opening(Page *page, int rank)
{
    Buffer *html = &page->html;
    const OpeningRow *row = page->ranked[rank];
    buffer_printf(html, "<article id=\"opening-%s\"><h3 class=names>", html_opening_id(row).text);
    html_opening_names(page, rank);
    buffer_append_text(html, "</h3>");
    append_standing(html, row);
    append_decisions(page, row);
    buffer_append_text(html, "<div class=thirds>");
    if (row->fourth_count > 0) {
        buffer_append_text(html, "<div><h4>White’s fourth moves</h4>");
        append_fourths(html, row);
        buffer_append_text(html, "</div><div><h4>Black’s fifth moves</h4>");
        append_fifths_by_fourth(html, row, rank);
        buffer_append_text(html, "</div>");
    }
    buffer_append_text(html, "<div><h4>Main line</h4>");
    append_main_line(html, row);
    buffer_append_text(html, "</div></div></article>\n");
}

static bool is_featured(const Page *page, const OpeningRow *row)
{
    for (int rank = 0; rank < page->featured_count; rank++)
        if (page->ranked[rank] == row)
            return true;
    return false;
}

/* In the order of their codes, which is how players look for them. */
static void append_picker(Page *page)
{
    Buffer *html = &page->html;
    buffer_append_text(html, "<nav class=picker aria-label=Openings>");
    for (int i = 0; i < page->tables->opening_count; i++) {
        const OpeningRow *row = &page->tables->openings[i];
        if (!is_featured(page, row))
            continue;
        buffer_printf(html, "<a href=\"#opening-%s\">", html_opening_id(row).text);
        if (row->opening)
            buffer_printf(html, "<b>%s</b> <span lang=ja>%s</span><span class=romaji>%s</span>",
                          row->opening->code, row->opening->kanji, row->opening->romaji);
        else
            html_element(html, "small", html_opening_label(row).text);
        buffer_append_text(html, "</a>");
    }
    buffer_append_text(html, "</nav>\n");
}

void page_openings(Page *page)
{
    append_picker(page);
    for (int rank = 0; rank < page->featured_count; rank++)
        append_opening(page, rank);
}
