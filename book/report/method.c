/* How the study went: its games, its rounds and its settings. */
#include <inttypes.h>

#include "base/escape.h"
#include "base/text.h"
#include "book/report/chart.h"
#include "book/report/html.h"

/* A bar is an even number of moves wide, because Black wins on odd moves and White on even ones. */
enum { BAR_MOVES = 4, TABLE_MOVES = 20 };

static const char NO_GAMES[] = "This book has no self-play games.";

static const char *const ENDINGS[BOOK_ENDINGS] = {
    [BOOK_END_FIVE] = "five in a row",
    [BOOK_END_PROOF] = "a proved win",
    [BOOK_END_DRAW] = "full board or two passes",
    [BOOK_END_DRAW_RULE] = "the run’s draw rule",
};

static void append_ending(Buffer *html, const char *name, Tally tally, uint64_t total)
{
    buffer_append_text(html, "<tr>");
    html_element(html, "th", name);
    buffer_printf(html, "<td>%s<td>%s<td>%s<td class=value>%s\n", format_count(tally.black_wins).text,
                  format_count(tally.draws).text, format_count(tally.white_wins).text,
                  html_percent((double)tally_games(tally) / (double)total).text);
}

void page_endings(Page *page)
{
    Buffer *html = &page->html;
    const Tally *endings = book_manifest(page->book)->endings;
    Tally all = { 0 };
    for (int ending = 0; ending < BOOK_ENDINGS; ending++)
        all = tally_sum(all, endings[ending]);
    if (tally_games(all) == 0) {
        html_notice(html, NO_GAMES);
        return;
    }

    buffer_printf(html,
                  "<div class=results><i style=flex:%" PRIu32 "></i><i style=flex:%" PRIu32
                  "></i><i style=flex:%" PRIu32 "></i></div>",
                  all.black_wins, all.draws, all.white_wins);
    buffer_append_text(
        html, "<div class=scroll><table><tr><th>Ending<th>Black won<th>Drawn<th>White won<th>Share\n");
    for (int ending = 0; ending < BOOK_ENDINGS; ending++)
        if (tally_games(endings[ending]) > 0)
            append_ending(html, ENDINGS[ending], endings[ending], tally_games(all));
    buffer_append_text(html, "<tfoot>");
    append_ending(html, "all games", all, tally_games(all));
    buffer_append_text(html, "</table></div>");
    uint64_t faults = book_manifest(page->book)->faults;
    if (faults > 0)
        buffer_printf(html, "<p class=notice>Not counted, because an outside engine failed: %s.</p>",
                      format_count(faults).text);
}

static uint64_t games_between(const uint64_t *lengths, int first, int width)
{
    uint64_t games = 0;
    for (int moves = first; moves < first + width && moves <= MAX_PLIES; moves++)
        games += lengths[moves];
    return games;
}

/* The least length that this many games do not exceed. */
static int length_at(const uint64_t *lengths, uint64_t games)
{
    int moves = 0;
    for (uint64_t seen = lengths[0]; seen < games && moves < MAX_PLIES;)
        seen += lengths[++moves];
    return moves;
}

void page_lengths(Page *page)
{
    Buffer *html = &page->html;
    const uint64_t *lengths = book_manifest(page->book)->lengths;
    uint64_t games = games_between(lengths, 0, MAX_PLIES + 1);
    if (games == 0) {
        html_notice(html, NO_GAMES);
        return;
    }
    int longest = length_at(lengths, games);
    buffer_printf(html,
                  "<p>Half the games were over by move %d, nine in ten by move %d, and all by move %d.</p>",
                  length_at(lengths, games - games / 2), length_at(lengths, games - games / 10), longest);

    Buffer data = { 0 };
    buffer_printf(&data, "bar_width = %d\nlongest = %d\n$lengths << END\n", BAR_MOVES, longest);
    for (int first = 0; first <= longest; first += BAR_MOVES)
        buffer_printf(&data, "%d %" PRIu64 "\n", first, games_between(lengths, first, BAR_MOVES));
    buffer_append_text(&data, "END\n");
    chart_open_table(page, chart_draw(page, CHART_LENGTHS, &data));
    buffer_append_text(html, "<tr><th>Moves<th>Games\n");
    for (int first = 0; first <= longest; first += TABLE_MOVES)
        buffer_printf(html, "<tr><th>%d–%d<td>%s\n", first, first + TABLE_MOVES - 1,
                      format_count(games_between(lengths, first, TABLE_MOVES)).text);
    chart_close_table(page);
}

static bool has_change(const Account *account, size_t index)
{
    return index > 0 && account_round(account, index - 1).known > 0;
}

static bool draw_convergence(Page *page)
{
    const Account *account = &page->tables->account;
    size_t count = account_round_count(account);
    Buffer data = { 0 };
    buffer_printf(&data, "last_round = %" PRIu64 "\n$rounds << END\n",
                  account_round(account, count - 1).totals.rounds);
    for (size_t i = 0; i < count; i++) {
        RoundRow row = account_round(account, i);
        buffer_printf(&data, "%" PRIu64 " %d %.4f %d %.4f\n", row.totals.rounds, row.known > 0,
                      row.mean_width, has_change(account, i), row.mean_change);
    }
    buffer_append_text(&data, "END\n");
    return chart_draw(page, CHART_CONVERGENCE, &data);
}

void page_convergence(Page *page)
{
    Buffer *html = &page->html;
    const Account *account = &page->tables->account;
    if (account_round_count(account) == 0) {
        html_notice(html, "This book records no rounds of a study.");
        return;
    }
    buffer_append_text(html, "<p>Means over the openings that had a value under ");
    escape_html(html, account_rule(account));
    buffer_append_text(html, ".</p>");

    chart_open_table(page, draw_convergence(page));
    buffer_append_text(html,
                       "<tr><th>Round<th>Games<th>Searches<th>Proof attempts<th>Valued<th>Width<th>Change\n");
    for (size_t i = 0; i < account_round_count(account); i++) {
        RoundRow row = account_round(account, i);
        buffer_printf(html, "<tr><th>%" PRIu64 "<td>%s<td>%s<td>%s<td>%d<td>%s<td>%s\n", row.totals.rounds,
                      format_count(row.totals.games).text, format_count(row.totals.searches).text,
                      format_count(row.totals.proofs).text, row.known,
                      row.known > 0 ? html_percent(row.mean_width).text : "–",
                      has_change(account, i) ? html_percent(row.mean_change).text : "–");
    }
    chart_close_table(page);
}

static void append_setting(Buffer *html, const char *name, const char *value)
{
    buffer_append_text(html, "<tr>");
    html_element(html, "th", name);
    html_element(html, "td", value);
}

/* Each option is a span, so that a line breaks between options and not at a hyphen. */
static void append_command(Buffer *html, const Account *account)
{
    Buffer command = { 0 };
    account_commands(account, &command);
    buffer_append_text(html, "<pre><span>");
    for (const char *at = buffer_text(&command); *at; at++) {
        if (*at == '\n' || text_starts_with(at, " --"))
            buffer_printf(html, "</span>%c<span>", *at);
        else
            escape_html(html, (const char[]){ *at, '\0' });
    }
    buffer_append_text(html, "</span></pre>");
    buffer_free(&command);
}

void page_settings(Page *page)
{
    Buffer *html = &page->html;
    const Account *account = &page->tables->account;
    const BookManifest *manifest = book_manifest(page->book);
    if (account->note) {
        buffer_append_text(html, "<p>This command repeats the study:</p>");
        append_command(html, account);
    } else {
        html_notice(html, "This book was not made by one study, so no one command repeats it.");
    }

    buffer_append_text(html, "<table class=settings>");
    json_t *settings = account_settings(account);
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at))
        if (json_is_string(json_object_iter_value(at)))
            append_setting(html, json_object_iter_key(at), json_string_value(json_object_iter_value(at)));
    append_setting(html, "runs and files in the book", format_count(manifest->source_count).text);
    /* A study's settings name its one set of weights already. */
    size_t unnamed_weights =
        json_object_size(settings) > 0 && manifest->weights_count == 1 ? 0 : manifest->weights_count;
    for (size_t i = 0; i < unnamed_weights; i++)
        buffer_printf(html, "<tr><th>weights or engine<td>%016" PRIx64, manifest->weights[i]);
    if (manifest->pruned)
        append_setting(html, "pruned", "yes: some positions or games of the sources were dropped");
    buffer_append_text(html, "</table>");
}
